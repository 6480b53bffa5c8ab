"""Stopping a rival's sink, for guards and bots alike."""

from golf.rules.cards import ORANGE, Card
from golf.rules.grid import Cell
from golf.rules.legal import Option, card_options
from golf.rules.moves import Move, Play
from golf.rules.view import View


def best_stop(view: View) -> Move | None:
    """The best card that leaves no rival's ball in the hole, if the seat holds one."""
    stops = [
        option
        for card in dict.fromkeys(view.hand)
        if card in ORANGE
        for option in card_options(view, card)
        if option.board.sunk in (None, view.you)
    ]
    return max(stops, key=lambda option: _worth(view, option)).move if stops else None


def _worth(view: View, option: Option) -> tuple[bool, int, bool]:
    """A win of one's own; then the hardest shot left for the rival; then keeping the NO."""
    board, rival = option.board, view.board.sunk
    assert rival is not None and isinstance(option.move, Play)
    return (
        board.sunk == view.you,
        _shots(board.balls[rival], board.hole),
        option.move.card is not Card.NO,
    )


def _shots(ball: Cell, hole: Cell) -> int:
    """The fewest club shots that could take the ball there."""
    return sum((abs(a - b) + 2) // 3 for a, b in zip(ball, hole, strict=True))
