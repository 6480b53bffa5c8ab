"""A signed-in person's own pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import SettingsForm
from accounts.models import Person
from golf.web.account_entry import form_page, remember_language


@form_page
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    person = _person(request)
    posted = request.method == "POST"
    form = SettingsForm(request.POST, label_suffix="") if posted else SettingsForm.showing(person)
    if not form.is_valid():
        return render(
            request, "accounts/account.html", {"form": form}, status=400 if posted else 200
        )
    form.save(person)
    with translation.override(person.language):
        messages.success(request, _("Your settings are saved."))
    return remember_language(redirect("account"), person.language)


def _person(request: HttpRequest) -> Person:
    assert isinstance(request.user, Person)
    return request.user
