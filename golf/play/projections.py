"""The columns that exist for listing games, and how they follow from the log."""

from itertools import pairwise
from typing import Any

from golf.models import Game, Seat
from golf.play.desk import Desk
from golf.rules import events as ev
from golf.rules.state import State
from golf.rules.steps import begins_step


def count_steps(log: list[ev.Event]) -> int:
    return sum(begins_step(event, previous) for previous, event in pairwise(log))


def of_game(state: State, length: int, step: int) -> dict[str, Any]:
    return {
        "status": Game.Status.FINISHED if state.over else Game.Status.RUNNING,
        "length": length,
        "step": step,
        "prompt": state.prompt,
        "turn": str(state.turn or ""),
        "winner": str(state.winner or ""),
    }


def of_seat(state: State, seat: Seat) -> dict[str, Any]:
    return {"asked": seat.side in state.asked, "resigned": seat.side not in state.hands}


def update(desk: Desk) -> None:
    game = desk.game
    step = game.step + count_steps(desk.log[max(game.length - 1, 0) :])
    assign(game, of_game(desk.state, len(desk.log), step))
    for seat in desk.seats.values():
        assign(seat, of_seat(desk.state, seat))


def assign(row: Game | Seat, values: dict[str, Any]) -> list[str]:
    """Set the values, and return the names of those that differed."""
    differing = [name for name, value in values.items() if getattr(row, name) != value]
    for name in differing:
        setattr(row, name, values[name])
    return differing
