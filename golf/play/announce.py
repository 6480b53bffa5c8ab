"""Who is to be told of what a sitting did."""

from datetime import datetime, timedelta

from golf.models import Notice, Seat
from golf.models.hours import Hours
from golf.notify import outbox
from golf.play.desk import Desk

# Someone who has just moved, or is watching, will probably answer unprompted. Their notice waits
# for this long, or for this part of their time if that is less.
LINGER = timedelta(minutes=5)
LINGER_PART = {"moved": 1 / 4, "looking": 1 / 2}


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
    why = "looking" if seat.looking(desk.now) else "moved" if seat.side == desk.present else None
    if why is None or desk.game.deadline is None:
        return timedelta()
    return min(LINGER, (desk.game.deadline - desk.now) * LINGER_PART[why])
