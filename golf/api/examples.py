"""The schema's examples. The answers come from a game played here by the real rules."""

import json
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.utils import OpenApiExample
from rest_framework.utils.encoders import JSONEncoder

from golf.api import present
from golf.models import PACES, Game, Seat
from golf.play import projections
from golf.rules import events as ev
from golf.rules.decide import decide
from golf.rules.scenario import read_command, read_setup
from golf.rules.state import replay
from golf.sight import Sight

_SCENARIO = {"players": 2, "hands": {"blue": ["club3", "club2"], "red": ["no", "hole_left"]}}
_REQUESTS: dict[str, dict[str, Any]] = {
    "create_game": {"invite": ["friend@example.com"], "bots": ["good"], "rules": {"par": 3}},
    "set_orders": {"ask": "sinks", "guard": "now"},
    "say": {"text": "Nice shot."},
    "set_pause": {"wanted": True},
    "share_replay": {"wanted": True},
    "practise": {"step": 12},
    "change_profile": {
        "time_zone": "Europe/Madrid",
        "quiet_hours": {"start": "23:00", "end": "07:00"},
    },
}


def of(operation: str, status: int) -> list[OpenApiExample]:
    requests, answers = _played()
    found = []
    if request := (_REQUESTS | requests).get(operation):
        found.append(OpenApiExample("Example", request, request_only=True))
    if answer := answers.get(operation):
        found.append(OpenApiExample("Example", answer, response_only=True, status_codes=[status]))
    return found


@cache
def _played() -> tuple[dict[str, Any], dict[str, Any]]:
    log: list[ev.Event] = [ev.GameStarted(read_setup(_SCENARIO))]
    with translation.override("en"):
        before = _sight(log)
        after = _sight(log + decide(replay(log), read_command("blue: club 3 up")))
        answers = {
            "get_game": present.sight_json(before, outcomes=True),
            "make_move": present.sight_json(after),
            "list_games": {
                "results": [present.game_json(before.game, before.seat, before.seats)],
                "next": None,
            },
            "get_orders": present.orders_json(before.seats[0]),
        }
    requests = {"make_move": {"move": "club 3 up", "prompt": before.prompt}}
    return requests, json.loads(json.dumps(answers, cls=JSONEncoder))


def _sight(log: list[ev.Event]) -> Sight:
    state, (window, turn) = replay(log), PACES["daily"]
    game = Game(id="k7m2p9qx4hzc", window_length=window, turn_length=turn)
    game.deadline = datetime(2027, 3, 1, tzinfo=UTC) + (window if state.window_open else turn)
    projections.assign(game, projections.of_game(state, len(log), projections.count_steps(log)))
    seats = [Seat(game=game, colour=colour.value) for colour in state.setup.seats]
    for row in seats:
        projections.assign(row, projections.of_seat(state, row))
    return Sight(game, seats[0], log, state, seats)
