"""A Redis and a PostgreSQL on loopback that can be stopped, and started again at the same address."""

import os
import shutil
import signal
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg
import redis

from tests.support.services import find, free_port, wait_for


class Service(ABC):
    process: psutil.Popen

    def __init__(self, folder: Path, log_file: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder, self.port, self._log_file = folder, free_port(), log_file

    def __enter__(self) -> Self:
        self.ensure_running()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop(signal.SIGINT)

    def ensure_running(self) -> None:
        def is_up() -> bool:
            if not hasattr(self, "process") or self.process.poll() is not None:
                with self._log_file.open("a") as log:
                    self.process = self._start(cwd=self.folder, stdout=log, stderr=log)
            return self._answers()

        wait_for(is_up, type(self).__name__)

    def stop(self, how: signal.Signals) -> None:
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    @abstractmethod
    def _start(self, **options: Any) -> psutil.Popen: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Redis(Service):
    """It saves nothing, so a restart loses every message."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def flush(self) -> int:
        """Returns how many messages were lost."""
        with redis.Redis.from_url(self.url) as client:
            waiting = sum(client.llen(queue) for queue in client.scan_iter(_type="list"))
            client.flushall()
        return waiting

    def listeners(self) -> int:
        """The connections that are asking for messages."""
        with redis.Redis.from_url(self.url) as client:
            return sum(each["cmd"] == "brpop" and int(each["idle"]) < 5 for each in client.client_list())

    def _start(self, **options: Any) -> psutil.Popen:
        return psutil.Popen([find("redis"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""], **options)

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


class Postgres(Service):
    @property
    def url(self) -> str:
        return f"postgres://testcensus@127.0.0.1:{self.port}/postgres"

    def _start(self, **options: Any) -> psutil.Popen:
        programs = Path(find("postgresql")).resolve().parent
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        if not (self.folder / "data").exists():
            create = ["-D", "data", "-U", "testcensus", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run([programs / "initdb", *create], check=True, **options)
        # Its shared memory stays out of /dev/shm, where the drill looks for what TestCensus leaves.
        settings = ["-c", "dynamic_shared_memory_type=sysv", "-c", "max_wal_size=128MB"]
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return psutil.Popen([programs / "postgres", "-D", "data", *address, *settings], **options)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True
