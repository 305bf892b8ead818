"""A push's base, scanned again under the push's conventions."""

import json

import pytest
from django.test import Client

from dashboard.accounts.models import ApiToken
from dashboard.api.pushes.bases import bases_for
from dashboard.compare.sides import find_side
from dashboard.scans import submission
from dashboard.scans.models import Scan
from tests.support.git_repos import commit, make_repo
from tests.support.git_server import serve_git
from tests.support.scans import report_bytes, work_on

FILES = {"src/test/java/CartTest.java": "import com.acme.Slow;\npublic class CartTest { @Slow public void adds() {} }"}
TAUGHT = '[conventions.annotations]\n"com.acme.Slow" = "junit4"'
COMMIT = "a" * 40


@pytest.fixture(autouse=True)
def own_workspace(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    settings.GIT_ALLOWED_HOSTS = ["127.0.0.1"]


@pytest.fixture
def base(repository, make_scan):
    return make_scan(repository, FILES, commit=COMMIT)


@pytest.fixture
def push(repository):
    return repository.scans.create(kind="archive", status="done", on_mainline=False)


@pytest.fixture
def ask(uploader, push):
    client = Client(headers={"Authorization": f"Bearer {ApiToken.objects.issue(uploader, 'test')[1]}"})
    return lambda base, config=TAUGHT: client.post(f"/api/v1/scans/{push.pk}/bases/{base.pk}", {"config": config})


def scanned(answer):
    assert answer.status_code == 202, answer.content
    return work_on(Scan.objects.get(pk=answer.json()["id"]))


def names_in(scan):
    return [test["name"] for test in json.loads(report_bytes(scan))["tests"]]


def test_it_has_the_pushs_conventions_and_stands_for_nothing_else(ask, base, push, repository):
    assert (names_in(base), names_in(scanned(ask(base)))) == ([], ["adds"])
    repository.refresh_from_db()
    assert (repository.current_scan, repository.points.count()) == (base, 1)
    assert find_side(repository, COMMIT).scan == base
    assert [each.scan for each in bases_for(push, COMMIT, [])] == [base]


def test_the_bases_own_conventions_go_and_its_exclusions_stay(ask, repository, make_scan):
    config = f'exclude = ["legacy/"]\n{TAUGHT}'
    base = make_scan(repository, FILES | {"testcensus.toml": config, "legacy/test_a.py": "def test_a(): pass"})
    assert (names_in(base), names_in(scanned(ask(base, "")))) == (["adds"], [])


def test_a_base_from_git_is_scanned_at_its_commit(ask, repository, uploader, tmp_path):
    origin = make_repo(tmp_path / "shop", FILES)
    with serve_git(tmp_path) as url:
        base = work_on(submission.submit_git(repository, uploader, f"{url}/shop"))
        commit(origin, {"test_later.py": "def test_later(): pass"})
        rescan = scanned(ask(base))
    assert (rescan.commit, rescan.on_mainline, names_in(rescan)) == (base.commit, False, ["adds"])


def test_a_repeated_request_gets_the_same_scan_and_a_rescan_of_the_upload_its_own(ask, base, uploader):
    first = ask(base).json()["id"]
    assert ask(base).json()["id"] == first
    assert ask(base, "").json()["id"] != first
    assert submission.rescan(base, uploader).on_mainline


def test_a_refusal_makes_no_scan(ask, base, repository, team):
    unfinished = repository.scans.create(kind="archive")
    elsewhere = team.repositories.create(name="till").scans.create(kind="archive", status="done")
    pruned = repository.scans.create(kind="archive", status="done", archive="1/gone")
    before = Scan.objects.count()
    answers = [ask(base, "[conventions]\nannotation = {}"), ask(unfinished), ask(pruned), ask(elsewhere)]
    assert ([answer.status_code for answer in answers], Scan.objects.count()) == ([400, 409, 409, 404], before)
