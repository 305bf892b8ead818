"""Every page of the URL table, in light, in dark and on a phone. A new page is covered without a change here."""

import pytest
from django.contrib import admin as django_admin
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from dashboard.accounts import addresses, first_admin
from dashboard.scans.models import Scan
from dashboard.server import oidc_settings
from tests.browser.audit import DESKTOP, faults_of
from tests.support.holdings import PATH, make_holdings
from tests.support.url_table import all_routes

ADMIN_ROUTES = [route for route in all_routes() if route.name.startswith("admin:")]
APP_ROUTES = [route for route in all_routes() if route not in ADMIN_ROUTES and "token" not in route.parameters]


@pytest.fixture(scope="module")
def browser(django_db_setup, browser):
    """The database is made before Playwright's event loop runs, and then used beside it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield browser


@pytest.fixture(autouse=True)
def every_feature(settings, monkeypatch, live_server):
    """No page that is opened here sends a mail or asks the provider."""
    for name, value in {"ISSUER": live_server.url, "CLIENT_ID": "census", "CLIENT_SECRET": "unused"}.items():
        monkeypatch.setenv(f"TESTCENSUS_OIDC_{name}", value)
    settings.PUBLIC_URL, settings.SENDS_MAIL = live_server.url, True
    settings.OIDC = oidc_settings.read(live_server.url)


@pytest.fixture
def held(transactional_db, make_scan):
    return make_holdings("Plain", make_scan)


@pytest.fixture
def tab_of(new_page, live_server, expected_errors):
    """`tab_of(user)` is signed in, and `tab_of(None)` is not."""
    # axe-core, which has no address, copies the elements that a script has given a style.
    expected_errors.extend(["status of 40[34]", r"^Applying inline style .* \(\)$"])

    def make(user):
        page = new_page(base_url=live_server.url, viewport=DESKTOP)
        cookies = client_of(user).cookies.items()
        page.context.add_cookies(
            [{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies]
        )
        return page

    return make


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def whole_pages(urls, user):
    """Without partials, downloads, redirects and what answers only a POST."""
    responses = {url: client_of(user).get(url) for url in urls}
    return [url for url, each in responses.items() if each.status_code == 200 and b"<html" in each.getvalue()]


def faults_at(page, urls):
    found = []
    for url in urls:
        page.goto(url)
        if url == "/api/v1/docs":
            page.get_by_role("button", name="Authorize").first.wait_for()
        found += [f"{url} {fault}" for fault in faults_of(page)]
    return "\n".join(found)


def admin_url(route):
    models = {f"admin:{model._meta.app_label}_{model._meta.model_name}": model for model in django_admin.site._registry}
    model = models.get(route.name.rpartition("_")[0])
    row = model and model._default_manager.first()
    return route.url({name: "scans" if name == "app_label" else row.pk if row else 0 for name in route.parameters})


def test_pages_of_a_team_with_one_of_everything(held, admin, tab_of):
    held.team.memberships.create(user=admin, role="owner")
    queries = {
        "reports:file": f"?path={PATH}",
        "compare:compare": f"?old={held.query['old'][0]}&new={held.query['new'][0]}",
    }
    urls = whole_pages([route.url(held.ids) + queries.get(route.name, "") for route in APP_ROUTES], admin)
    assert {"/", "/submit/many/", f"/repositories/{held.repository.pk}/migration/"} <= set(urls)
    assert faults_at(tab_of(admin), urls) == ""


def test_pages_of_the_admin(held, admin, tab_of):
    held.repository.conventions.create(kind="folder", name="qa")
    urls = whole_pages(map(admin_url, ADMIN_ROUTES), admin)
    assert {"/admin/", f"/admin/repositories/repository/{held.repository.pk}/change/"} <= set(urls)
    assert faults_at(tab_of(admin), urls) == ""


def test_pages_for_those_who_are_not_signed_in(held, tab_of):
    owner = held.owner
    reset = f"{urlsafe_base64_encode(str(owner.pk).encode())}.{default_token_generator.make_token(owner)}"
    links = [("accounts:choose_password", reset), *(each for each in held.links.items() if each[0] != "sharing:badge")]
    urls = [first_admin.setup_path(), "/accounts/sign-in/", "/accounts/reset/"]
    urls += [reverse(name, args=[token]) for name, secret in links for token in (secret, "wrong")]
    assert faults_at(tab_of(None), urls) == ""


def test_empty_waiting_failed_and_refusing_pages(held, admin, tab_of, django_user_model):
    new = held.team.repositories.create(name="new")
    scans = [
        new.scans.create(kind="git", git_url="https://git.example/new", status=each) for each in Scan.Status.values
    ]
    code = signing.dumps("kim@example.com", salt=addresses._salt(held.owner))
    urls = [f"/repositories/{new.pk}/scans/{scan.pk}/" for scan in scans if scan.status != "done"]
    urls += [f"/repositories/{new.pk}/{tab}" for tab in ("", "history/", "migration/", "compare/")]
    urls += [f"/repositories/{held.repository.pk}/{tab}" for tab in ("tests/?q=none", "file/?path=none", "compare/")]
    urls += ["/no-such-page/", "/admin/", reverse("accounts:confirm_address", query={"code": code})]
    assert faults_at(tab_of(held.owner), urls) == ""
    assert faults_at(tab_of(django_user_model.objects.create_user("teamless")), ["/"]) == ""


def test_forms_that_refuse_their_input(held, admin, tab_of):
    page = tab_of(admin)
    for url in ("/submit/", "/submit/many/", "/accounts/password/", "/admin/curation/override/add/"):
        page.goto(url)
        with page.expect_navigation():
            page.locator("main form[method=post]").first.evaluate("form => form.submit()")
        assert page.locator("[aria-invalid], [role=alert], .errornote").count(), url
        assert faults_of(page) == [], url


def test_the_audit_notices_a_fault(transactional_db, tab_of):
    page = tab_of(None)
    page.goto("/accounts/sign-in/")
    page.locator("main").evaluate("main => main.append(document.createElement('button'))")
    assert any("button-name" in fault for fault in faults_of(page))
