"""Who is to be told of what a sitting did."""

from datetime import datetime, timedelta

from golf.models import Notice, Seat, Via
from golf.models.hours import Hours
from golf.notify import outbox
from golf.play.desk import Desk

# Someone who has just moved, or is watching, will probably answer unprompted. Their notice waits
# for a part of their time, and no longer than this. A program needs only a moment.
LINGER = timedelta(minutes=5)
API_LINGER = timedelta(seconds=2)


def announce(desk: Desk) -> None:
    outbox.post([notice for seat in desk.seats.values() for notice in _notices(desk, seat)])


def when_awake(desk: Desk, seat: Seat, at: datetime | None = None) -> datetime:
    """When the seat may be told: not in its quiet hours, by which its deadline was set."""
    hours = seat.hours
    if desk.state.turn == seat.side and not desk.state.window_open:
        hours = Hours.from_json(desk.game.turn_hours)._replace(away_until=None)
    return hours.after(at or desk.now, timedelta())


def _notices(desk: Desk, seat: Seat) -> list[Notice]:
    state, at = desk.state, desk.now
    asked = desk.prompted and seat.asked and seat.pass_at is None
    if state.over:
        kind = Notice.Kind.OVER
    elif desk.is_new:
        kind = Notice.Kind.STARTED
    elif asked:
        kind = Notice.Kind.RESPOND if state.window_open else Notice.Kind.TURN
        at += _linger(desk, seat)
    else:
        return []
    at = when_awake(desk, seat, at)
    return outbox.notices_to(seat, kind, at, state.prompt if asked else None)


def _linger(desk: Desk, seat: Seat) -> timedelta:
    left = (desk.game.deadline or desk.now) - desk.now
    if seat.looking(desk.now):
        return min(LINGER, left / 2)
    if seat.side == desk.present:
        return min(API_LINGER if desk.vias[0] == Via.API else LINGER, left / 4)
    return timedelta()
