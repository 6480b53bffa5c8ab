"""Players made of code. A seat's view goes in and a move comes out: nothing else is seen."""

from enum import StrEnum, auto
from random import Random

from golf.rules.legal import options
from golf.rules.moves import Move
from golf.rules.view import View


class Level(StrEnum):
    EASY = auto()
    GOOD = auto()


def choose(view: View, level: Level, chance: Random) -> Move:
    """A legal move for a seat that the game waits for. Never a resignation."""
    return chance.choice(options(view)[:-1]).move
