import os

import pytest
from playwright.sync_api import expect

from tests.browser.projects import SHOP
from tests.browser.site import SCAN_TIMEOUT_MS, choose_archive, open_overview_when_done, scan_archive, start_scan
from tests.support.archives import zip_bytes
from tests.support.git_repos import make_repo
from tests.support.git_server import serve_git

MAKE_DROP = """(bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "dropped.zip"));
    return transfer;
}"""


@pytest.fixture(scope="module")
def site_settings():
    return {"TESTCENSUS_MAX_UPLOAD_MB": 1, "TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1"}


def test_dropped_archive_is_scanned_and_can_be_rescanned(page):
    page.goto("/submit/")
    page.get_by_label("Clone a git URL").check()
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(MAKE_DROP, list(zip_bytes(SHOP)))})
    expect(page.get_by_text("dropped.zip")).to_be_visible()
    start_scan(page)
    open_overview_when_done(page)
    page.get_by_role("button", name="Rescan").click()
    open_overview_when_done(page)
    page.get_by_role("link", name="Scans", exact=True).click()
    expect(page.get_by_role("row").filter(has_text="dropped.zip")).to_have_count(2)


def test_too_large_file_is_refused_before_it_is_sent(page):
    page.goto("/submit/")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    choose_archive(page, "big.zip", bytes(2**20 + 1))
    start_scan(page)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 1 MB")
    assert page.url not in sent


def test_slow_upload_shows_its_progress_and_can_be_stopped(page):
    page.goto("/submit/")
    choose_archive(page, "slow.zip", os.urandom(1000 * 1024))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 20_000}
    network.send("Network.emulateNetworkConditions", slow)
    start_scan(page)
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    page.get_by_role("button", name="Stop upload").click()
    expect(page.get_by_role("button", name="Start scan")).to_be_enabled()
    expect(page.get_by_text("slow.zip")).to_be_visible()


def test_refusal_keeps_the_form_and_a_typed_name_is_not_replaced(page, expected_errors):
    expected_errors.append("status of 400")
    page.goto("/submit/")
    page.get_by_label("Repository name").fill("mine")
    choose_archive(page, "empty.zip", b"")
    start_scan(page)
    expect(page.get_by_role("alert")).to_contain_text("empty")
    expect(page.get_by_text("empty.zip")).to_be_visible()
    expect(page.get_by_label("Repository name")).to_have_value("mine")


def test_unknown_branch_fails_with_its_name_and_can_be_corrected(page, tmp_path):
    make_repo(tmp_path / "cloned", SHOP)
    with serve_git(tmp_path) as base_url:
        page.goto("/submit/")
        page.get_by_label("Clone a git URL").check()
        page.get_by_label("Git URL", exact=True).fill(f"{base_url}/cloned")
        expect(page.get_by_label("Repository name")).to_have_value("cloned")
        page.get_by_label("Branch, tag or commit").fill("no-such-branch")
        start_scan(page)
        expect(page.get_by_role("alert")).to_contain_text("no-such-branch", timeout=SCAN_TIMEOUT_MS)

        page.get_by_role("link", name="Change the URL or branch").click()
        page.get_by_label("Branch, tag or commit").clear()
        start_scan(page)
        open_overview_when_done(page)
    expect(page.locator(".answer")).to_contain_text("3 tests")


def test_archive_is_submitted_followed_and_found_without_javascript(new_admin_page):
    page = new_admin_page(java_script_enabled=False)
    scan_archive(page, "plain.zip", SHOP)
    page.goto("/")
    page.get_by_role("searchbox").fill("plain")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("rowheader")).to_have_text(["plain"])
