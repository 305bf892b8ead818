"""What the sample repository and its history let a new user do."""

import csv
import re

import pytest
from playwright.sync_api import expect

from dashboard.scans.sample.story import snapshots
from tests.browser.site import SCAN_TIMEOUT_MS, open_overview_when_done

POINTS = "#frameworks-over-time .time-stop"


@pytest.fixture(scope="module")
def history_url(browser, site, admin_session):
    """Once every commit has its point."""
    with browser.new_context(storage_state=admin_session) as context:
        page = context.new_page()
        page.goto(site.url)
        page.get_by_role("button", name="Scan the sample repository").click()
        open_overview_when_done(page)
        page.get_by_role("navigation", name="Repository").get_by_role("link", name="History").click()
        expect(page.locator(POINTS)).to_have_count(len(snapshots()), timeout=SCAN_TIMEOUT_MS)
        return page.url


def compare_with_the_point_before(page, subject):
    page.locator(f'{POINTS}[aria-label*="{subject}"]').click()
    expect(page.locator("main")).to_contain_text(subject)
    page.get_by_role("link", name="See what changed").click()
    expect(page.locator("#sentence")).to_be_visible(timeout=SCAN_TIMEOUT_MS)


def test_the_chart_leads_to_a_comparison_and_on_to_the_source_of_a_lost_test(page, history_url):
    page.goto("/")
    page.get_by_role("link", name="Tests of sample-shop over time").click()
    expect(page).to_have_url(history_url)
    compare_with_the_point_before(page, "Move the reservation tests")
    for phrase in ("4 migrated", "1 renamed", "1 newly skipped", "1 lost"):
        expect(page.locator("#sentence")).to_contain_text(phrase)

    page.get_by_role("link", name="1 lost").click()
    expect(page.locator("[data-row]")).to_have_count(1)
    page.get_by_role("link", name="neverTakesMoreThanThereIs").click()
    expect(page).to_have_url(re.compile(r"ReservationTest\.java#L\d+$"))
    expect(page.locator(":target")).to_contain_text("public void neverTakesMoreThanThereIs()")
    expect(page.locator("main")).to_contain_text("not the repository's current scan")


def test_a_class_that_was_moved_and_renamed_loses_no_test(page, history_url):
    page.goto(history_url)
    compare_with_the_point_before(page, "Give loyalty points a package")
    expect(page.locator("#sentence")).to_contain_text("none lost")
    expect(page.locator("[data-row]")).to_have_count(4)


def test_skipped_tests_download_as_they_were_just_filtered(page, history_url):
    page.goto(history_url)
    page.get_by_role("link", name="See why each test is skipped").click()
    page.get_by_label("Owner").select_option("@shop/storefront")
    expect(page.locator("[data-row]")).to_have_count(2)
    with page.expect_download() as started:
        page.get_by_role("link", name="Download as CSV").click()
    assert started.value.suggested_filename == "sample-shop-scan-1-skipped.csv"
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["Test"] for row in csv.DictReader(file)] == ["ignoresAccents", "showsTheTax"]


@pytest.mark.parametrize("has_clipboard", [True, False], ids=["https", "plain http"])
def test_text_in_a_closed_drawer_is_copied_and_the_drawer_stays_closed(new_admin_page, history_url, has_clipboard):
    page = new_admin_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(history_url)
    page.get_by_role("navigation", name="Repository").get_by_role("link", name="Migration").click()
    page.wait_for_url("**/migration/")
    page.evaluate("window.clipboard = navigator.clipboard; clipboard.writeText('')")
    if not has_clipboard:
        page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    text = page.get_by_label("This page as Markdown")
    assert page.evaluate("clipboard.readText()") == text.input_value()
    expect(text).to_be_hidden()
    expect(page.get_by_role("button", name="Copy as Markdown")).to_be_visible()
