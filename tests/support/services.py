"""Redis, PostgreSQL, MinIO and Chromium for tests. A pytest plugin, so its fixtures need no import."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

INSTALLED_BY_CI = Path(__file__).resolve().parents[2] / ".tools" / "bin"
PROGRAMS = {
    "redis": ("redis-server", "valkey-server"),
    "postgresql": ("initdb",),
    "minio": ("minio",),
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "sshd": ("sshd",),
    "compose": ("docker-compose",),
}


def find(what):
    """The path of the program behind a key of PROGRAMS, or None."""
    # Debian keeps servers off the PATH.
    postgresql = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    folders = [*os.get_exec_path(), "/usr/sbin", *postgresql, str(INSTALLED_BY_CI)]
    paths = (shutil.which(name, path=os.pathsep.join(folders)) for name in PROGRAMS[what.lower()])
    return next(filter(None, paths), None)


def require(what):
    """Like `find`, but a missing program skips the test, or fails it when CI is set."""
    if path := find(what):
        return path
    reason = f"needs {what}: {PROGRAMS[what.lower()][0]} is not on the PATH"
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and under CI nothing may be skipped for that", pytrace=False)
    pytest.skip(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=90):
    """The first true result of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.1)
    return result


@contextmanager
def running_redis(port=None):
    """Yields the URL of a new, empty Redis on loopback."""
    port = port or free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = [require("redis"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory(prefix="testcensus-redis-") as folder,
        running_server(command, lambda: redis.Redis.from_url(url).ping(), cwd=folder),
    ):
        yield url


@contextmanager
def running_postgres():
    """Yields the URL of an empty database in a new PostgreSQL on loopback."""
    programs = Path(require("postgresql")).resolve().parent
    port = free_port()
    url = f"postgres://testcensus@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="testcensus-postgres-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = [programs / "initdb", "-D", "data", "-U", "testcensus", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-locale", "--no-sync"], check=True, stdout=subprocess.DEVNULL, **options)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with running_server(command, lambda: psycopg.connect(url).close(), **options):
            yield url


@contextmanager
def running_server(command, connect, **options):
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log, **options) as process,
    ):

        def answers():
            if process.poll() is not None:
                log.seek(0)
                raise AssertionError(f"{command[0]} stopped:\n{log.read()}")
            try:
                connect()
            except (redis.ConnectionError, psycopg.OperationalError, ConnectionError):
                return False
            return True

        try:
            wait_for(answers, command[0])
            yield
        finally:
            process.send_signal(signal.SIGINT)  # On SIGTERM PostgreSQL waits for its clients.


@pytest.fixture
def redis_url():
    with running_redis() as url:
        yield url


@pytest.fixture
def postgres_url():
    with running_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def s3_server():
    from tests.support.s3 import running_s3  # It builds on this module.

    with running_s3() as server:
        yield server


@pytest.fixture
def bucket(s3_server):
    """A new, private bucket on a real server."""
    return s3_server.new_bucket()


@pytest.fixture(scope="session")
def chromium_path():
    return require("chromium")
