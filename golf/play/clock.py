"""A game's deadline."""

from datetime import timedelta

from golf.models import Game
from golf.play.desk import Desk
from golf.rules import events as ev

FIELDS = ("deadline", "extension", "prompted_at", "turn_left", "held", "arm_at")


def restart(desk: Desk) -> None:
    """Set the deadline of a new prompt.

    A turn's clock stands still while a window is open, and afterwards has at least one window's
    length left, so that an interrupt cannot cost someone their turn.
    """
    game = desk.game
    if game.deadline and not desk.found.window_open:
        game.turn_left = game.deadline - desk.now
    for event in desk.added:
        if isinstance(event, ev.GameStarted | ev.TurnStarted):
            game.turn_left = game.turn_length
        elif isinstance(event, ev.WindowClosed):
            game.turn_left = max(game.turn_left, game.window_length)
    game.prompted_at, game.held = desk.now, timedelta()
    if desk.state.over or game.origin != Game.Origin.PLAYED:
        game.deadline = None
    else:
        game.deadline = desk.now + (
            game.window_length if desk.state.window_open else game.turn_left
        )


def extend(game: Game, by: timedelta) -> None:
    assert game.deadline is not None
    game.deadline += by
    game.extension += by
