"""An event as JSON, less the cards that its reader may not see."""

from collections.abc import Collection

from golf.rules import events as ev
from golf.rules.codec import Json, encode
from golf.rules.grid import Colour


def redacted(event: ev.Event, shown: Collection[Colour]) -> tuple[str, Json]:
    """`shown` are the seats whose hands the reader may see. No deck's order is ever given."""
    kind, data = encode(event)
    match event:
        case ev.GameStarted():
            data["hands"] = {c: hand for c, hand in data["hands"].items() if c in shown}
            data["deck_size"] = len(data.pop("deck"))
        case ev.PileRecycled():
            data["deck_size"] = len(data.pop("deck"))
        case ev.CardsDrawn(seat, cards):
            data |= {"count": len(cards), "cards": data["cards"] if seat in shown else None}
    return kind, data
