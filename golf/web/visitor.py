"""Who is asking, and what to tell them when something cannot be done."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.limits import LimitError
from accounts.models import Person
from golf.play.proposals import ProposalError

FAILURES = (ValidationError, ProposalError, LimitError)


def signed_in(request: HttpRequest) -> Person | None:
    return request.user if isinstance(request.user, Person) else None


def failure(error: Exception) -> tuple[str, int]:
    """The message and the status for one of `FAILURES`."""
    if isinstance(error, LimitError):
        return _("That is more invitations than this site allows for now. Try again later."), 429
    if isinstance(error, ValidationError):
        return " ".join(error.messages), 400
    return str(error), 400


def member(request: HttpRequest) -> Person:
    """The visitor of a view that requires a sign-in."""
    assert isinstance(request.user, Person)
    return request.user
