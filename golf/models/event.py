import json
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db import connection, models
from django.db.models.functions import Cast

from golf.models.game import Game
from golf.rules import codec
from golf.rules import events as ev


class Via(models.TextChoices):
    """How a move came."""

    PAGE = "page"
    EMAIL = "email"
    API = "api"
    CLOCK = "clock"
    ORDER = "order"
    PLAN = "plan"  # a later step of a turn that was given at once
    BOT = "bot"
    SERVICE = "service"  # the deal, and a game that the service itself stops


IN_PERSON = frozenset({Via.PAGE, Via.EMAIL, Via.API})


class Event(models.Model):
    """One entry in a game's log. It holds no personal data, and triggers refuse any change."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    kind = models.CharField(max_length=24)
    version = models.PositiveSmallIntegerField()
    data = models.JSONField()
    at = models.DateTimeField()
    via = models.CharField(max_length=8, choices=Via)
    deadline = models.DateTimeField(null=True)  # the game's deadline once this move was made

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_event_a_number")
        ]

    def __str__(self) -> str:
        return f"event {self.number} of {self.game_id}"


def append(game: Game, entries: Iterable[tuple[ev.Event, Via, datetime]]) -> None:
    """Add events after the game's last, each with how and when it came. Only `play` calls this."""
    rows = []
    for number, (event, via, at) in enumerate(entries, game.length + 1):
        kind, data = codec.encode(event)
        rows.append(
            Event(
                game=game,
                number=number,
                kind=kind,
                version=codec.SCHEMA_VERSION,
                data=data,
                at=at,
                via=via,
                deadline=game.deadline,
            )
        )
    Event.objects.bulk_create(rows)


def read_log(game: Game) -> list[ev.Event]:
    """The game's events, as far as this row of it knows them.

    Every request does this, so it goes round the ORM, which would double its cost.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT kind, version, CAST(data AS TEXT) FROM golf_event"
            " WHERE game_id = %s AND number <= %s ORDER BY number",
            [game.id, game.length],
        )
        return [_decoded(*row) for row in cursor.fetchall()]


class Log(NamedTuple):
    events: list[ev.Event]
    stamps: list[tuple[datetime, str]]  # when each event came, and how


def read_logs(games: Iterable[Game]) -> dict[str, Log]:
    """Several games' logs by id, in one query, as far as these rows of them know them."""
    lengths = {game.id: game.length for game in games}
    logs = {game_id: Log([], []) for game_id in lengths}
    rows = (
        Event.objects.filter(game__in=list(lengths))
        .annotate(text=Cast("data", models.TextField()))
        .order_by("game", "number")
        .values_list("game", "number", "kind", "version", "text", "at", "via")
    )
    for game_id, number, kind, version, data, at, via in rows:
        if number <= lengths[game_id]:
            logs[game_id].events.append(_decoded(kind, version, data))
            logs[game_id].stamps.append((at, via))
    return logs


def _decoded(kind: str, version: int, data: str) -> ev.Event:
    # Events are frozen, and most of them (passes, closings, turns) are the same in every game.
    # A deal is large and one game's own, so it is not kept.
    return (_decode if kind == "game_started" else _decode_once)(kind, version, data)


def _decode(kind: str, version: int, data: str) -> ev.Event:
    return codec.decode(kind, version, json.loads(data))


_decode_once = lru_cache(maxsize=4096)(_decode)
