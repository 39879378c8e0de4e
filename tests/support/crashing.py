"""A real server that is killed with SIGKILL at a chosen moment of its writing.

Each life of the server is a fork of one process that has the code loaded, so lives are cheap.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Engine, NullPool, event
from sqlalchemy.orm import configure_mappers

from scorekeeper.cli import main
from tests.support.server import ROOT, free_port, wait_for_port


class Moment(NamedTuple):
    """`delay` seconds after the `number`th "write" or "commit" begins."""

    step: str
    number: int
    delay: float = 0


NEVER = Moment("commit", 0)


def watch_steps(engine, on_step):
    """The app's own, and not those of a backup."""

    @event.listens_for(engine, "before_cursor_execute")
    def statement(connection, _cursor, sql, *_rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            step(connection, "write")

    @event.listens_for(engine, "commit")
    def step(connection, name="commit"):
        if not isinstance(connection.engine.pool, NullPool):
            on_step(name)


class CrashingServer:
    def __enter__(self):
        self.port = free_port()
        self._parent = subprocess.Popen(
            [sys.executable, "-m", __name__, str(self.port)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        return self

    def start(self, killed_at):
        print(json.dumps(killed_at), file=self._parent.stdin, flush=True)
        wait_for_port(self.port, self._parent)

    def wait_until_killed(self):
        assert int(self._parent.stdout.readline()) == -signal.SIGKILL

    def __exit__(self, *_error):
        with self._parent, suppress(ProcessLookupError):
            os.killpg(self._parent.pid, signal.SIGKILL)


def _serve_until(moment, port):
    seen = Counter()

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def on_step(name):
        seen[name] += 1
        if (name, seen[name]) == moment[:2]:
            threading.Timer(moment.delay, die).start() if moment.delay else die()

    watch_steps(Engine, on_step)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    main(["serve", "--host", "127.0.0.1", "--port", port])


if __name__ == "__main__":
    configure_mappers()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            _serve_until(Moment(*json.loads(line)), sys.argv[1])
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
