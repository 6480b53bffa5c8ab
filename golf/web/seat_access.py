"""From a link's key to its seat, in that seat's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils import timezone, translation

from golf.models import Seat


def seat_or_404(key: str) -> Seat:
    seat = Seat.objects.by_key(key)
    if seat is None:
        raise Http404
    return seat


@contextmanager
def speaking_to(request: HttpRequest, seat: Seat) -> Iterator[None]:
    """A language chosen in this browser comes before the one that the player is known by."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language not in dict(settings.LANGUAGES):
        language = seat.person.language if seat.person else translation.get_language()
    zone = seat.person.zone if seat.person else None
    with translation.override(language), timezone.override(zone):
        yield
