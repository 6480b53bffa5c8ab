"""Celery's workers and beat as threads of the web process."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import OperationalError

from golf.config.celery import NOTICES, TIMERS, app, create_app

THREADS = {TIMERS: 2, NOTICES: 4}


def check_broker() -> None:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except (OperationalError, TypeError, ValueError) as error:  # the last two: options in the URL
        raise ImproperlyConfigured(f"Cannot use the Redis given by REDIS_URL: {error}") from error


@contextmanager
def running() -> Iterator[None]:
    """Run a worker for each queue, and beat. Leaving waits for the tasks that have begun."""
    with ExitStack() as stack:
        for queue, threads in THREADS.items():
            worker = _worker(queue, threads)
            Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
            stack.callback(worker.stop)
        beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
        beat.start()
        # Waiting for beat would hang while Redis is down, and it has nothing to save.
        stack.callback(beat.service.stop, wait=False)
        yield


def _worker(queue: str, threads: int) -> Any:
    # Celery keeps a worker's choice of queues on its app, so each needs an app of its own.
    own_app: Any = create_app()
    return own_app.WorkController(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool="threads",
        concurrency=threads,
        # With a limit, a burst of tasks stalls until the worker's next two-second poll.
        prefetch_multiplier=0,
        # The event loop is one per process, and so cannot serve two workers.
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
