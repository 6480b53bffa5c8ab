"""What a picture shows."""

from typing import NamedTuple

from golf.rules.board import Board, Course
from golf.rules.grid import Cell
from golf.rules.movement import Leg


class Scene(NamedTuple):
    """A board, with the `legs` that led to it as a trail, and `marked` cells picked out."""

    course: Course
    board: Board
    legs: tuple[Leg, ...] = ()
    marked: frozenset[Cell] = frozenset()
