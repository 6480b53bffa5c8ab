"""Stopping a rival's sink, for guards and bots alike."""

from golf.bots.judgement import outlook, worth
from golf.bots.odds import gap, odds
from golf.rules.board import Board
from golf.rules.cards import ORANGE
from golf.rules.legal import BLACKS_PER_TURN, Option, card_options
from golf.rules.moves import Move
from golf.rules.plan import foresee
from golf.rules.view import View


def best_stop(view: View) -> Move | None:
    """The best card that leaves no rival's ball in the hole, if the seat holds one."""
    stops = safe_responses(view)
    return max(stops, key=lambda option: response_worth(view, option)).move if stops else None


def safe_responses(view: View) -> list[Option]:
    """Every play of an orange card after which no rival's ball is sunk."""
    return [
        option
        for card in dict.fromkeys(view.hand)
        if card in ORANGE
        for option in card_options(view, card)
        if option.board.sunk in (None, view.you)
    ]


def response_worth(view: View, option: Option) -> float:
    """Above 1 for a win of one's own; otherwise the outlook, if this turn can be survived."""
    hand = foresee(view, option).hand
    if option.board.sunk:
        return 2 + worth(hand)
    return (1 - danger(view, option.board)) * min(outlook(view, option.board, hand), 1)


def danger(view: View, board: Board) -> float:
    """The chance that the rival whose turn it is can sink with one more black card."""
    rival = view.turn
    if rival is None or rival == view.you or not view.hand_sizes.get(rival):
        return 0
    if view.blacks >= BLACKS_PER_TURN:
        return 0
    return odds(view.rules, (), 1).get(gap(board.balls[rival], board.hole), 0)
