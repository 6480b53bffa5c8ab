"""The cards, and how many of each the standard deck holds."""

from enum import StrEnum, auto

from golf.rules.grid import Direction


class Card(StrEnum):
    CLUB1 = auto()
    CLUB2 = auto()
    CLUB3 = auto()
    FINGER = auto()
    HOLE_UP = auto()
    HOLE_DOWN = auto()
    HOLE_LEFT = auto()
    HOLE_RIGHT = auto()
    BUNKER = auto()
    PORTAL = auto()
    ORANGE_CLUB = auto()
    ORANGE_HOLE_UP = auto()
    ORANGE_HOLE_DOWN = auto()
    ORANGE_HOLE_LEFT = auto()
    ORANGE_HOLE_RIGHT = auto()
    NO = auto()


CLUB_STRENGTH = {Card.CLUB1: 1, Card.CLUB2: 2, Card.CLUB3: 3}
FINGER_STEPS = 3
HOLE_MOVES = {
    Card.HOLE_UP: (Direction.UP, 2),
    Card.HOLE_DOWN: (Direction.DOWN, 2),
    Card.HOLE_LEFT: (Direction.LEFT, 2),
    Card.HOLE_RIGHT: (Direction.RIGHT, 2),
    Card.ORANGE_HOLE_UP: (Direction.UP, 1),
    Card.ORANGE_HOLE_DOWN: (Direction.DOWN, 1),
    Card.ORANGE_HOLE_LEFT: (Direction.LEFT, 1),
    Card.ORANGE_HOLE_RIGHT: (Direction.RIGHT, 1),
}
TILES = frozenset({Card.BUNKER, Card.PORTAL})
ORANGE = frozenset(card for card in Card if card.startswith("orange") or card is Card.NO)

STANDARD_COUNTS = {
    card: 6 if card in CLUB_STRENGTH else 1 if card.startswith("orange_hole") else 2
    for card in Card
}
