"""Waiting for another process or thread, without sleeping for a guessed time."""

import time

PATIENCE = 60  # seconds; only a failing test waits this long


def wait_for(condition, what, timeout=PATIENCE):
    """Poll until `condition()` is truthy, and return that value."""
    give_up = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.05)
    return value
