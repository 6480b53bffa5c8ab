"""Keep games going on real servers while breaking them, and then check that nothing was lost."""

import argparse
import os
import sys
from pathlib import Path

import django

from tests.bench.harness import machine, print_table
from tests.support.cluster import Cluster, workplace


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.run", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=180, help="of faults; each comes once")
    parser.add_argument("--window", type=int, default=20, help="in seconds")
    parser.add_argument("--logs", type=Path, help="a new directory for the servers' logs")
    options = parser.parse_args()
    if options.logs:
        options.logs.mkdir(parents=True)

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()  # for the limits that the checks share with the service
    from tests.faults.trial import figures, trial

    with workplace(options.logs and options.logs.resolve()) as place:
        sizes = options.games, options.seconds, options.window
        records, wrong = trial(Cluster(*place), options.seed, *sizes, wait_out_claims=True)
    start = records.faults[0].began
    rows = [
        {"At, s": f"{began - start:.0f}", "For, s": f"{healed - began:.0f}", "Fault": kind}
        for kind, began, _, healed in records.faults
    ]
    print_table(f"Seed {options.seed}", rows)
    rows = [{"What": name, "Count": count} for name, count in figures(records).items()]
    print_table(f"{options.games} games ({machine()})", rows)
    print("", *wrong or ["Every check holds."], sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
