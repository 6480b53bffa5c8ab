"""What holds in every position of seeded random games."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest

from golf.rules import events as ev
from golf.rules.cards import TILES, Card
from golf.rules.decide import command_of, decide
from golf.rules.errors import Refusal
from golf.rules.grid import Colour, Direction
from golf.rules.legal import options, why_not
from golf.rules.moves import Play, SeatMove
from golf.rules.notation import CARD_WORDS, read_move, write_move
from golf.rules.state import evolve, replay
from golf.rules.view import view
from tests.support.playouts import playout


@pytest.fixture(scope="module")
def games():
    return [playout(seed) for seed in range(40)]


@pytest.fixture(scope="module")
def states(games):
    return [move.after for game in games for move in game.moves]


@pytest.fixture(scope="module")
def seats_in_positions(games, states):
    chance = random.Random(0)
    chosen = chance.sample(states, 40) + [game.state for game in games[:4]]
    return [
        (s, seat) for s in chosen for seat in {s.turn or Colour.BLUE, chance.choice(s.setup.seats)}
    ]


def candidate_moves(state, seat):
    """Every move that the notation can name, but of the discards only those near to legal."""
    cells = [f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(12)]
    near = {*state.hands.get(seat, ()), Card.NO, Card.CLUB1}
    texts = ["pass", "end", "resign", "no"]
    texts += [f"{tile} {cell}" for tile in TILES for cell in cells]
    aimed = ["club 1", "club 2", "club 3", "hole", "orange hole"]
    aimed += [f"orange club {colour}" for colour in Colour]
    texts += [f"{card} {direction}" for card in aimed for direction in Direction]
    for n in (1, 2, 3):
        texts += ["finger " + " ".join(way) for way in product(Direction, repeat=n)]
        texts += ["discard " + ", ".join(map(CARD_WORDS.get, c)) for c in product(near, repeat=n)]
    return [read_move(text) for text in texts]


def answer(state, seat, move):
    """The move's own event, or why it is refused."""
    try:
        return decide(state, SeatMove(seat, move))[0]
    except Refusal as refusal:
        return refusal.why


def test_the_random_games_reach_the_rare_rules(games):
    events = [event for game in games for event in game.log]
    plays = [event for event in events if isinstance(event, ev.CardPlayed)]
    legs = [leg for play in plays for leg in play.legs]
    assert {play.play.card for play in plays} == set(Card)
    assert {ev.Resigned, ev.PileRecycled, ev.GameWon} <= {type(event) for event in events}
    assert any(leg.fell for leg in legs) and any(leg.struck for leg in legs)


def test_cards_are_conserved(games):
    for game in games:
        gone = Counter()
        for before, _, events, state in game.moves:
            if isinstance(events[0], ev.Resigned):
                gone.update(before.hands[events[0].seat])
            cards = Counter(state.deck + state.discard + sum(state.hands.values(), ()))
            table = [played.play.card for played in state.table]
            tile_stands = len(table) % 2 and table[0] in TILES
            cards.update(table[1:] if tile_stands else table)
            cards[Card.BUNKER] += len(state.board.bunkers)
            cards[Card.PORTAL] += len(state.board.portals)
            assert cards + gone == Counter(state.setup.rules.deck())


def test_pieces_never_overlap_or_rest_where_they_may_not(states):
    for state in states:
        board, course = state.board, state.setup.course
        balls, tiles = set(board.balls.values()), board.bunkers | board.portals
        assert len(balls) == len(state.hands)
        assert all(cell in course for cell in {*balls, board.hole, *tiles})
        assert board.hole not in tiles
        assert not board.portals & (balls | board.bunkers)
        assert not tiles & course.par_cells
        assert not board.sunk or state.window_open or state.winner


def test_no_undoes_a_card_and_no_on_no_restores_it(games):
    checked = 0
    for before, _, events, after in (move for game in games for move in game.moves):
        if isinstance(events[0], ev.CardPlayed) and after.window_open:
            seat = after.waiting[0]
            # Spare cards keep the window open, so that neither NO ends the game.
            state = after._replace(hands=dict.fromkeys(after.hands, (Card.NO,) * 3))
            for expected in (before.board, after.board):
                (event,) = decide(state, SeatMove(seat, Play(Card.NO)))
                state = evolve(state, event)
                assert state.board == expected
            checked += 1
    assert checked > 500


def test_listed_moves_are_accepted_and_all_others_refused(seats_in_positions):
    for state, seat in seats_in_positions:
        seen = view(state, seat)
        listed = options(seen)
        moves = candidate_moves(state, seat)
        accepted = {move for move in moves if not isinstance(answer(state, seat, move), str)}
        assert Counter(option.move for option in listed) == Counter(accepted)
        playable = {move.card for move in accepted if isinstance(move, Play)}
        assert {card for card in Card if why_not(seen, card) is None} == playable
        for option in listed:
            assert evolve(state, answer(state, seat, option.move)).board == option.board
            assert read_move(write_move(option.move)) == option.move


def test_replay_gives_the_live_state(games):
    for game in games:
        assert replay(game.log) == game.state
        for move in game.moves:
            assert [c for c in map(command_of, move.events) if c] == [move.command]


def test_the_prompt_changes_with_every_card_and_turn(games):
    for game in games:
        for old, new in pairwise(move.after for move in game.moves):
            if (old.table, old.turn, old.window_open) != (new.table, new.turn, new.window_open):
                assert new.prompt > old.prompt


def test_twin_games_look_the_same_to_a_seat_refusals_included(seats_in_positions):
    chance = random.Random(1)
    for state, seat in seats_in_positions:
        others = {colour: hand for colour, hand in state.hands.items() if colour != seat}
        hidden = [*state.deck, *sum(others.values(), ())]
        chance.shuffle(hidden)
        dealt = {colour: tuple(hidden.pop() for _ in hand) for colour, hand in others.items()}
        setup = replace(state.setup, deck=(), hands={})
        twin = state._replace(setup=setup, hands=state.hands | dealt, deck=tuple(hidden))
        assert view(twin, seat) == view(state, seat)
        assert view(twin, None) == view(state, None)
        for move in candidate_moves(state, seat):
            assert answer(twin, seat, move) == answer(state, seat, move)


def test_a_pass_that_leaves_the_window_open_is_invisible_to_the_others(games):
    passes = [m for game in games for m in game.moves if list(map(type, m.events)) == [ev.Passed]]
    assert passes
    for before, command, _, after in passes:
        for seat in {None, *after.setup.seats} - {command.seat}:
            assert view(after, seat) == view(before, seat)
