"""What happened. Events record outcomes, so a later rule fix cannot change a past game."""

from dataclasses import dataclass

from golf.rules.cards import Card
from golf.rules.grid import Colour
from golf.rules.movement import Leg
from golf.rules.moves import Play, StopReason
from golf.rules.setup import Setup

RULES_REVISION = 1  # see `audit.FORMER_RULES`


@dataclass(frozen=True, slots=True)
class GameStarted:
    setup: Setup
    revision: int = RULES_REVISION


@dataclass(frozen=True, slots=True)
class CardPlayed:
    """A card took effect, sent the table's cards `to_pile`, and opened a window."""

    seat: Colour
    play: Play
    legs: tuple[Leg, ...]
    to_pile: tuple[Card, ...]
    waiting: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Colour


@dataclass(frozen=True, slots=True)
class CardsDiscarded:
    seat: Colour
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """Its player chose to end the turn."""

    seat: Colour


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: Colour


@dataclass(frozen=True, slots=True)
class TimedOut:
    """Time ran out on `seat`'s turn, or on the window if there is no seat."""

    seat: Colour | None = None
    missed: bool = False  # no move was made in the turn


@dataclass(frozen=True, slots=True)
class WindowClosed:
    pass


@dataclass(frozen=True, slots=True)
class PileRecycled:
    deck: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class CardsDrawn:
    seat: Colour
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnStarted:
    seat: Colour


@dataclass(frozen=True, slots=True)
class GameWon:
    seat: Colour


@dataclass(frozen=True, slots=True)
class GameStopped:
    reason: StopReason


Event = (
    GameStarted
    | CardPlayed
    | Passed
    | CardsDiscarded
    | TurnEnded
    | Resigned
    | TimedOut
    | WindowClosed
    | PileRecycled
    | CardsDrawn
    | TurnStarted
    | GameWon
    | GameStopped
)
