"""Machines that share PostgreSQL, Redis and a bucket, and nothing else."""

from contextlib import ExitStack, closing

import pytest

from tests.support.archives import zip_bytes
from tests.support.git_server import serve_git
from tests.support.history import make_origin
from tests.support.services import wait_for
from tests.system.installation import SHOP, SHOP_TESTS, Installation

DELETE = """
from dashboard.curation.removal import remove_repository
from dashboard.repositories.models import Repository
remove_repository(Repository.objects.get())
"""
MEASURE_AGAIN = """
from dashboard.history.models import Point
from dashboard.history.queueing import wake
Point.objects.filter(scan=None).delete()
wake(1, needs_plan=True)
"""


@pytest.fixture
def machine(postgres_url, redis_url, bucket, tmp_path_factory):
    shared = bucket.settings | {
        "DATABASE_URL": postgres_url,
        "REDIS_URL": redis_url,
        "TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1",
        "TESTCENSUS_LOG_LEVEL": "debug",
        "TESTCENSUS_SWEEP_SECONDS": 5,
        "TESTCENSUS_WEB_PROCESSES": 1,
        "TESTCENSUS_WORKER_PROCESSES": 1,
    }
    with ExitStack() as machines:

        def make(**settings):
            made = machines.enter_context(closing(Installation(tmp_path_factory.mktemp("machine"))))
            made.settings |= shared | settings
            return made

        yield make


def in_shell(machine, script):
    done = machine.run("manage", "shell", "-c", script)
    assert done.returncode == 0, done.stderr


def kept_on(machine):
    return sorted(f"{each.parent.name}/{each.name}" for each in machine.folder.glob("data/*/1"))


def test_scans_history_an_outage_and_deleting(machine, bucket, tmp_path):
    web, first, second = machine(), machine(), machine()
    web.serve("--only", "web", "--only", "scheduler")
    worker = first.start("serve", "--only", "worker")
    web.create_first_admin()
    web.use_api_token()
    assert web.tests_found(web.submit()) == SHOP_TESTS

    with bucket.server.down():
        refused = web.http.post("/api/v1/scans", data={"repository": "new"}, files={"archive": zip_bytes(SHOP)})
        assert web.http.get("/healthz/full").json()["checks"]["storage"] == "down"
    assert (refused.status_code, len(bucket.sizes())) == (503, 1)
    assert "does not answer" in refused.json()["detail"]

    make_origin(tmp_path / "shop", range(1, 4))
    with serve_git(tmp_path) as git_url:
        assert len(web.tests_found(web.submit(f"{git_url}/shop"))) == 3
        wait_for(lambda: first.log.count("done, 0 points left") and len(points(web)) == 3, "the history")
        worker.terminate()
        worker.wait(30)
        # The second worker has never seen this repository.
        in_shell(web, MEASURE_AGAIN)
        second.start("serve", "--only", "worker")
        wait_for(lambda: "done, 0 points left" in second.log, "the history on another disk")
    assert points(web) == [1, 2, 3]
    assert [kept_on(each) for each in (web, first, second)] == [[], *[["facts/1", "mirrors/1"]] * 2]

    in_shell(web, DELETE)
    wait_for(lambda: not kept_on(second), "the running worker to delete its source")
    assert (bucket.sizes(), kept_on(first)) == ({}, ["facts/1", "mirrors/1"])
    first.start("serve", "--only", "worker")
    wait_for(lambda: not kept_on(first), "the worker that was down to delete its source")
    logs = web.log + first.log + second.log
    assert [key in logs for key in (bucket.server.access_key, bucket.server.secret_key)] == [False, False]


def points(web):
    return [sum(point["tests"].values()) for point in web.http.get("/api/v1/repositories/1/history").json()["points"]]


def test_a_worker_with_another_key_or_no_bucket_to_reach_does_not_start(machine, bucket):
    machine().serve("--only", "web")
    for variable, value in (
        ("TESTCENSUS_ENCRYPTION_KEY", "a key that only this one machine has"),
        ("TESTCENSUS_BUCKET_URL", f"{bucket.server.url}/no-such-bucket"),
    ):
        done = machine(**{variable: value, "TESTCENSUS_LOG_LEVEL": "info"}).run("serve", "--only", "worker")
        assert (done.returncode, variable in done.stderr, "Traceback" in done.stderr) == (2, True, False)
