"""How good a position is for a seat: roughly, its chance of winning from there."""

from golf.bots.odds import Hand, distance, gap, odds
from golf.rules.board import Board
from golf.rules.cards import ORANGE, Card
from golf.rules.grid import Cell
from golf.rules.view import View

STANDS = 0.7  # how often a sink survives the others' cards
STANDS_GUARDED = 0.2  # how often a rival's does, when this seat can stop it
IN_BUNKER = 0.6  # what lying in a bunker leaves of a ball's odds
BEHIND_BUNKER = 0.7  # and what a bunker on its way to the hole leaves
PACE = 0.85  # what each cell from the hole leaves of a ball's standing in the race
FOOTING = 0.3  # the standing of a ball with no way to sink next turn
KEPT = {Card.NO: 0.12, Card.FINGER: 0.04} | dict.fromkeys(ORANGE - {Card.NO}, 0.08)


def outlook(view: View, board: Board, hand: Hand, draws: int = 0) -> float:
    """The worth of a board with no ball sunk, if each rival has a turn before this seat."""
    assert view.you is not None
    rules = view.rules
    stands = STANDS_GUARDED if can_stop(view, hand) else STANDS
    anyones = odds(rules, (), rules.refill)
    survival, field = 1.0, 0.0
    for colour, ball in board.balls.items():
        if colour != view.you:
            threat = anyones.get(gap(ball, board.hole), 0) * _lie(board, ball)
            survival *= 1 - threat * stands
            field += _standing(board, ball, threat)
    ball = board.balls[view.you]
    way, lie = gap(ball, board.hole), _lie(board, ball)
    next_turn = odds(rules, hand, draws).get(way, 0) * lie * STANDS
    own = _standing(board, ball, anyones.get(way, 0) * lie)
    later = own / (own + field) + worth(hand) / (len(board.balls) - 1)
    return survival * (next_turn + (1 - next_turn) * later)


def can_stop(view: View, hand: Hand) -> bool:
    return Card.NO in hand if view.rules.last_chance == "no_only" else not ORANGE.isdisjoint(hand)


def worth(hand: Hand) -> float:
    """What these cards are good for in later turns."""
    return sum(KEPT.get(card, 0) for card in hand)


def _standing(board: Board, ball: Cell, chance: float) -> float:
    return (FOOTING + chance) * PACE ** distance(ball, board.hole)


def _lie(board: Board, ball: Cell) -> float:
    if ball in board.bunkers:
        return IN_BUNKER
    hole = board.hole
    for bunker in board.bunkers:
        if distance(ball, bunker) + distance(bunker, hole) == distance(ball, hole):
            return BEHIND_BUNKER
    return 1
