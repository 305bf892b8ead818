"""What holds for every model in the admin, also for those added later."""

import re

import pytest
from django.contrib import admin as django_admin
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.accounts.models import ApiToken, Team
from dashboard.curation.admin import base, filters
from dashboard.curation.models import Convention
from dashboard.migration.models import Goal
from dashboard.scans.models import Scan, Test, TestInfo
from tests.dashboard.curation.shop import CART, FILES

MARKUP = "<img src=x>"
AUTOCOMPLETE = "/admin/autocomplete/?app_label=curation&model_name=override&field_name=repository"


@pytest.fixture
def add_team(make_scan):
    def add(name):
        team, user = Team.objects.create(name=name), User.objects.create_user(name)
        team.memberships.create(user=user)
        ApiToken.objects.issue(user, name)
        repository = team.repositories.create(name=name)
        make_scan(repository, FILES | {f"src/{name}/ATest.java": "class ATest {}"}, submitted_by=user)
        repository.overrides.create(pattern=CART, role="test", reason=name, author=user)
        repository.dismissals.create(rule="inner-class", path=CART, subject=name, reason=name, author=user)
        Convention.objects.create(repository=repository, kind="folder", name=name)
        Goal.objects.create(repository=repository, sources=["junit4"], target="junit5").exemptions.create(
            pattern=CART, reason=name
        )
        return repository

    return add


def url_of(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def every_page(browser):
    urls = ["/admin/", "/admin/curation/", url_of(Convention, "add"), "/admin/curation/override/add/"]
    for model in django_admin.site._registry:
        changelist = url_of(model, "changelist")
        row = min(browser.get(changelist).context["cl"].result_list, key=lambda row: row.pk)
        urls += [changelist, f"{changelist}?q=t", url_of(model, "change", row.pk)]
    return urls


def test_every_page_is_branded_keeps_text_as_text_and_has_no_inline_code(browser, add_team):
    add_team(MARKUP)
    for url in every_page(browser):
        page = browser.get(url)
        assert page.status_code == 200, url
        assert "TestCensus admin" in page.text and "Back to the dashboard" in page.text, url
        assert MARKUP not in page.text, url
        assert not re.search(r"<style|<script(?![^>]* src=)|<[^>]* (style|on\w+)=", page.text), url


def test_query_counts_do_not_grow_with_the_rows(browser, add_team):
    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            browser.get(url)
        return len(captured)

    add_team("first")
    urls = [url for url in every_page(browser) if "logentry/" not in url or "change" not in url] + [AUTOCOMPLETE]
    for url in urls:
        browser.get(url)  # Fills the cache of content types.
    before = {url: queries(url) for url in urls}
    for name in ("team b", "team c", "team d"):
        add_team(name)
    assert {url: queries(url) for url in urls} == before
    assert max(before.values()) <= 12


def test_staff_with_every_permission_get_no_page(browser, add_team):
    repository = add_team("Secret")
    urls = [*every_page(browser), AUTOCOMPLETE, f"/admin/curation/override/matches/?repository={repository.pk}"]
    staff = User.objects.create_user("staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    browser.force_login(staff)
    for url in urls:
        for response in (browser.get(url, follow=True), browser.post(url, follow=True)):
            assert response.status_code == 403 and "Secret" not in response.text, url


def test_a_stranger_signs_in_on_the_products_page_and_comes_back(client, db):
    last_url, _ = client.get("/admin/curation/override/", follow=True).redirect_chain[-1]
    assert last_url == f"{reverse('accounts:sign_in')}?next=/admin/curation/override/"


@pytest.mark.parametrize("model", [Scan, TestInfo, Test])
def test_what_was_detected_is_read_only(browser, scan, model):
    pk = model.objects.first().pk
    for url in (url_of(model, "add"), url_of(model, "change", pk), url_of(model, "delete", pk)):
        assert browser.post(url, {"post": "yes"}).status_code == 403


def test_a_long_list_stops_counting_and_says_so(browser, scan, monkeypatch):
    monkeypatch.setattr(base, "MAX_COUNTED", 3)
    assert "3+ files" in browser.get(url_of(TestInfo, "changelist")).text


def test_a_search_is_paged_in_the_lists_order(browser, team, other_team, monkeypatch):
    monkeypatch.setattr(base.QuickAdmin, "list_per_page", 2)
    for name in ("shop-c", "shop-a", "web", "shop-b"):
        team.repositories.create(name=name)
    other_team.repositories.create(name="shop-other")

    def names(**query):
        listed = browser.get(reverse("admin:repositories_repository_changelist"), {"team": team.pk, **query})
        return listed.context["cl"].result_count, [each.name for each in listed.context["cl"].result_list]

    assert [names(q="shop"), names(q="shop", p=2)] == [(3, ["shop-a", "shop-b"]), (3, ["shop-c"])]
    assert names(q="shop", all="", o="-1") == (3, ["shop-c", "shop-b", "shop-a"])
    assert [names(q="web"), names(q="nowhere")] == [(1, ["web"]), (0, [])]


def test_a_repository_beyond_the_offered_ones_can_still_be_filtered_by(browser, add_team, monkeypatch):
    monkeypatch.setattr(filters, "MAX_CHOICES", 1)
    *_, last = [add_team(name) for name in "abc"]
    page = browser.get(url_of(Test, "changelist"), {"repository": last.pk})
    assert {test.info.repository for test in page.context["cl"].result_list} == {last}
    assert "c / c" in page.text and "b / b" not in page.text


@pytest.mark.parametrize("query", ["repository=x", f"repository={'9' * 30}", "team=-1", "type=x", "p=99", "q=%00"])
def test_a_mangled_address_breaks_no_list(browser, scan, query):
    for model in django_admin.site._registry:
        assert browser.get(f"{url_of(model, 'changelist')}?{query}", follow=True).status_code == 200


def test_repositories_of_one_name_are_told_apart_by_team(browser, repository, other_team):
    other_team.repositories.create(name="shop")
    assert [row["text"] for row in browser.get(AUTOCOMPLETE).json()["results"]] == [
        "Checkout / shop",
        "Warehouse / shop",
    ]
