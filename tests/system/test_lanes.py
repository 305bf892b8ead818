"""What never waits for what, shown by the order of events: the slow work is held until the other has ended."""

import json
import shutil
import threading
from contextlib import ExitStack

import pytest

from tests.support.git_server import serve_git
from tests.support.history import make_origin
from tests.support.services import running_redis, wait_for
from tests.system.installation import SHOP_TESTS

NAMES = ("one", "two", "three")


class GitHost:
    """Serves a repository for each of NAMES. While it is closed, requests hang."""

    def __init__(self):
        self.is_open = threading.Event()
        self.held = []

    def __call__(self, request):
        if not self.is_open.is_set():
            self.held.append(request.path)
        self.is_open.wait(600)


@pytest.fixture
def host(tmp_path):
    (tmp_path / "git").mkdir()
    for name in NAMES:
        make_origin(tmp_path / "git" / name, range(1, 4))
    host = GitHost()
    with serve_git(tmp_path / "git", host) as base:
        host.urls = [f"{base}/{name}" for name in NAMES]
        try:
            yield host
        finally:
            host.is_open.set()


@pytest.fixture(params=["embedded", "redis"])
def site(request, installation):
    """With one process for scans, and so one for the background."""
    with ExitStack() as stack:
        if request.param == "redis":
            installation.settings["REDIS_URL"] = stack.enter_context(running_redis())
        installation.settings |= {
            "TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1",
            "TESTCENSUS_SWEEP_SECONDS": 2,
            "TESTCENSUS_WEB_PROCESSES": 1,
            "TESTCENSUS_WORKER_PROCESSES": 1,
        }
        installation.serve()
        installation.create_first_admin()
        installation.use_api_token()
        yield installation
        installation.close()


def in_shell(site, script):
    done = site.run("manage", "shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def statuses(site, scan_ids):
    return [site.http.get(f"/api/v1/scans/{each}").json()["status"] for each in scan_ids]


def unfinished_histories(site):
    script = "from dashboard.history.models import Job; print([j.pk for j in Job.objects.all() if j.is_unfinished])"
    return set(json.loads(in_shell(site, script)))


def add_list(site, host):
    team = in_shell(site, "from dashboard.accounts.models import Team; print(Team.objects.create(name='Default').pk)")
    response = site.post_form("/submit/many/", urls="\n".join(host.urls), team=team, schedule=0)
    assert response.text.count("Added") >= len(NAMES), response.text
    return range(1, len(NAMES) + 1)


def test_a_fresh_scan_passes_a_list_and_more_history_runs_than_processes(site, host, tmp_path):
    listed = add_list(site, host)
    wait_for(lambda: host.held, "the list's first clone")
    assert site.tests_found(site.submit()) == SHOP_TESTS
    assert statuses(site, listed) == ["running", "queued", "queued"]

    host.is_open.set()
    ends = [f"History of repository {each}: done, 0 points left" for each in listed]
    wait_for(
        lambda: all(end in site.log for end in ends) and not unfinished_histories(site), "the histories", seconds=240
    )
    host.is_open.clear()
    host.held.clear()
    shutil.rmtree(tmp_path / "data" / "mirrors")  # So that each history run has to fetch.
    in_shell(site, "from dashboard.history.queueing import wake\nfor pk in 1, 2, 3: wake(pk, needs_plan=True)")
    wait_for(lambda: host.held, "a history run's fetch")
    assert site.tests_found(site.submit()) == SHOP_TESTS
    assert {1, 2, 3} <= unfinished_histories(site)

    # One of them holds this repository's mirror, and its request is never answered.
    with serve_git(tmp_path / "git") as other_host:
        for name in NAMES:
            fields = {"repository": (None, name), "git_url": (None, f"{other_host}/{name}")}
            assert len(site.tests_found(site.http.post("/api/v1/scans", files=fields).json()["id"])) == 3


def test_sweeps_run_while_scans_hang_in_both_lanes_with_more_behind_them(site, host):
    listed = add_list(site, host)
    fresh = [site.submit(host.urls[0]) for _ in range(3)]
    wait_for(lambda: len(host.held) == 2, "a clone in each lane")
    silent = in_shell(
        site,
        "from dashboard.scans.models import Scan\n"
        "print(Scan.objects.create(repository_id=2, kind='git', status='running', attempt=3,"
        " heartbeat_at='2020-01-01T00:00Z').pk)",
    )
    wait_for(lambda: statuses(site, [silent]) == ["failed"], "a sweep")
    assert statuses(site, [*listed, *fresh]) == ["running", "queued", "queued"] * 2
