"""Whether other games slow one down: `python -m tests.bench.scale [--games N]`.

Two installations, each a process with a database of its own, take turns at the same work.
"""

import argparse
import os
import subprocess
import sys
from contextlib import ExitStack
from datetime import time, timedelta
from statistics import median

from tests.bench.harness import installation, machine, print_table, timed, verdict
from tests.support.servers import Postgres

FEW = 100
OWN = 20  # on the dashboard
WORK = ("move", "dashboard", "sweep")
OUTAGES = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}
EVENTS = 200  # in each game that is measured
OTHERS_EVENTS = 20  # in each of the rest, which are copies


def multiply(template, count):
    """Add copies of a game, each with its own people, seats, events, notices and deadline."""
    from django.db import connection

    from accounts.models import Person
    from golf.models import Event, Game, Notice, Seat

    def copy(model, where, **changed):
        names = [field.column for field in model._meta.concrete_fields]
        names = [name for name in names if name != "id" or "id" in changed]
        values = ", ".join(changed.get(name, f't."{name}"') for name in names)
        columns, table = ", ".join(f'"{name}"' for name in names), model._meta.db_table
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values}"
            f" FROM generate_series(1, {count}) AS n, {table} AS t WHERE {where}"
        )

    def fresh(column):
        return f"n * 10000::bigint + t.{column}"

    game, own = "'c' || n", f"t.game_id = '{template.id}'"
    seats = f"(SELECT id FROM golf_seat AS t WHERE {own})"
    later = {name: f"t.{name} + n * interval '1 s'" for name in ("deadline", "wake_at", "arm_at")}
    with connection.cursor() as cursor:
        people = f"t.id IN (SELECT person_id FROM golf_seat AS t WHERE {own})"
        copy(Person, people, id=fresh("id"), email="n || '.' || t.email")
        copy(Game, f"t.id = '{template.id}'", id=game, **later)
        key = "md5(n || t.key)"
        copy(Seat, own, id=fresh("id"), game_id=game, person_id=fresh("person_id"), key=key)
        copy(Event, own, game_id=game)
        owners = {"seat_id": fresh("seat_id"), "person_id": fresh("person_id")}
        copy(Notice, f"t.seat_id IN {seats}", token="gen_random_uuid()", **owners)
        cursor.execute("VACUUM ANALYZE")


def after_outage(length):
    """Make it so that every game, all with quiet hours, has been unwatched for this long."""
    from django.utils import timezone

    from golf.models import Game, Heartbeat
    from golf.models.hours import Hours

    hours = Hours("Europe/Madrid", time(22), time(8)).as_json()
    Game.objects.update(prompted_at=timezone.now() - 2 * length, turn_hours=hours)
    Heartbeat.objects.filter(name=Heartbeat.SWEEP).update(at=timezone.now() - length)


def installation_with(games):
    """Answer each line of input, a kind of work, with the seconds that it took."""
    from django.test import Client
    from django.utils import timezone

    from accounts.models import Person
    from golf import tasks
    from golf.models import Game, Heartbeat, Notice
    from tests.bench.moves import api_move
    from tests.bench.stock import PLAYERS, stored_game

    friends = [Person.objects.at(f"friend{n}@example.com") for n in range(PLAYERS)]
    measured = [stored_game(n, EVENTS, friends if n < OWN else None) for n in range(FEW - 1)]
    template = stored_game(FEW, OTHERS_EVENTS)
    Notice.objects.update(due_at=None, outcome=Notice.Outcome.SENT)
    multiply(template, games - FEW)
    assert Game.objects.filter(status="running").count() == games
    browser = Client()
    browser.force_login(friends[0])

    def dashboard():
        assert browser.get("/games/").status_code == 200

    print("ready", flush=True)
    for line in sys.stdin:
        work = line.strip()
        # So that the wait for input is not taken for an outage.
        Heartbeat.objects.update_or_create(name=Heartbeat.SWEEP, defaults={"at": timezone.now()})
        if work in OUTAGES:
            after_outage(OUTAGES[work])
            work = "sweep"
        call = {"dashboard": dashboard, "sweep": tasks.sweep}.get(work) or api_move(measured.pop())
        print(timed(call), flush=True)


def ask(side, work):
    print(work, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def compare(many):
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-m", "tests.bench.scale", "--installation"]
        sides = [
            stack.enter_context(subprocess.Popen([*command, str(n)], **pipes)) for n in (FEW, many)
        ]
        assert [side.stdout.readline() for side in sides] == ["ready\n"] * 2
        rows = []
        for work in WORK:
            times = [[], []]
            for _ in range(FEW - OWN - 1):
                for side, taken in zip(sides, times, strict=True):
                    taken.append(ask(side, work))
            few, lots = map(median, times)
            rows.append(
                {
                    "Work": work,
                    f"{FEW} games, ms": f"{few * 1000:.2f}",
                    f"{many:,} games, ms": f"{lots * 1000:.2f}",
                    "Ratio": f"{lots / few:.2f}",
                    "Target: 1.3": verdict(lots / few <= 1.3),
                }
            )
        outages = [{"Outage": name, "Seconds": f"{ask(sides[1], name):.1f}"} for name in OUTAGES]
    return rows, outages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--installation", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.installation:
        with installation():
            installation_with(options.installation)
        return False
    with Postgres() as server:
        os.environ["DATABASE_URL"] = server.url
        rows, outages = compare(options.games)
    print_table(f"With many active games (postgresql, {machine()})", rows)
    print_table(f"The first sweep after an outage, with {options.games:,} games", outages)
    return any(verdict(False) in row.values() for row in rows)


if __name__ == "__main__":
    sys.exit(main())
