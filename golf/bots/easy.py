"""A beginner: it looks one card ahead, heads for the hole and takes no notice of threats."""

from random import Random

from golf.bots.defence import safe_responses
from golf.bots.odds import distance
from golf.rules.board import Board
from golf.rules.cards import ORANGE, TILES
from golf.rules.legal import card_options
from golf.rules.moves import Discard, End, Move, Pass
from golf.rules.plan import is_black
from golf.rules.view import View


def respond(view: View, chance: Random) -> Move:
    """Any card that stops a rival's sink, with no thought for what comes after."""
    stops = safe_responses(view) if view.board.sunk not in (None, view.you) else []
    return chance.choice(stops).move if stops else Pass()


def take_turn(view: View, chance: Random) -> Move:
    def away(board: Board) -> int:
        assert view.you is not None
        return distance(board.balls[view.you], board.hole)

    closer = [
        option
        for card in dict.fromkeys(view.hand)
        if card not in TILES
        for option in card_options(view, card)
        if option.board.sunk == view.you
        or (
            is_black(option.move)
            and not option.board.sunk
            and away(option.board) < away(view.board)
        )
    ]
    if closer:
        chance.shuffle(closer)
        return min(closer, key=lambda option: away(option.board)).move
    if view.blacks or not view.hand:
        return End()
    return Discard(tuple(card for card in view.hand if card not in ORANGE) or view.hand[-1:])
