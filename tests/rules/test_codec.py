import json
from typing import get_args

import pytest

from golf.rules import events as ev
from golf.rules.codec import SCHEMA_VERSION, UPGRADES, UnknownEventError, decode, encode
from golf.rules.grid import Colour
from golf.rules.moves import StopReason
from tests.rules.positions import Game
from tests.support.playouts import playout


def stored(event):
    """The event after a database, which may reorder keys, has held it."""
    kind, data = encode(event)
    return decode(kind, SCHEMA_VERSION, json.loads(json.dumps(data, sort_keys=True)))


def test_every_kind_of_event_survives_storage():
    events = [event for seed in range(20) for event in playout(seed).log]
    events.append(ev.GameStopped(StopReason.ABANDONED))
    assert {type(event) for event in events} == set(get_args(ev.Event))
    assert [stored(event) for event in events] == events


def test_seat_order_survives_storage():
    setup = stored(playout(1, players=6, length=0).log[0]).setup
    assert list(setup.hands) == list(setup.board.balls) == list(Colour)


def test_a_card_is_stored_with_its_outcome():
    game = Game("blue: club 2 right", blue="club2", red="no")
    leg = {"direction": "right", "fell": False}
    blue = {"piece": "blue", "start": "C3", "path": ["D3"], "end": "D3", "struck": "red"}
    red = {"piece": "red", "start": "E3", "path": ["F3"], "end": "F3", "struck": None}
    kind, data = encode(game.log[1])
    assert (kind, data["move"]) == ("card_played", "club 2 right")
    assert data["legs"] == [leg | blue, leg | red]


@pytest.mark.parametrize(("kind", "version"), [("mulligan", 1), ("passed", SCHEMA_VERSION + 1)])
def test_an_unknown_event_is_an_error(kind, version):
    with pytest.raises(UnknownEventError, match=kind):
        decode(kind, version, {"seat": "red"})


def test_an_older_event_is_upgraded_as_it_is_read(monkeypatch):
    monkeypatch.setitem(UPGRADES, 0, lambda kind, data: ("passed", {"seat": data["who"]}))
    assert decode("skipped", 0, {"who": "red"}) == ev.Passed(Colour.RED)
