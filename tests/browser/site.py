"""A real `testcensus serve` on loopback, and the steps that most browser tests begin with."""

import re
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from tests.support.archives import zip_bytes
from tests.support.services import wait_for
from tests.system.installation import PASSWORD, Installation

SCAN_TIMEOUT_MS = 90_000


@contextmanager
def running_site(folder, *arguments, **settings):
    """Yields the Installation that runs `testcensus serve ARGUMENTS`. An exception in its log fails the test."""
    with closing(Installation(folder)) as site:
        site.settings |= {"TESTCENSUS_WEB_PROCESSES": 1, "TESTCENSUS_WORKER_PROCESSES": 1} | settings
        site.serve(*arguments)
        yield site
        assert "Traceback" not in site.log


def create_first_admin(page, site):
    page.goto(wait_for(lambda: re.search(r"http\S+/first-admin/\S+", site.log), "the first-admin link")[0])
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create admin").click()
    expect(page).to_have_url(f"{site.url}/")


def choose_archive(page, name, content):
    """`content` is the archive's bytes, or {path: text} to zip."""
    buffer = content if isinstance(content, bytes) else zip_bytes(content)
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "application/zip", "buffer": buffer})


def start_scan(page):
    page.get_by_role("button", name="Start scan").click()


def open_overview_when_done(page):
    page.get_by_role("link", name="Open the overview").click(timeout=SCAN_TIMEOUT_MS)


def scan_archive(page, name, content):
    page.goto("/submit/")
    choose_archive(page, name, content)
    start_scan(page)
    open_overview_when_done(page)
