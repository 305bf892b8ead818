"""Links out, a badge and the weekly e-mail on a real server. No link to a code host is followed."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.site import scan_archive
from tests.support.faulty_shop import CART, FAULTY_SHOP
from tests.support.mail_sink import HOST, MailSink, body_of
from tests.support.services import wait_for
from tests.system.installation import Installation

COMMIT = "a" * 40
AS_IF_PUSHED = f"Scan.objects.update(source_url='git@git.example.com:acme/shop.git', commit='{COMMIT}')"
MONDAY_COMES = """
from dashboard.weekly.tasks import send_due
User.objects.update(email="ada@example.com")
Subscription.objects.update(due_at="2020-01-06T06:00Z")
send_due.delay()
"""


@pytest.fixture(scope="module")
def sink():
    with MailSink() as running:
        yield running


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, sink):
    """Mail needs the public address, which is known only once the installation has its port."""
    with closing(Installation(tmp_path_factory.mktemp("site"))) as site:
        site.settings |= {"TESTCENSUS_EMAIL_URL": f"smtp://{HOST}:{sink.port}", "TESTCENSUS_PUBLIC_URL": site.url}
        site.settings |= {"TESTCENSUS_WEB_PROCESSES": 1, "TESTCENSUS_WORKER_PROCESSES": 1}
        site.serve()
        yield site
        assert "Traceback" not in site.log


def in_shell(site, code):
    done = site.run("manage", "shell", "-c", code)
    assert done.returncode == 0, done.stderr


def test_from_a_scan_to_links_a_badge_and_a_mail(new_admin_page, new_page, site, sink):
    page, stranger = new_admin_page(permissions=["clipboard-read", "clipboard-write"]), new_page()
    scan_archive(page, "shop.zip", FAULTY_SHOP)
    in_shell(site, AS_IF_PUSHED)

    page.goto("/repositories/1/settings/sharing/")
    page.get_by_label("Kind of server").select_option("GitLab")
    page.get_by_role("button", name="Save").click()
    badge = page.get_by_role("region", name="Tests badge")
    badge.get_by_role("button", name="Publish").click()
    badge.get_by_role("button", name="Copy Address").click()
    expect(badge.get_by_role("button", name="Copied")).to_be_visible()
    address = page.evaluate("navigator.clipboard.readText()")
    assert "tests: 6" in stranger.request.get(address).text()
    page.once("dialog", lambda dialog: dialog.accept())
    badge.get_by_role("button", name="Withdraw").click()
    expect(badge.get_by_text("Not published")).to_be_visible()
    assert stranger.request.get(address).status == 404

    page.goto("/repositories/1/tests/")
    link = page.get_by_role("link", name="Open CartTest.java:4 on GitLab")
    expect(link).to_have_attribute("href", f"https://git.example.com/acme/shop/-/blob/{COMMIT}/{CART}#L4")

    page.goto("/weekly/")
    page.get_by_role("button", name="Turn on").click()
    page.get_by_role("link", name="Preview").click()
    expect(page.get_by_text("Scanned for the first time, with 6 tests")).to_be_visible()
    in_shell(site, MONDAY_COMES)
    [mail] = wait_for(lambda: sink.sent_to("ada@example.com"), "the weekly e-mail")
    stranger.goto(re.search(r"Unsubscribe: (\S+)", body_of(mail))[1])
    stranger.get_by_role("button", name="Unsubscribe").click()
    expect(stranger.get_by_role("heading", name="You are unsubscribed")).to_be_visible()
