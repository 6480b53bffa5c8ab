"""Cells, directions and the colours of the balls."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

MAX_COLUMNS = 26
MAX_ROWS = 99


class Colour(StrEnum):
    """The seats, in turn order."""

    BLUE = auto()
    RED = auto()
    YELLOW = auto()
    PURPLE = auto()
    WHITE = auto()
    PINK = auto()


COLOURS = tuple(Colour)
MIN_PLAYERS = 2
MAX_PLAYERS = len(COLOURS)


class Direction(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()


DIRECTIONS = tuple(Direction)
OFFSETS = {
    Direction.UP: (0, 1),
    Direction.DOWN: (0, -1),
    Direction.LEFT: (-1, 0),
    Direction.RIGHT: (1, 0),
}


class Cell(NamedTuple):
    """A cell, counted from 1 at the bottom left: `Cell(4, 6)` is D6."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column - 1)}{self.row}"

    def towards(self, direction: Direction) -> "Cell":
        across, up = OFFSETS[direction]
        return Cell(self.column + across, self.row + up)


@lru_cache(maxsize=4096)
def cell_named(name: str) -> Cell:
    match = re.fullmatch(r"([A-Za-z])([0-9]{1,3})", name)
    if not match:
        raise ValueError(f"{name[:20]!r} is not a cell")
    return Cell(ord(match[1].upper()) - ord("A") + 1, int(match[2]))
