"""Short ways to write a position and play moves on it."""

import pytest

from golf.rules.decide import decide
from golf.rules.errors import Refusal
from golf.rules.events import GameStarted
from golf.rules.scenario import read_command, read_setup, result
from golf.rules.state import replay

COLOUR_OF = {"b": "blue", "r": "red", "y": "yellow", "p": "purple"}


def drawn(picture):
    """A bare course from rows of text, top first, parted by `/`.

    `b r y p` are balls (capitals in a bunker), `O` the hole, `#` a bunker and `@` a portal.
    """
    rows = picture.split("/")
    position = {"balls": {}, "bunkers": [], "portals": []}
    for row, marks in enumerate(reversed(rows), 1):
        for column, mark in zip("ABCDEFGHIJ", marks, strict=False):
            cell = f"{column}{row}"
            if mark.lower() in COLOUR_OF:
                position["balls"][COLOUR_OF[mark.lower()]] = cell
            if mark in "#BRYP":
                position["bunkers"].append(cell)
            elif mark == "@":
                position["portals"].append(cell)
            elif mark == "O":
                position["hole"] = cell
    size = [len(rows[0]), len(rows)]
    return {"players": len(position["balls"]), "size": size, "position": position}


class Game:
    """A scenario under way. Each colour's keyword gives its hand, as card ids parted by spaces."""

    def __init__(self, *moves, **given):
        hands = {c: given.pop(c).split() for c in COLOUR_OF.values() if c in given}
        scenario = {"players": max(2, len(hands)), "hands": hands} | given
        self.log = [GameStarted(read_setup(scenario))]
        self.play(*moves)

    @property
    def state(self):
        return replay(self.log)

    def __getitem__(self, key):
        return result(self.state)[key]

    def play(self, *moves):
        for move in moves:
            self.log += decide(self.state, read_command(move), lambda pile: pile[::-1])
        return self

    def refusal(self, move):
        with pytest.raises(Refusal) as refused:
            decide(self.state, read_command(move))
        return refused.value.why
