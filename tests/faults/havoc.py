"""The faults, and a seeded schedule of them."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event
from typing import NamedTuple

from tests.faults.records import Fault, Kind
from tests.support.waiting import wait_for

# The two lanes run side by side, so faults overlap. Each has the least time that it lasts.
LANES = (
    {
        Kind.WEB: 6,
        Kind.WEB_WORKER: 0,
        Kind.POSTGRES: 6,
        Kind.REDIS_EMPTIED: 0,
        Kind.REDIS_DOWN: 4,
        Kind.REDIS_FROZEN: 4,
    },
    {Kind.TIMERS: 4, Kind.NOTICES: 1, Kind.BEAT: 4, Kind.TWO_BEATS: 8, Kind.SMTP: 8},
)


class Blow(NamedTuple):
    kind: Kind
    calm: float  # seconds before it
    lasts: float


def schedule(seed, seconds):
    """For each lane: every fault once, in a random order, and again until `seconds` are filled.

    The first round is brief. Later ones last up to four times as long, which outlasts a window.
    """
    chance, lanes = random.Random(seed), []
    for least in LANES:
        blows = []
        while len(blows) < len(least) or _length(blows) < seconds:
            stretch = 4 if blows else 1.2
            for kind in chance.sample(list(least), len(least)):
                calm, lasts = (time * chance.uniform(1, stretch) for time in (2, least[kind]))
                if len(blows) < len(least) or _length(blows) < seconds:
                    blows.append(Blow(kind, calm, lasts))
        lanes.append(blows)
    return lanes


def _length(blows):
    return sum(blow.calm + blow.lasts for blow in blows)


def wreak(cluster, lanes, calls):
    """Deal the blows, mend each, and give the record of them."""

    def follow(blows):
        faults = []
        for kind, calm, lasts in blows:
            time.sleep(calm)
            with _broken(cluster, kind):
                began = time.time()
                time.sleep(lasts)
                if kind in (Kind.REDIS_DOWN, Kind.REDIS_FROZEN):
                    _await_a_move(calls, began)
                lifted = time.time()
            faults.append(Fault(kind, began, lifted, time.time()))
        return faults

    with ThreadPoolExecutor(len(lanes)) as pool:
        faults = [fault for lane in pool.map(follow, lanes) for fault in lane]
    return sorted(faults, key=lambda fault: fault.began)


def _await_a_move(calls, since):
    with suppress(TimeoutError):  # the checks will say that there was none
        wait_for(
            lambda: any(c.move and c.status == 200 and c.began > since for c in calls[-500:]),
            "a move",
            timeout=20,
        )


@contextmanager
def _broken(cluster, kind):
    match kind:
        case Kind.WEB_WORKER:
            os.kill(wait_for(cluster.web.workers, "a web worker")[0], signal.SIGKILL)
            yield
        case Kind.REDIS_EMPTIED:
            with cluster.redis.client() as client:
                client.flushall()
            yield
        case Kind.REDIS_FROZEN:
            cluster.redis.child.send_signal(signal.SIGSTOP)
            yield
            cluster.redis.child.send_signal(signal.SIGCONT)
        case Kind.SMTP:
            cluster.smtp.stop()
            yield
            cluster.smtp.start()
        case Kind.TWO_BEATS:
            cluster.second_beat.start()
            yield
            cluster.second_beat.kill()
        case Kind.NOTICES:
            _kill_in_mid_send(cluster)
            yield
            cluster.notices.start()
        case _:
            process = {
                Kind.WEB: cluster.web,
                Kind.POSTGRES: cluster.postgres,
                Kind.REDIS_DOWN: cluster.redis,
                Kind.TIMERS: cluster.timers,
                Kind.BEAT: cluster.beat,
            }[kind]
            assert process.running(), f"It had died by itself:\n{process.output()}"
            process.kill()
            yield
            process.start()


def _kill_in_mid_send(cluster):
    """At the worst moment, if one comes soon: a mail has been accepted, and is not recorded."""
    accepted, killed = Event(), Event()
    cluster.smtp.before_reply = lambda: accepted.set() or killed.wait(10)
    accepted.wait(8)
    cluster.notices.kill()
    killed.set()
    cluster.smtp.before_reply = lambda: None
