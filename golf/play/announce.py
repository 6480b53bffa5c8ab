"""Who is to be told of what a sitting did."""

from datetime import timedelta

from golf.models import Notice, Seat, Via
from golf.notify import outbox
from golf.play.desk import Desk
from golf.rules import events as ev

# Someone who has just moved is probably still there, so their next notice waits a little.
LINGER = timedelta(minutes=5)


def announce(desk: Desk) -> None:
    notices = (_notice(desk, seat) for seat in desk.seats.values() if seat.person_id)
    outbox.post([notice for notice in notices if notice])


def _notice(desk: Desk, seat: Seat) -> Notice | None:
    state, at = desk.state, desk.now
    asked = desk.prompted and seat.asked
    if state.over:
        kind = Notice.Kind.OVER
    elif desk.is_new:
        kind = Notice.Kind.STARTED
    elif asked:
        kind = Notice.Kind.RESPOND if state.window_open else Notice.Kind.TURN
        if seat.side == desk.present and desk.game.deadline:
            at += min(LINGER, (desk.game.deadline - at) / 4)
    elif (ev.Resigned(seat.side), Via.CLOCK) in zip(desk.added, desk.vias, strict=True):
        kind = Notice.Kind.REMOVED
    else:
        return None
    prompt = state.prompt if asked else None
    return Notice(person_id=seat.person_id, seat=seat, kind=kind, prompt=prompt, planned_at=at)
