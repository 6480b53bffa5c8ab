"""Notices in a line each: the list on the site, and the text of a push or a webhook."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from golf import words
from golf.models import Notice
from golf.rules.grid import Colour
from golf.sight import Sight

Kind = Notice.Kind
PROMPTS = (Kind.TURN, Kind.RESPOND)
LISTED = (Kind.STARTED, *PROMPTS, Kind.REMOVED, Kind.OVER, Kind.UNREACHABLE, Kind.PAUSE)


class Entry(NamedTuple):
    id: str  # not the row's number, whose gaps would tell how many others were asked
    kind: str
    at: datetime
    game_id: str
    game_name: str
    text: str
    unread: bool


class Flash(NamedTuple):
    """What is said outside the site. It holds no key and no card of a hand."""

    title: str
    text: str
    link: str


def listed(person: Person) -> QuerySet[Notice]:
    """The person's notices, newest first."""
    rows = Notice.objects.filter(
        person=person,
        seat__isnull=False,
        channel=Notice.Channel.MAIL,
        kind__in=LISTED,
        planned_at__lte=timezone.now(),
    )
    current = rows.exclude(outcome=Notice.Outcome.STALE)
    return current.select_related("seat__game").order_by("-planned_at", "-id")


def unread(person: Person) -> QuerySet[Notice]:
    """A prompt that has passed needs no reading."""
    still_open = Q(prompt=F("seat__game__prompt"), seat__asked=True)
    return listed(person).filter(~Q(kind__in=PROMPTS) | still_open, read_at=None)


def mark_read(person: Person, until: datetime | None = None) -> None:
    """`until` is when the list was shown, so that what has come since stays unread."""
    now = timezone.now()
    listed(person).filter(read_at=None, planned_at__lte=until or now).update(read_at=now)


def entry(notice: Notice) -> Entry:
    """A row of `listed` in the active language. It takes no query and no replay."""
    seat = notice.seat
    assert seat is not None
    game = seat.game
    passed = notice.kind in PROMPTS and not (seat.asked and notice.prompt == game.prompt)
    match notice.kind:
        case Kind.TURN:
            text = _("It was your turn.") if passed else _("It is your turn.")
        case Kind.RESPOND if passed:
            text = _("You were asked about a card.")
        case Kind.RESPOND:
            text = _("You may respond to a card.")
        case Kind.OVER if game.winner == seat.colour:
            text = _("You won!")
        case Kind.OVER if game.winner:
            winner = words.player_name(Colour(game.winner), {})
            text = _("%(player)s won the game!") % {"player": winner}
        case _:
            text = _news(notice)
    is_unread = notice.read_at is None and not passed
    facts = f"{game.id} {notice.kind} {notice.prompt} {notice.planned_at} {notice.data}"
    name = hashlib.blake2s(facts.encode(), digest_size=8).hexdigest()
    return Entry(name, notice.kind, notice.planned_at, game.id, game.name, text, is_unread)


def flash(notice: Notice, sight: Sight) -> Flash:
    lines = [sight.pause_words() if notice.kind == Kind.PAUSE else _news(notice)]
    if notice.kind not in (Kind.REMOVED, Kind.UNREACHABLE):
        lines.append(words.need_words(sight.view, sight.names))
        if when := sight.deadline_words():
            lines.append(_("You have until %(when)s.") % {"when": when})
    link = f"{settings.GOLF_BASE_URL}/games/{sight.game.id}/open/"
    return Flash(sight.game.name, " ".join(filter(None, lines)), link)


def _news(notice: Notice) -> str:
    match notice.kind:
        case Kind.STARTED:
            return _("The game has started.")
        case Kind.OVER:
            return _("The game is over.")
        case Kind.PAUSE:
            return _("There is news of a pause in this game.")
        case Kind.REMOVED if notice.seat and not notice.seat.resigned:
            return _(
                "You missed three turns, so a bot is keeping your seat until you take it back."
            )
        case Kind.REMOVED:
            return _("You missed three turns, so you are out of the game.")
        case Kind.REMINDER:
            return _("Time is running out.")
        case Kind.UNREACHABLE:
            colour = notice.data.get("colour")
            if not colour:
                return _("Our mail no longer reaches one of the players.")
            if notice.seat and colour == notice.seat.colour:
                return _("Our mail no longer reaches you.")
            player = words.player_name(Colour(colour), {})
            return _("Our mail no longer reaches %(player)s.") % {"player": player}
    return ""
