from playwright.sync_api import expect

from tests.browser.projects import SHOP
from tests.browser.site import scan_archive


def test_search_and_order_live_in_the_address_and_typing_keeps_the_focus(page):
    for name in ("cart-a", "cart-b", "stock"):
        scan_archive(page, f"{name}.zip", SHOP)
    page.goto("/?sort=name")
    names, search = page.get_by_role("rowheader"), page.get_by_role("searchbox")
    page.get_by_role("columnheader").get_by_role("link", name="Repository").click()
    expect(names).to_have_text(["stock", "cart-b", "cart-a"])

    search.press_sequentially("cart")
    expect(names).to_have_text(["cart-b", "cart-a"])
    expect(search).to_be_focused()
    page.reload()
    expect(names).to_have_text(["cart-b", "cart-a"])
    expect(search).to_have_value("cart")
