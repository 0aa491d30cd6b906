"""Real programs for tests to talk to, all on loopback."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCOREKEEPER = (sys.executable, "-m", "scorekeeper")


def program(name, package, also_in=()):
    """A program's path. Without it the test is skipped."""
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, also_in)))
    return found or pytest.skip(f"Install {name} (on Debian: apt-get install {package}).")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(happened):
    give_up = time.monotonic() + 90
    while not happened():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def command(*arguments, **options):
    """Runs `scorekeeper` to its end."""
    words = [*SCOREKEEPER, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, **options)


def is_healthy(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@contextmanager
def running(words, ready, stop=signal.SIGTERM, **options):
    """A program, from when `ready()` is true. Its `said()` is all that it has printed."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(list(map(str, words)), stdout=log, stderr=log, **options)
        process.said = lambda: Path(log.name).read_text("utf-8")
        try:
            wait_until(lambda: process.poll() is not None or ready())
            assert process.poll() is None, process.said()
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def serving(*arguments, scorekeeper=SCOREKEEPER, **options):
    """`scorekeeper serve`, with its `port` and `url`."""
    port = free_port()
    words = [*scorekeeper, "serve", "--host", "127.0.0.1", "--port", port, *arguments]
    with running(words, lambda: is_healthy(port), **options) as server:
        server.port, server.url = port, f"http://127.0.0.1:{port}"
        yield server


def from_the_manual(pattern):
    """A recipe as docs/hosting/server.md gives it, so that the tests follow the same words as a host."""
    return re.search(pattern, (ROOT / "docs/hosting/server.md").read_text("utf-8"), re.DOTALL)[1]


@contextmanager
def wsgi_copy(folder, **settings):
    """A copy of wsgi.py, with its `port`. It shares nothing with other copies but the settings."""
    port = free_port()
    flags = from_the_manual(r"waitress-serve (.*?wsgi:app)").replace("\\\n", "").replace("8001", str(port)).split()
    environment = os.environ | {"SCOREKEEPER_DATA": str(folder), **settings}
    words = [sys.executable, "-m", "waitress", *flags]
    with running(words, lambda: is_healthy(port), cwd=ROOT, env=environment) as copy:
        copy.port = port
        yield copy
