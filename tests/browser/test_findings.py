from playwright.sync_api import expect

from tests.browser.site import scan_archive
from tests.support.faulty_shop import FAULTY_SHOP


def test_an_admin_dismisses_ticked_findings_and_undoes_one(page):
    scan_archive(page, "shop.zip", FAULTY_SHOP)
    page.get_by_role("link", name="Findings", exact=True).click()
    rows = page.locator("[data-row]")
    page.get_by_role("combobox", name="Module").select_option("core")
    expect(rows).to_have_count(3)

    page.get_by_label("Tick shop.CartTest.WhenEmpty").check()
    page.get_by_label("Tick shop.CartTest.WhenFull").check()
    page.get_by_role("button", name="Dismiss ticked").click()
    page.get_by_label("On purpose").check()
    page.get_by_label("Reason").fill("Examples for the handbook")
    page.get_by_role("button", name="Dismiss 2 findings").click()
    expect(rows).to_have_count(1)

    page.get_by_role("combobox", name="State").select_option("dismissed")
    expect(rows.first).to_contain_text("Examples for the handbook")
    rows.first.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".answer")).to_contain_text("3 tests never run")

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    rows.get_by_role("link", name="CartTest.java:5").click()
    expect(page.locator(".line:target + .line-finding")).to_be_in_viewport()
