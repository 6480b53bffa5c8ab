"""From a link's key to its seat, in that seat's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils import timezone, translation

from accounts.models import Person
from golf.models import Seat


def seat_or_404(key: str) -> Seat:
    seat = Seat.objects.by_key(key)
    if seat is None:
        raise Http404
    return seat


@contextmanager
def speaking_to(request: HttpRequest, person: Person | None) -> Iterator[None]:
    """A language chosen in this browser comes before the one that the player is known by."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language not in dict(settings.LANGUAGES):
        language = person.language if person else translation.get_language()
    zone = person.zone if person else timezone.get_current_timezone()
    with translation.override(language), timezone.override(zone):
        yield
