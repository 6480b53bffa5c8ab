"""The front page, where a game is started."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.addresses import Addressee, read_addresses
from accounts.models import Person
from golf import play
from golf.models import PACES, Pace
from golf.models.pace import read_duration
from golf.rules.grid import MAX_PLAYERS, MIN_PLAYERS


class StartForm(forms.Form):
    players = forms.CharField(label=_("Players' addresses"), widget=forms.Textarea({"rows": 4}))
    pace = forms.ChoiceField(choices=[(n, n) for n in (*PACES, "custom")], initial="daily")
    window = forms.CharField(required=False)
    turn = forms.CharField(required=False)

    def clean_players(self) -> list[Addressee]:
        players = read_addresses(self.cleaned_data["players"])
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise forms.ValidationError(_("A game takes 2 to 6 players."))
        return players

    def clean(self) -> None:
        given = self.cleaned_data
        if "pace" in given:
            given["pace"] = PACES.get(given["pace"]) or Pace(
                read_duration(given.get("window", "")), read_duration(given.get("turn", ""))
            )


@require_http_methods(["GET", "HEAD", "POST"])
def front(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "front.html", {"form": form}, status=400 if form.errors else 200)
    with transaction.atomic():
        people = [Person.objects.at(a, name=name) for a, name in form.cleaned_data["players"]]
        play.start_game(people, form.cleaned_data["pace"])
    messages.success(request, _("The game has started. Each player has a link in their mail."))
    return redirect("mailbox" if settings.GOLF_LOCAL else "front")
