"""The real server, as a child process on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port, process, describe=str):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
            return
        except OSError:
            time.sleep(0.03)
    raise AssertionError(f"nothing is listening on {port}: {describe()}")


class Server:
    """Serves the test's data folder. It keeps its port when it is stopped and started again."""

    def __init__(self, *args, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._args = args
        self._environment = environment
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed on exit)

    def start(self):
        address = ["--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "scorekeeper", "serve", *address, *self._args],
            cwd=ROOT,
            env=os.environ | self._environment,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        wait_for_port(self.port, self.process, self.output)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.kill()
        self._log.close()
