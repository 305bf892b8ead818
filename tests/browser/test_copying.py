import pytest
from playwright.sync_api import expect

from tests.browser.site import open_overview_when_done


@pytest.fixture(scope="module")
def migration_url(browser, site, admin_session):
    with browser.new_context(storage_state=admin_session) as context:
        page = context.new_page()
        page.goto(site.url)
        page.get_by_role("button", name="Scan the sample repository").click()
        open_overview_when_done(page)
        return (
            page.get_by_role("navigation", name="Repository")
            .get_by_role("link", name="Migration")
            .get_attribute("href")
        )


@pytest.mark.parametrize("has_clipboard", [True, False], ids=["https", "plain http"])
def test_text_in_a_closed_drawer_is_copied_and_the_drawer_stays_closed(new_admin_page, migration_url, has_clipboard):
    page = new_admin_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(migration_url)
    page.evaluate("window.clipboard = navigator.clipboard; clipboard.writeText('')")
    if not has_clipboard:
        page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    text = page.get_by_label("This page as Markdown")
    assert page.evaluate("clipboard.readText()") == text.input_value()
    expect(text).to_be_hidden()
    expect(page.get_by_role("button", name="Copy as Markdown")).to_be_visible()
