"""Several moves that are shown before any of them is made."""

from collections.abc import Sequence
from typing import NamedTuple

from golf.picture import Scene
from golf.rules.moves import Play
from golf.rules.notation import write_moves
from golf.rules.plan import Planned
from golf.web.seat_hand import Choice, describe


class Proposed(NamedTuple):
    move: str  # all the steps, in notation
    steps: list[Choice]


def proposal(planned: Sequence[Planned]) -> Proposed:
    moves = write_moves(step.option.move for step in planned)
    return Proposed(moves, [describe(*step) for step in planned])


def foreseen_scene(planned: Sequence[Planned]) -> Scene:
    """The board after the last step, with the trails of them all."""
    view, last = planned[-1]
    options = [step.option for step in planned]
    legs = tuple(leg for option in options for leg in option.legs)
    laid = frozenset(o.move.cell for o in options if isinstance(o.move, Play) and o.move.cell)
    return Scene(view.course, last.board, legs, laid)
