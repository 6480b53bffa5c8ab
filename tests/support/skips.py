"""Skipping a test whose program is missing, and `--no-skips`, with which CI forbids that."""

import os
import shutil

import pytest


def require(program, *also_in):
    """The program's path, from PATH or these directories. Skips the test if it is not there."""
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    return shutil.which(program, path=search) or pytest.skip(f"{program} is not installed")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _forbid_skip((yield), collector.config)


def _forbid_skip(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]} (and --no-skips forbids skipping)"
    return report
