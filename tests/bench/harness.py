"""What benchmarks share: a throw-away installation, estimates with their errors, and tables."""

import logging
import os
import platform
from contextlib import contextmanager
from math import sqrt
from statistics import fmean, stdev
from time import perf_counter
from typing import NamedTuple

import django
from django.test.utils import (
    setup_databases,
    setup_test_environment,
    teardown_databases,
    teardown_test_environment,
)


@contextmanager
def installation():
    """Django on the tests' settings, with a new migrated database and mail that goes nowhere.

    Import whatever needs the models inside the block. As in the tests, the database is a SQLite
    file in a temporary directory, or a new one on the server that DATABASE_URL names.
    """
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    _discard_routine_logs()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)
        teardown_test_environment()


def _discard_routine_logs():
    """Every line is still formatted and written, as part of the cost, but only trouble is shown."""
    [shown] = logging.root.handlers
    shown.setLevel(logging.WARNING)
    discarded = logging.FileHandler(os.devnull)
    discarded.setFormatter(shown.formatter)
    logging.root.addHandler(discarded)


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error

    def __format__(self, spec):
        return f"{self.value:{spec}} ± {self.error:{spec}}"


def mean(samples):
    """The mean of two or more independent samples."""
    return Estimate(fmean(samples), stdev(samples) / sqrt(len(samples)))


def ratio(tops, bottoms):
    """The ratio of the totals of paired samples, with its error by the delta method."""
    value = sum(tops) / sum(bottoms)
    residuals = [top - value * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return Estimate(value, mean(residuals).error / fmean(bottoms))


def print_table(title, rows):
    """Print dictionaries with the same keys as a Markdown table that is also fit to read."""
    lines = [list(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n{title}\n")
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


def machine():
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"


def timed(call, *arguments):
    """Seconds on the wall clock."""
    began = perf_counter()
    call(*arguments)
    return perf_counter() - began


def verdict(met):
    return "met" if met else "MISSED"
