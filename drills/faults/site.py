"""One installation with all that it needs, each part of which a fault can reach."""

import fcntl
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

import httpx
import psutil

from drills.faults import processes, workload
from drills.faults.disks import Disk
from drills.faults.git_host import running_git_host
from drills.faults.messenger import Messenger
from drills.faults.records import Records
from drills.faults.services import Postgres, Redis
from tests.support.environment import clean_environment
from tests.support.s3 import Bucket, S3Server
from tests.support.services import Service, wait_for
from tests.system.installation import Installation

EMBEDDED, POSTGRES = SETUPS = ("embedded", "postgres")
DEFAULT_SWEEP_SECONDS = 15
# With short timers. Left alone, git gives up on a silent host after two minutes.
SHORT_CLONE_SECONDS = 25
START_SECONDS = 300


class Submitted(NamedTuple):
    scan_id: int
    repository_id: int
    is_upload: bool


class Site:
    redis: Redis
    postgres: Postgres
    bucket: Bucket
    data_disk: Disk
    database_disk: Disk

    def __init__(self, folder: Path, setup: str, sweep_seconds: int, work: workload.Workload, has_disks: bool) -> None:
        self.setup, self.sweep_seconds, self.workload, self.has_disks = setup, sweep_seconds, work, has_disks
        self.folder, self.data = folder, folder / "disk" / "data"
        # On PostgreSQL each worker has a data folder of its own, and `data` is only the web server's.
        self.workers_data = [folder / "disk" / f"worker-{number}" for number in (1, 2) if setup == POSTGRES]
        # On one machine all is on one disk, as a rule. Containers have a volume for the data.
        self.tmp = folder / "disk" / "tmp" if setup == EMBEDDED else folder / "tmp"
        # Shared memory can be told from other programs' only in a namespace of our own.
        self.temporary_folders = [self.tmp, *([Path("/dev/shm")] if has_disks else [])]
        self.installation = Installation(folder)
        self.installation.start_seconds = START_SECONDS
        self.http = self.installation.http
        self.servers: list[psutil.Popen] = []
        self.services: list[Service] = []
        self._names = (f"shop-{number}" for number in count(1))

    def __enter__(self) -> Self:
        with ExitStack() as stack, (self.folder.parent / "start.lock").open("w") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)  # A start takes all cores, so installations take turns.
            self._prepare(stack)
            stack.callback(self._stop)
            self.start_servers()
            self.lane_count = len(self.workers())
            self.messenger = Messenger(self.installation)
            self.installation.create_first_admin()
            self.installation.use_api_token()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    @property
    def patience(self) -> float:
        """The seconds after which what has not healed counts as stuck."""
        return 150 + 12 * self.sweep_seconds

    def start_servers(self) -> None:
        if self.setup == EMBEDDED:
            self.servers = [self.installation.serve()]
            return
        self.servers = [self.installation.serve("--only", "web", "--only", "scheduler")]
        ready = "TestCensus is running: worker"
        before = self.installation.log.count(ready)
        for data in self.workers_data:
            environment = clean_environment(**self.installation.settings | {"TESTCENSUS_DATA_DIR": data})
            self.servers.append(self.installation.start("serve", "--only", "worker", env=environment))
        expected = before + len(self.workers_data)
        wait_for(lambda: self.installation.log.count(ready) == expected, "the workers", START_SECONDS)

    def find(self, pattern: str) -> list[Path]:
        """In the data folder of every machine."""
        return [path for data in (self.data, *self.workers_data) for path in data.glob(pattern)]

    def workers(self) -> list[psutil.Process]:
        """The processes that take messages from the queue. Their children do the work."""
        parts = [part for server in self.servers for part in server.children()]
        return [part for part in parts if "celery_lane" in processes.command_of(part)]

    def submit(self, *, is_upload: bool) -> Submitted:
        """To a new repository, so that no mirror, fact or row is there to be reused."""
        response = self.try_to_submit(is_upload=is_upload)
        assert response.status_code == 202, f"a submission got {response.status_code}: {response.text[:200]}"
        scan_id = response.json()["id"]
        return Submitted(scan_id, self.records.repository_of(scan_id), is_upload)

    def try_to_submit(self, *, is_upload: bool) -> httpx.Response:
        source: dict[str, Any] = {"git_url": (None, f"{self.git_host.url}/{workload.NAME}")}
        if is_upload:
            source = {"archive": ("shop.zip", self.workload.archive)}
        return self.http.post("/api/v1/scans", data={"repository": next(self._names)}, files=source)

    def _prepare(self, stack: ExitStack) -> None:
        folder, settings = self.folder, self.installation.settings
        settings |= {"TESTCENSUS_DATA_DIR": self.data, "TMPDIR": self.tmp, "TESTCENSUS_WEB_PROCESSES": 1}
        settings |= {"TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1", "no_proxy": "127.0.0.1"}
        if self.sweep_seconds != DEFAULT_SWEEP_SECONDS:
            settings["TESTCENSUS_SWEEP_SECONDS"] = self.sweep_seconds
            settings["TESTCENSUS_MAX_CLONE_SECONDS"] = SHORT_CLONE_SECONDS
        if self.has_disks:
            stack.enter_context(Disk(Path("/dev/shm")))
            self.data_disk = stack.enter_context(Disk(folder / "disk"))
            self.database_disk = stack.enter_context(Disk(folder / "postgres"))
        self.tmp.mkdir(parents=True)
        self.git_host = stack.enter_context(running_git_host(self.workload.root))
        if self.setup == POSTGRES:
            self.redis = stack.enter_context(Redis(folder / "redis", folder / "redis.log"))
            self.postgres = stack.enter_context(Postgres(folder / "postgres", folder / "postgres.log"))
            self.bucket = stack.enter_context(S3Server(folder / "minio", folder / "minio.log")).new_bucket()
            self.services = [self.redis, self.postgres, self.bucket.server]
            settings |= self.bucket.settings | {"REDIS_URL": self.redis.url, "DATABASE_URL": self.postgres.url}
        database = self.postgres.url if self.setup == POSTGRES else self.data / "testcensus.sqlite3"
        self.records = stack.enter_context(closing(Records(database)))

    def _stop(self) -> None:
        self.http.close()
        spared = processes.family(*(service.process for service in self.services))
        processes.kill([each for each in processes.family(psutil.Process())[1:] if each not in spared])
