"""Who is to be told of what a sitting did."""

from datetime import timedelta

from golf.models import Notice, Seat, Via
from golf.notify import outbox
from golf.play.desk import Desk
from golf.rules import events as ev

# Someone who has just moved, or is watching, will probably answer unprompted. Their notice waits
# for this long, or for this part of their time if that is less.
LINGER = timedelta(minutes=5)
LINGER_PART = {"moved": 1 / 4, "looking": 1 / 2}


def announce(desk: Desk) -> None:
    outbox.post([notice for seat in desk.seats.values() for notice in _notices(desk, seat)])


def _notices(desk: Desk, seat: Seat) -> list[Notice]:
    state, at = desk.state, desk.now
    asked = desk.prompted and seat.asked
    if state.over:
        kind = Notice.Kind.OVER
    elif desk.is_new:
        kind = Notice.Kind.STARTED
    elif asked:
        kind = Notice.Kind.RESPOND if state.window_open else Notice.Kind.TURN
        at += _linger(desk, seat)
    elif (ev.Resigned(seat.side), Via.CLOCK) in zip(desk.added, desk.vias, strict=True):
        kind = Notice.Kind.REMOVED
    else:
        return []
    return outbox.notices_to(seat, kind, at, state.prompt if asked else None)


def _linger(desk: Desk, seat: Seat) -> timedelta:
    why = "looking" if seat.looking(desk.now) else "moved" if seat.side == desk.present else None
    if why is None or desk.game.deadline is None:
        return timedelta()
    return min(LINGER, (desk.game.deadline - desk.now) * LINGER_PART[why])
