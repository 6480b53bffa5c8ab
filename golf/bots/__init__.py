"""Players made of code. A seat's view goes in and a move comes out: nothing else is seen."""

from enum import StrEnum, auto
from random import Random

from golf.bots import easy, good
from golf.rules.moves import Move
from golf.rules.view import View


class Level(StrEnum):
    EASY = auto()
    GOOD = auto()


def choose(view: View, level: Level, chance: Random) -> Move:
    """A legal move for a seat that the game waits for. Never a resignation."""
    if level == Level.EASY:
        return easy.respond(view, chance) if view.window_open else easy.take_turn(view, chance)
    return good.respond(view) if view.window_open else good.take_turn(view, chance)
