"""Machines that share PostgreSQL, Redis and a bucket, each with a data folder of its own."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.s3 import running_s3
from tests.support.services import running_postgres, running_redis, wait_for
from tests.system.installation import Installation


@dataclass
class Worker:
    machine: Installation
    server: psutil.Process
    core: int

    def wait_until_ready(self) -> None:
        def is_ready() -> bool:
            assert self.server.status() != psutil.STATUS_ZOMBIE, self.machine.log
            return "TestCensus is running" in self.machine.log

        wait_for(is_ready, "a worker", seconds=300)
        assert all(each.cpu_affinity() == [self.core] for each in self._family()), "A process left its core."

    @property
    def taker(self) -> psutil.Process:
        """The process that takes fresh scans from the queue."""
        return next(each for each in self.server.children() if each.cmdline()[-1] == "worker")

    def scans_done(self) -> int:
        return len(re.findall(r"Scan \d+: done", self.machine.log))

    def cpu_seconds(self) -> float:
        """With those of the engines that have ended."""
        seconds = 0.0
        for process in self._family():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
        return seconds

    def _family(self) -> list[psutil.Process]:
        return [self.server, *self.server.children(recursive=True)]


class Cluster:
    def __init__(self, folder: Path, shared: dict[str, str], machines: ExitStack) -> None:
        self._folder, self._shared = folder, shared
        self.database_url = shared["DATABASE_URL"]
        self.web = self._machine(machines)
        self.web.serve("--only", "web", "--only", "scheduler")
        self.web.create_first_admin()
        self.web.use_api_token()

    @contextmanager
    def workers(self, cores: list[int]) -> Iterator[list[Worker]]:
        """One on each core, with an empty disk."""
        with ExitStack() as machines:
            workers = [self._worker(self._machine(machines), core) for core in cores]
            for worker in workers:
                worker.wait_until_ready()
            yield workers

    def _worker(self, machine: Installation, core: int) -> Worker:
        usual = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {core})  # Inherited by all that it starts.
        try:
            return Worker(machine, machine.start("serve", "--only", "worker"), core)
        finally:
            os.sched_setaffinity(0, usual)

    def _machine(self, machines: ExitStack) -> Installation:
        machine = machines.enter_context(closing(Installation(Path(tempfile.mkdtemp(dir=self._folder)))))
        machine.settings |= self._shared
        return machine


@contextmanager
def running_cluster() -> Iterator[Cluster]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="testcensus-workers-"))
        shared = stack.enter_context(running_s3()).new_bucket().settings | {
            "DATABASE_URL": stack.enter_context(running_postgres()),
            "REDIS_URL": stack.enter_context(running_redis()),
            "TESTCENSUS_WEB_PROCESSES": "1",
            "TESTCENSUS_WORKER_PROCESSES": "1",
        }
        yield Cluster(Path(folder), shared, stack)
