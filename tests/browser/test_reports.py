"""What only a browser shows of the report pages: htmx, history and layout."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import scan_archive
from tests.support.report_pages import CART, SHOP

LONG_NAME = "VeryLong" * 20


@pytest.fixture(scope="module")
def overview_url(browser, site, admin_session):
    methods = "".join(f"@org.junit.Test public void case{number}{LONG_NAME}() {{}}\n" for number in range(60))
    with browser.new_context(base_url=site.url, storage_state=admin_session) as context:
        page = context.new_page()
        long_file = {f"web/src/test/java/{LONG_NAME}Test.java": f"public class {LONG_NAME}Test {{\n{methods}}}"}
        scan_archive(page, "shop.zip", SHOP | long_file)
        return page.url


def test_filters_live_in_the_address_and_back_undoes_them(page, overview_url):
    rows = page.locator("[data-row]")
    page.goto(f"{overview_url}tests/")
    page.get_by_role("searchbox").press_sequentially("CartTest")
    expect(page).to_have_url(f"{overview_url}tests/?q=CartTest")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("link", name="Test", exact=True).click()
    expect(rows.first).to_contain_text("rounds")
    page.get_by_role("combobox", name="Status").select_option("skipped")
    expect(page).to_have_url(f"{overview_url}tests/?q=CartTest&status=skipped&sort=name")
    expect(page.locator(".answer")).to_have_text("1 test matches.")

    rows.get_by_role("link", name="rounds").click()
    expect(page.locator(".line:target")).to_contain_text("flaky on Fridays")
    page.go_back()
    expect(rows).to_have_count(1)
    expect(page.get_by_role("combobox", name="Status")).to_have_value("skipped")
    page.go_back()
    expect(rows).to_have_count(2)
    expect(page.get_by_role("combobox", name="Status")).to_have_value("")
    expect(page.get_by_role("searchbox")).to_have_value("CartTest")


def test_a_new_search_starts_on_the_first_page(page, overview_url):
    page.goto(f"{overview_url}tests/")
    page.get_by_role("link", name="Next page").click()
    expect(page.locator(".card-footer")).to_contain_text("51–67 of 67")  # noqa: RUF001
    page.get_by_role("searchbox").fill("case")
    expect(page).to_have_url(f"{overview_url}tests/?q=case")


def test_overview_keeps_its_grouping_while_modules_are_sorted(page, overview_url):
    page.goto(overview_url)
    page.get_by_role("link", name="By family").click()
    expect(page.locator(".answer")).to_contain_text("in JUnit;")
    page.get_by_role("link", name="Module", exact=True).click()
    expect(page).to_have_url(re.compile(r"\?group=family&sort=module$"))
    expect(page.locator(".modules tbody th").first).to_have_text("core")


def test_no_page_is_wider_than_a_phone(new_admin_page, overview_url):
    page = new_admin_page(viewport={"width": 360, "height": 740})
    long_file = f"file/?path=web/src/test/java/{LONG_NAME}Test.java"
    for address in ("", "files/", "tests/", f"tests/?path={LONG_NAME}", f"file/?path={CART}", long_file):
        page.goto(overview_url + address)
        assert page.locator("html").evaluate("root => root.scrollWidth") <= 360, address
