"""A step as data that static/golf/motion.js plays on a drawn board."""

from collections.abc import Iterator
from typing import Any

from golf.picture.geometry import CELL, Point, centre
from golf.rules.board import Board, Course
from golf.rules.grid import Cell
from golf.rules.movement import Leg

Stop = tuple[float, float, float]  # x, y and scale: a piece of scale 0 is out of sight


def motion(course: Course, before: Board, after: Board, legs: tuple[Leg, ...]) -> dict[str, Any]:
    """Where the pieces `start`, the `runs` that they make one after another, and tiles `laid`."""
    start, end = pieces(before), pieces(after)
    runs = [(leg.ball or "hole", list(_stops(course, leg))) for leg in legs]
    if not legs:  # a NO puts pieces straight back
        runs = [
            (piece, [(*centre(course, start[piece]), 1), (*centre(course, cell), 1)])
            for piece, cell in end.items()
            if cell != start[piece]
        ]
    return {
        "start": {piece: centre(course, cell) for piece, cell in start.items()},
        "runs": [{"piece": piece, "stops": stops} for piece, stops in runs],
        "laid": sorted(map(str, tiles(after) - tiles(before))),
    }


def pieces(board: Board) -> dict[str, Cell]:
    return {"hole": board.hole} | {colour.value: cell for colour, cell in board.balls.items()}


def tiles(board: Board) -> frozenset[Cell]:
    return board.bunkers | board.portals


def _stops(course: Course, leg: Leg) -> Iterator[Stop]:
    at = leg.start
    yield *centre(course, at), 1
    for cell in leg.path:
        if cell != at.towards(leg.direction):
            yield from _leap(centre(course, at), centre(course, cell))
        yield *centre(course, cell), 1
        at = cell
    if leg.fell:
        yield from _leap(centre(course, at).towards(leg.direction, CELL), centre(course, leg.end))
    elif leg.struck:
        yield *centre(course, at).towards(leg.direction, CELL / 3), 1
    if leg.fell or leg.struck:
        yield *centre(course, leg.end), 1


def _leap(start: Point, end: Point) -> tuple[Stop, Stop]:
    return (*start, 0), (*end, 0)
