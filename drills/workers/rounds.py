"""One queue through some workers."""

from dataclasses import dataclass
from hashlib import sha256
from time import monotonic, sleep

import psycopg

from drills.company.codebase import LAST_STEP, Codebase
from drills.workers.cluster import Cluster
from tests.support.archives import tar_bytes

POLL_SECONDS = 0.2
LONGEST_SECONDS = 1800


@dataclass(frozen=True)
class Upload:
    repository: str
    archive: bytes


@dataclass(frozen=True)
class Round:
    seconds: float
    cpu_seconds: float
    scans_by_worker: list[int]
    # Of each upload, the digest of its report.
    reports: list[str]


def added_up(rounds: list[Round]) -> Round:
    """Rounds with the same number of workers, as if they were one long queue."""
    return Round(
        sum(each.seconds for each in rounds),
        sum(each.cpu_seconds for each in rounds),
        [sum(scans) for scans in zip(*(each.scans_by_worker for each in rounds), strict=True)],
        [report for each in rounds for report in each.reports],
    )


def generated_queue(repositories: int, files: int) -> list[Upload]:
    """A first upload of each repository, and then a later version of every second one."""
    codebases = [Codebase(files, seed) for seed in range(repositories)]
    versions = [(at, LAST_STEP - 1) for at in range(repositories)]
    versions += [(at, LAST_STEP) for at in range(0, repositories, 2)]
    return [Upload(f"shop-{at}", tar_bytes(codebases[at].at(step), "gz")) for at, step in versions]


def run_round(cluster: Cluster, queue: list[Upload], cores: list[int], turn: int) -> Round:
    """The clock starts when the workers are up and the whole queue waits. Each round has new repositories."""
    with cluster.workers(cores) as workers:
        takers = [worker.taker for worker in workers]
        try:
            for taker in takers:
                taker.suspend()
            scan_ids = [_submit(cluster, f"{each.repository}-{turn}-by-{len(cores)}", each.archive) for each in queue]
            cpu_before, began_at = sum(worker.cpu_seconds() for worker in workers), monotonic()
        finally:
            for taker in takers:
                taker.resume()
        _wait_until_none_is_left(cluster)
        seconds, cpu_seconds = monotonic() - began_at, sum(worker.cpu_seconds() for worker in workers) - cpu_before
        reports = [_digest_of_report(cluster, scan_id) for scan_id in scan_ids]
    return Round(seconds, cpu_seconds, [worker.scans_done() for worker in workers], reports)


def _submit(cluster: Cluster, repository: str, archive: bytes) -> int:
    response = cluster.web.http.post("/api/v1/scans", data={"repository": repository}, files={"archive": archive})
    assert response.status_code == 202, response.text
    return int(response.json()["id"])


def _wait_until_none_is_left(cluster: Cluster) -> None:
    """Asks the database, which costs the cores less than the API would."""
    give_up_at = monotonic() + LONGEST_SECONDS
    with psycopg.connect(cluster.database_url, autocommit=True) as database:
        while database.execute("SELECT 1 FROM scans_scan WHERE status IN ('queued', 'running') LIMIT 1").fetchone():
            assert monotonic() < give_up_at, f"The queue was not done in {LONGEST_SECONDS} seconds."
            sleep(POLL_SECONDS)


def _digest_of_report(cluster: Cluster, scan_id: int) -> str:
    response = cluster.web.http.get(f"/api/v1/scans/{scan_id}/report")
    assert response.status_code == 200, response.text
    return sha256(response.content).hexdigest()
