"""Redis, PostgreSQL, MinIO and Chromium for tests. A pytest plugin, so its fixtures need no import."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.support.ports import free_port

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


def wait_for(condition, what, seconds=90):
    """The first true result of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.1)
    return result


class Service(ABC):
    """A server on loopback. It keeps its port and its folder from one start to the next."""

    def __init__(self, folder, log_file=None, port=None):
        self.folder, self.port = Path(folder), port or free_port()
        self.folder.mkdir(exist_ok=True)
        self._log_file = log_file or self.folder / "log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        def is_up():
            assert self.process.poll() is None, f"{type(self).__name__} stopped:\n{self._log_file.read_text()}"
            return self._answers()

        self._spawn()
        try:
            wait_for(is_up, type(self).__name__)
        except BaseException:
            self.stop()
            raise

    def ensure_running(self):
        """After a crash, a start can fail while the processes of the last one are still ending."""

        def is_up():
            if self.process.poll() is not None:
                self._spawn()
            return self._answers()

        wait_for(is_up, type(self).__name__)

    def stop(self, how=signal.SIGINT):  # On SIGTERM PostgreSQL waits for its clients.
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait()

    @contextmanager
    def down(self, how=signal.SIGINT):
        self.stop(how)
        try:
            yield
        finally:
            self.ensure_running()

    def _spawn(self):
        with self._log_file.open("a") as log:
            self.process = self._run(cwd=self.folder, stdout=log, stderr=log)

    def _answers(self):
        try:
            self._connect()
        except (redis.RedisError, psycopg.OperationalError, ConnectionError):
            return False
        return True

    @abstractmethod
    def _run(self, **options):
        """Returns the server's process."""

    @abstractmethod
    def _connect(self):
        """Raises until the server is ready."""


class Redis(Service):
    """It saves nothing, so a restart loses every message."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _run(self, **options):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return psutil.Popen([require("redis"), *address, "--save", ""], **options)

    def _connect(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


class Postgres(Service):
    parameters = ("fsync=off",)

    @property
    def url(self):
        return f"postgres://testcensus@127.0.0.1:{self.port}/postgres"

    def _run(self, **options):
        programs = Path(require("postgresql")).resolve().parent
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        if not (self.folder / "data").exists():
            create = ["-D", "data", "-U", "testcensus", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            failed = subprocess.call([programs / "initdb", *create], **options)
            assert not failed, self._log_file.read_text()
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        parameters = [f"--{each}" for each in self.parameters]
        return psutil.Popen([programs / "postgres", "-D", "data", *address, *parameters], **options)

    def _connect(self):
        psycopg.connect(self.url).close()


@contextmanager
def running_redis(port=None):
    """Yields the URL of a new, empty Redis."""
    with tempfile.TemporaryDirectory(prefix="testcensus-redis-") as folder, Redis(folder, port=port) as server:
        yield server.url


@contextmanager
def running_postgres():
    """Yields the URL of an empty database in a new PostgreSQL."""
    with tempfile.TemporaryDirectory(prefix="testcensus-postgres-") as folder, Postgres(folder) as server:
        yield server.url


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
