"""Fills an installation as a team would, notes what it answers, and checks that another one answers the same."""

import sqlite3
from contextlib import closing, contextmanager

from tests.support.git_password import Password, with_token
from tests.support.git_repos import make_repo
from tests.support.git_server import serve_git
from tests.support.services import wait_for
from tests.system.installation import PASSWORD, ROOT, SHOP, SHOP_TESTS, Installation

_SMALL = {"TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1", "TESTCENSUS_WEB_PROCESSES": 1, "TESTCENSUS_WORKER_PROCESSES": 1}
SAMPLE, UPLOAD, PRIVATE = 1, 2, 3  # The scans.
OVERRIDDEN, REASON = "cart/src/test/java/shop/cart/CouponTest.java", "Kept for reference – größer"  # noqa: RUF001
CURATE = f"""
from django.contrib.auth.models import User
from dashboard.accounts.models import Team
from dashboard.curation.dismissing import dismiss
from dashboard.migration.models import Goal
from dashboard.scans.models import Finding, Scan

ada, scan = User.objects.get(), Scan.objects.get(pk={SAMPLE})
sample = scan.repository
sample.overrides.create(pattern={OVERRIDDEN!r}, role="support", reason={REASON!r}, author=ada)
dismiss(sample, Finding.objects.counted_in(scan).order_by("pk")[:1], test_status="skipped", reason="Known", author=ada)
Goal.objects.create(repository=sample, sources=["junit4"], target="junit5", due="2030-01-31")
Team.objects.create(name="Deleted, so that its id is used up").delete()
"""


def small_installation(folder, **settings):
    """A context manager. It runs this checkout's code, unless PYTHONPATH names another."""
    folder.mkdir(exist_ok=True)
    installation = Installation(folder)
    installation.settings |= _SMALL | {"PYTHONPATH": ROOT} | settings
    return closing(installation)


@contextmanager
def private_git(folder):
    """Yields the URL of a repository that asks for a password."""
    make_repo(folder / "shop", SHOP)
    with serve_git(folder, Password()) as base:
        yield f"{base}/shop"


def manage(installation, *arguments):
    done = installation.run("manage", *arguments)
    assert done.returncode == 0, done.stderr
    return done


def shell(installation, code):
    return manage(installation, "shell", "--verbosity=0", "--command", code).stdout.strip()


def fill(installation, git_url):
    """On a running server. Returns what `check` needs."""
    http = installation.http
    installation.create_first_admin()
    installation.use_api_token()
    assert installation.post_form("/submit/sample/").status_code == 302
    for scan in (SAMPLE, installation.submit(), installation.submit(with_token(git_url))):
        installation.finished_report(scan)
    for history in ("/api/v1/repositories/1/history", "/api/v1/repositories/2/history"):
        wait_for(lambda history=history: http.get(history).json()["status"] == "done", "the history")
    shell(installation, CURATE)
    wait_for(lambda: http.get("/api/v1/repositories/1/history").json()["status"] == "done", "the history")
    paths = [f"/api/v1/scans/{scan}/report" for scan in (SAMPLE, UPLOAD, PRIVATE)]
    paths += ["/api/v1/repositories/1/history", "/api/v1/repositories/1/summary"]
    return {
        "authorization": http.headers["Authorization"],
        "git_url": git_url,
        "answers": _ask(installation, paths),
    }


def answers(installation, noted):
    """Asks with the API token of before."""
    installation.http.headers["Authorization"] = noted["authorization"]
    return _ask(installation, noted["answers"])


def _ask(installation, paths):
    """Links lose the server's address, which has another port each time."""
    return {path: installation.http.get(path).raise_for_status().text.replace(installation.url, "") for path in paths}


def check_pages(installation):
    """Signs in with the password of before."""
    signed_in = installation.post_form("/accounts/sign-in/", username="ada", password=PASSWORD)
    assert signed_in.status_code == 302
    pages = {
        "/": "shop",
        "/repositories/1/": "JUnit 5",
        "/repositories/1/tests/": "CartTest",
        "/repositories/1/findings/": "Findings",
        f"/repositories/1/file/?path={OVERRIDDEN}": REASON,
        "/repositories/1/history/": "<svg",
        "/repositories/1/migration/": "2030",
        "/repositories/2/scans/": "shop.zip",
        "/repositories/2/settings/credentials/": "127.0.0.1",
        "/admin/scans/dismissal/": "Known",
        "/admin/scans/test/?q=upontes": "CouponTest",
        "/admin/auditlog/logentry/": "CouponTest",
    }
    for path, text in pages.items():
        assert text in installation.http.get(path).raise_for_status().text, path


def check_new_scans(installation, git_url):
    """One needs the stored upload, and one the stored credential. Call `check_pages` first, to be signed in."""
    assert installation.post_form(f"/repositories/2/scans/{UPLOAD}/rescan/").status_code == 302
    assert installation.tests_found(PRIVATE + 1) == SHOP_TESTS
    assert installation.tests_found(installation.submit(git_url)) == SHOP_TESTS


def sqlite_of(installation):
    return closing(sqlite3.connect(installation.folder / "data/testcensus.sqlite3", isolation_level=None))
