"""How well and how fast the bots play: `python -m tests.bench.bots [--games N]`."""

import argparse
import statistics
import sys
from random import Random
from time import perf_counter

from golf.rules.board import Board
from golf.rules.cards import Card
from golf.rules.state import begin
from golf.rules.view import view
from tests.bots.matches import any_card, any_move, easy, good, play, share_won
from tests.support.playouts import random_setup

LARGEST = {"par": 20, "margin": 4, "refill": 3}
MEDIAN_MS = 50
MATCHES = [  # the rival, the seats, the part of the games to play, and the share to win
    ("random legal play", any_move, 2, 1, 0.9),
    ("random play, card first", any_card, 2, 1, None),
    ("the easy bot", easy, 2, 1, 0.6),
    ("three easy bots", easy, 4, 0.4, None),
    ("five easy bots", easy, 6, 0.3, None),
]


class Timed:
    """The good bot, with the milliseconds of its moves in turns and in windows."""

    def __init__(self):
        self.turns, self.windows = [], []

    def __call__(self, view, chance):
        start = perf_counter()
        move = good(view, chance=chance)
        (self.windows if view.window_open else self.turns).append((perf_counter() - start) * 1000)
        return move


def widest_search(seed):
    """Six balls near the hole of the largest course, and two fingers and a third card in hand."""
    chance = Random(seed)
    state = begin(random_setup(chance, 6, LARGEST))
    near = [cell for cell in state.setup.course.cells() if cell.row > 18]
    hole, *balls = chance.sample(near, 7)
    hand = (Card.FINGER, Card.FINGER, chance.choice([Card.ORANGE_CLUB, *Card]))
    state = state._replace(
        board=Board(dict(zip(state.setup.seats, balls, strict=True)), hole),
        hands={**state.hands, state.turn: hand},
    )
    return view(state, state.turn)


def report_wins(games, timed):
    met = True
    for name, rival, seats, part, target in MATCHES:
        seeds = range(max(seats, round(games * part)))
        share = share_won(timed if seats == 2 else good, rival, seeds, seats)
        line = f"Against {name}: wins {share:.1%} of {len(seeds)} games"
        met &= report(line, target and f"at least {target:.0%}", not target or share >= target)
    return met


def report_times(name, times):
    median = statistics.median(times)
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    line = f"{name}: median {median:.2f} ms, 99th percentile {slow:.1f}, maximum {max(times):.1f}"
    return report(f"{line}, of {len(times)}", f"median under {MEDIAN_MS}", median < MEDIAN_MS)


def report(line, target, met):
    print(f"{line} ({target}: {'met' if met else 'MISSED'})" if target else line, flush=True)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games in a two-player match")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    usual, largest, widest = Timed(), Timed(), Timed()
    met = [report_wins(games, usual)]
    for seed in range(max(1, games // 50)):
        play(seed, [largest] * 6, LARGEST)
    for seed in range(max(2, games // 5)):
        widest(widest_search(seed), Random(seed))
    met += [
        report_times("Two players, every move", usual.turns + usual.windows),
        report_times("Two players, moves in a turn", usual.turns),
        report_times("Six on the largest course, moves in a turn", largest.turns),
        report_times("The same with two fingers in hand", widest.turns),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
