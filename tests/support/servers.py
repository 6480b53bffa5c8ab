"""Throw-away PostgreSQL and Redis servers on loopback, and fixtures for them."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.processes import Process, free_port
from tests.support.skips import require


class Postgres(Process):
    stop_signal = signal.SIGINT  # "fast" shutdown: do not wait for clients

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        programs = Path(require("initdb", *debian)).resolve().parent
        # Not under tmp_path, which the unprivileged user could not enter.
        self.directory = Path(tempfile.mkdtemp(prefix="golf-postgres-"))
        options = {"cwd": self.directory, **_hand_over(self.directory)}
        data = self.directory / "data"
        initdb = [programs / "initdb", "--username=golf", "--auth=trust", "--no-sync"]
        initdb += ["--encoding=UTF8", "--no-locale", data]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
        port = free_port()
        self.url = f"postgres://golf@127.0.0.1:{port}/postgres"
        command = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port]
        # -F skips fsync, which only a crash of the whole machine would miss.
        command += ["-k", "", "-F", "-N", 300]
        super().__init__(command, self.directory / "log", **options)

    def ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        """Crash: no checkpoint, so the next start has to recover.

        SIGKILL would leave the backends running, since each leads a process group of its own.
        """
        if self.running():
            self.child.send_signal(signal.SIGQUIT)
            self.child.wait()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.directory, ignore_errors=True)


def _hand_over(directory):
    """PostgreSQL refuses to run as root, so root gives it to `nobody`. Returns Popen's options."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(directory, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Redis(Process):
    """Saves nothing, so it comes back empty from a restart."""

    def __init__(self, directory):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [require("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, directory / "redis.log", cwd=directory)

    def client(self):
        return redis.Redis.from_url(self.url, retry=None)

    def ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis_server(tmp_path):
    with Redis(tmp_path) as server:
        yield server
