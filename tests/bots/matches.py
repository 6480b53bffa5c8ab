"""Seeded games between bots and random players, through the real rules."""

from functools import partial
from random import Random

from golf.bots import Level, choose
from golf.rules.decide import decide
from golf.rules.legal import options
from golf.rules.moves import Play, Resign, SeatMove
from golf.rules.state import begin, evolve
from golf.rules.view import view
from tests.support.playouts import random_setup

LONGEST = 5000  # moves, after which a game is left with no winner

easy = partial(choose, level=Level.EASY)
good = partial(choose, level=Level.GOOD)


def any_move(view, chance):
    """Uniform over the legal moves, except resigning."""
    return chance.choice(_legal(view))


def any_card(view, chance):
    """Uniform over the cards and the other kinds of move, then over the ways to make it."""
    kinds = {}
    for move in _legal(view):
        kinds.setdefault(move.card if isinstance(move, Play) else type(move), []).append(move)
    return chance.choice(chance.choice(list(kinds.values())))


def _legal(view):
    return [option.move for option in options(view) if option.move != Resign()]


def play(seed, players, rules):
    """The final state of one game. An illegal move raises its `Refusal`."""
    chance = Random(seed)
    state = begin(random_setup(chance, len(players), rules))
    seated = dict(zip(state.setup.seats, players, strict=True))
    for _ in range(LONGEST):
        if state.over:
            break
        seat = chance.choice(state.asked)
        move = seated[seat](view(state, seat), chance=chance)
        for event in decide(state, SeatMove(seat, move), lambda p: chance.sample(p, len(p))):
            state = evolve(state, event)
    return state


def share_won(player, rival, seeds, seats=2, rules=None):
    """The part of the games that `player` wins against copies of `rival`, in each seat in turn."""
    won = 0
    for seed in seeds:
        place = seed % seats
        state = play(seed, [player if n == place else rival for n in range(seats)], rules or {})
        won += state.winner == state.setup.seats[place]
    return won / len(seeds)
