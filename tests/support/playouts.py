"""Seeded random games, played through the real rules."""

import random
from typing import NamedTuple

from golf.rules.decide import decide
from golf.rules.events import Event, GameStarted
from golf.rules.house import read_house_rules
from golf.rules.legal import options
from golf.rules.moves import Command, Play, Resign, SeatMove, Timeout
from golf.rules.setup import standard_setup
from golf.rules.state import State, begin, evolve
from golf.rules.view import view

HOUSE_RULES = {
    "par": [1, 2, 4],
    "margin": [1, 2],
    "sinking": ["exact", "rolling"],
    "last_chance": ["any_orange", "no_only"],
    "refill": [2, 3],
    "recycle": ["flip", "shuffle"],
    "cards": [{}, {"no": 6, "bunker": 8, "orange_club": 6}, {"club1": 0, "club2": 0}],
}


class Played(NamedTuple):
    before: State
    command: Command
    events: list[Event]
    after: State


class Playout(NamedTuple):
    moves: list[Played]
    log: list[Event]
    state: State


def random_setup(chance, players=None, rules=None):
    """A shuffled and dealt game. Players and house rules are random unless given."""
    if rules is None:
        rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()}
    house = read_house_rules(rules)
    deck = house.deck()
    return standard_setup(players or chance.randint(2, 6), house, chance.sample(deck, len(deck)))


def random_command(chance, state):
    """A legal command: mostly cards, with some interruptions, timeouts and resignations."""
    luck = chance.random()
    if luck < 0.005:
        return SeatMove(chance.choice(list(state.hands)), Resign())
    if luck < 0.1:
        return Timeout()
    seat = chance.choice(list(state.hands) if luck < 0.25 else state.asked)
    # Choosing the card first keeps a tile's many cells from crowding out everything else.
    kinds = {}
    for move, *_ in options(view(state, seat)):
        if move != Resign():
            kinds.setdefault(move.card if isinstance(move, Play) else type(move), []).append(move)
    if not kinds:
        return random_command(chance, state)
    return SeatMove(seat, chance.choice(chance.choice(list(kinds.values()))))


def playout(seed, players=None, rules=None, length=150):
    """One game, to its end or for `length` commands. The same arguments give the same game."""
    chance = random.Random(seed)
    setup = random_setup(chance, players, rules)
    moves, log, state = [], [GameStarted(setup)], begin(setup)
    while not state.over and len(moves) < length:
        before, command = state, random_command(chance, state)
        events = decide(state, command, lambda pile: chance.sample(pile, len(pile)))
        for event in events:
            state = evolve(state, event)
        moves.append(Played(before, command, events, state))
        log += events
    return Playout(moves, log, state)
