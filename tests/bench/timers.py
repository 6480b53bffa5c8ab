"""How punctually windows close: `python -m tests.bench.timers [--windows N] [--seconds S]`.

On PostgreSQL, Redis and real workers. Each closing sends a mail by SMTP. Lateness is counted from
the deadline that a window opened with, so one whose deadline was extended counts as late.
"""

import argparse
import sys
import time
from math import ceil, inf

from tests.bench.harness import machine, print_table, verdict
from tests.support.cluster import Cluster, workplace
from tests.support.dealer import deal

GRACE_SECONDS = 30

_LATENESS = """
    SELECT extract(epoch FROM closed.at - opened.deadline)::float FROM golf_event opened
    LEFT JOIN golf_event closed ON closed.game_id = opened.game_id AND closed.kind = 'window_closed'
    WHERE opened.kind = 'card_played'"""


def measure(cluster, windows, seconds):
    deal(cluster.installation, windows, seats=2, window=3600, expire_within=seconds)
    [(last,)] = cluster.query("SELECT max(deadline) FROM golf_event WHERE kind = 'card_played'")
    time.sleep(max(last.timestamp() + 1 - time.time(), 0))
    mails = len(cluster.smtp.accepted)
    for _ in range(GRACE_SECONDS):
        lateness = sorted(inf if late is None else late for (late,) in cluster.query(_LATENESS))
        if lateness[-1] < inf:
            break
        time.sleep(1)
    assert len(lateness) == windows
    punctual = sum(0 <= late <= 1 for late in lateness) / windows
    early = sum(late < 0 for late in lateness)
    return {
        "Windows": windows,
        "Mails meanwhile": mails,
        "Median, ms": f"{lateness[windows // 2] * 1000:.0f}",
        "99th percentile, ms": f"{lateness[ceil(windows * 0.99) - 1] * 1000:.0f}",
        "Latest, ms": f"{lateness[-1] * 1000:.0f}",
        "Within 1 s": f"{punctual:.1%}",
        "Early": early,
        "Target: 99%, none early": verdict(punctual >= 0.99 and not early),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with workplace() as place:
        row = measure(Cluster(*place), options.windows, options.seconds)
    print_table(f"Lateness of windows that expire within {options.seconds} s ({machine()})", [row])
    return verdict(False) in row.values()


if __name__ == "__main__":
    sys.exit(main())
