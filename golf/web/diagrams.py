"""The guide's diagrams. Each is a position and some moves, and the rules work out the rest."""

from functools import cache
from typing import NamedTuple

from golf.picture import Scene
from golf.rules import events as ev
from golf.rules.cards import Card
from golf.rules.decide import decide
from golf.rules.scenario import read_command, read_setup
from golf.rules.state import begin, evolve


class Diagram(NamedTuple):
    card: Card
    scene: Scene


@cache
def diagrams() -> dict[str, Diagram]:
    sink = "blue: club 3 right"
    return {
        "sink": _draw([sink], "A2", "B3", hole="D2"),
        "fetch": _draw(["blue: hole left"], "B2", "E1", hole="D2"),
        "overshoot": _draw([sink], "A2", "B3", hole="C2"),
        "strike": _draw([sink], "A2", "C2", hole="E3"),
        "finger": _draw(["blue: finger up right right"], "B1", "C1", hole="D2"),
        "fall": _draw(["blue: club 3 right", "red: pass", sink], "A2", "C1", hole="C3"),
        "sand": _draw([sink], "A2", "D1", hole="D2", bunkers=("C2",)),
        "escape": _draw([sink], "A2", "D1", hole="D2", bunkers=("A2",)),
        "portal": _draw([sink], "A1", "E1", hole="E3", portals=("C1", "C3")),
        "leap": _draw(["blue: hole left"], "A1", "C2", hole="D2", bunkers=("C2",)),
        "nudge": _draw([sink, "red: orange club blue down"], "A2", "B3", hole="D2"),
        "dodge": _draw([sink, "red: orange hole right"], "A2", "B3", hole="D2"),
        "no": _draw([sink, "red: no"], "A2", "B3", hole="D2"),
        "no_no": _draw([sink, "red: no", "blue: no"], "A2", "B3", hole="D2"),
    }


def _draw(moves: list[str], blue: str, red: str, hole: str, **tiles: tuple[str, ...]) -> Diagram:
    """The last card of `moves`, on a small bare course where both players hold every card."""
    hand = [card.value for card in Card] * 2
    position = {"balls": {"blue": blue, "red": red}, "hole": hole}
    scenario = {
        "players": 2,
        "size": [5, 3],
        "hands": {"blue": hand, "red": hand},
        "position": position | {kind: list(cells) for kind, cells in tiles.items()},
    }
    state = begin(read_setup(scenario))
    for move in moves:
        for event in decide(state, read_command(move), tuple):
            state = evolve(state, event)
            if isinstance(event, ev.CardPlayed):
                last = event
    return Diagram(last.play.card, Scene(state.setup.course, state.board, last.legs))
