"""`docs/example_bot.py`, against a real server."""

import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from golf.api import throttle
from golf.models import Game, Via
from tests.support.games import start
from tests.support.installation import ROOT
from tests.support.tokens import token_of

BOT = ROOT / "docs" / "example_bot.py"


@pytest.fixture
def bot(monkeypatch):
    """The script's globals."""
    monkeypatch.setenv("no_proxy", "*")
    return runpy.run_path(str(BOT))["play"].__globals__


def watched(client):
    """The statuses that this client goes on to report."""
    statuses, call = [], client.call

    def record(*args, **kwargs):
        answer = call(*args, **kwargs)
        statuses.append(answer[0])
        return answer

    client.call = record
    return statuses


def test_it_plays_a_whole_game_against_a_built_in_bot_with_only_the_standard_library(site):
    env = {"SITE": site, "TOKEN": token_of("blue@example.com")}
    run = subprocess.run(
        [sys.executable, "-I", "-S", BOT], env=env, capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 0, run.stderr
    game = Game.objects.get()
    assert game.winner
    assert run.stdout.endswith(f"The winner is {game.winner}.\n")
    assert {Via.API, Via.BOT} <= set(game.events.values_list("via", flat=True))


def test_it_polls_with_etags_and_takes_a_winning_shot(site, bot):
    match = start(
        2, hands={"blue": ["portal"], "red": ["club3"]}, position={"balls": {"red": "D5"}}
    )
    meanwhile = iter([(), ("blue: end",), ("blue: pass",)])

    def sleep(_seconds):
        for line in next(meanwhile):
            match.play(line)

    bot["time"] = SimpleNamespace(sleep=sleep)
    statuses = watched(client := bot["Client"](site, match.seat("red").key))
    assert bot["play"](client, match.id)["winner"] == "red"
    assert statuses[:3] == [200, 304, 200]


def test_it_stops_a_sink_and_looks_again_when_its_move_comes_late(site, bot):
    hands = {"blue": ["club3"], "red": ["no"]}
    match = start(2, hands=hands, position={"balls": {"blue": "D5"}})
    match.play("blue: club 3 up")
    choose, chosen = bot["choose"], []

    def choose_too_slowly(view):
        chosen.append(choose(view))
        match.play("blue: resign")
        return chosen[-1]

    bot["choose"] = choose_too_slowly
    statuses = watched(client := bot["Client"](site, match.seat("red").key))
    assert bot["play"](client, match.id)["status"] == "finished"
    assert (chosen, statuses) == (["no"], [200, 409, 200])


def test_it_waits_as_long_as_it_is_told_to(site, bot, clock, monkeypatch):
    monkeypatch.setitem(throttle.CALLS_A_MINUTE, "read", 1)
    match, waits = start(2), []

    def sleep(seconds):
        waits.append(seconds)
        clock.advance(seconds=seconds)

    bot["time"] = SimpleNamespace(sleep=sleep)
    client = bot["Client"](site, match.seat("red").key)
    assert [client.call("games/")[0] for _ in range(2)] == [200, 200]
    assert waits == [60]
