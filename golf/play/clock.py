"""A game's deadline."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from golf.models import Game, Habits
from golf.models.hours import Hours
from golf.play.desk import Desk
from golf.rules import events as ev


def restart(desk: Desk) -> None:
    """Set the deadline of a new prompt.

    A turn's clock stands still while a window is open, and afterwards has at least one window's
    length left, so that an interrupt cannot cost someone their turn.
    """
    game = desk.game
    if game.deadline and not desk.found.window_open:
        game.turn_left = _turn_left(desk)
    new_turn = False
    for event in desk.added:
        if isinstance(event, ev.GameStarted | ev.TurnStarted):
            game.turn_left, new_turn = game.turn_length, True
        elif isinstance(event, ev.WindowClosed):
            game.turn_left = max(game.turn_left, game.window_length)
    if new_turn and desk.state.turn:
        # Kept for the whole turn, so that changing zone or hours cannot stretch it.
        game.turn_hours = desk.seats[desk.state.turn].hours.as_json()
        heed_vacation(desk)
    game.prompted_at, game.held = desk.now, timedelta()
    timed = not desk.state.over and game.origin == Game.Origin.PLAYED
    game.deadline = _deadline(desk, game.window_length) if timed else None


def heed_vacation(desk: Desk) -> None:
    assert desk.state.turn is not None
    game, person = desk.game, desk.seats[desk.state.turn].person
    if person and not game.pace.quick:
        away = Habits.of(person).away_until
        game.turn_hours = Hours.from_json(game.turn_hours)._replace(away_until=away).as_json()


@contextmanager
def keeping_time_left(desk: Desk) -> Iterator[None]:
    """Around a change to when the clock runs: move the deadline, so no time is gained or lost."""
    game = desk.game
    if game.deadline is None:
        yield
        return
    window_left = min(max(game.deadline - _start(desk), timedelta()), game.window_length)
    if not desk.state.window_open:
        game.turn_left = _turn_left(desk)
    yield
    extend(game, _deadline(desk, window_left) - game.deadline)


def extend(game: Game, by: timedelta) -> None:
    assert game.deadline is not None
    game.deadline += by
    game.extension += by


def _start(desk: Desk) -> datetime:
    return max(desk.now, desk.game.paused_until or desk.now)


def _turn_left(desk: Desk) -> timedelta:
    assert desk.game.deadline is not None
    return Hours.from_json(desk.game.turn_hours).between(_start(desk), desk.game.deadline)


def _deadline(desk: Desk, window: timedelta) -> datetime:
    game, state = desk.game, desk.state
    if not state.window_open:
        return Hours.from_json(game.turn_hours).after(_start(desk), game.turn_left)
    # Everyone whom the window opened for, asked or not, so that it cannot tell who has passed.
    return max(desk.seats[c].hours.after(_start(desk), window) for c in state.table[-1].waiting)
