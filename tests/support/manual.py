"""An operator who follows docs/deploy.md to the letter, on this machine's loopback."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.installation import MANAGE, ROOT
from tests.support.processes import Process, free_port
from tests.support.waiting import PATIENCE, wait_for


def block(heading):
    """The shell block under this heading."""
    page = (ROOT / "docs/deploy.md").read_text()
    section = re.search(rf"^#+ {heading}\n(.*?)^#+ ", page, re.MULTILINE | re.DOTALL)[1]
    [text] = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    return text


def variables(text):
    return dict(word.split("=", 1) for word in shlex.split(text))


class Operator:
    def __init__(self, installation, cleanup, settings, **local):
        """`local` replaces the page's example servers, and must name nothing that it does not."""
        self.directory, self.env, self._cleanup = installation.directory, installation.env, cleanup
        self.port = free_port()
        self.processes = []
        documented = variables(block(settings))
        assert local.keys() <= documented.keys()
        programs = self.directory / "bin"
        programs.mkdir()
        (programs / "chaotic-golf").write_text(f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
        (programs / "chaotic-golf").chmod(0o755)
        self.env.update(
            documented | local,
            GOLF_DATA_DIR=str(installation.data_dir),
            BACKUP=str(self.directory / "backup"),
            GUNICORN_CMD_ARGS=f"--bind 127.0.0.1:{self.port} --workers 2",
            PATH=f"{programs}:{Path(sys.executable).parent}:{self.env['PATH']}",
            PYTHONPATH=str(ROOT),
        )

    def run(self, heading):
        result = subprocess.run(
            ["sh", "-euc", block(heading)],
            env=self.env,
            cwd=self.directory,
            capture_output=True,
            text=True,
            timeout=2 * PATIENCE,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def launch(self, line):
        log = self.directory / f"{len(list(self.directory.glob('*.log')))}.log"
        command = shlex.split(line.replace("--port 8000", f"--port {self.port}"))
        return self._cleanup.enter_context(Process(command, log, env=self.env, cwd=self.directory))

    def start(self, *lines):
        self.processes += map(self.launch, lines)
        wait_for(self._answers, "the site to answer")

    def stop(self):
        """Stop everything as a supervisor would, and return what it logged."""
        stopping, self.processes = self.processes, []
        for process in stopping:
            process.child.terminate()
        assert [process.child.wait(PATIENCE) for process in stopping] == [0] * len(stopping)
        return "".join(process.output() for process in stopping)

    def direct(self, path, headers=None, json=None):
        """A request that goes round the proxy."""
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                "POST" if json else "GET",
                f"http://127.0.0.1:{self.port}{path}",
                headers=headers,
                json=json,
                allow_redirects=False,
                timeout=PATIENCE,
            )

    def proxied(self, path, headers=None, json=None):
        forwarded = {
            "Host": "golf.example.com",
            "X-Forwarded-For": "192.0.2.1",
            "X-Forwarded-Proto": "https",
        }
        return self.direct(path, forwarded | (headers or {}), json)

    def _answers(self):
        assert all(process.running() for process in self.processes)
        try:
            return self.proxied("/").status_code == 200
        except requests.ConnectionError:
            return False
