import html
import re

import pytest
from auditlog.models import LogEntry
from django.urls import reverse

from dashboard.curation.admin import overrides
from dashboard.curation.links import override_form_url
from dashboard.curation.matches import matching_paths
from dashboard.curation.models import Override
from dashboard.curation.patterns import compile_glob
from dashboard.scans.models import TestInfo
from tests.dashboard.curation.shop import CART, FILES, MAIN, OLD, counted_tests, errors, notices, shown


def file_page(repository, path, **query):
    return f"/repositories/{repository.pk}/file/?" + "".join(f"{k}={v}&" for k, v in query.items()) + f"path={path}"


def test_saving_says_how_many_files_match_and_records_who_did_it(scan, add_override, admin):
    assert "Matches 2 files" in notices(add_override("src/test/", excluded="on"))
    entry = LogEntry.objects.get_for_object(Override.objects.get(author=admin)).get()
    assert (entry.actor, entry.changes_dict["reason"][1]) == (admin, "Agreed in review")


def test_a_pattern_that_matches_nothing_is_saved_with_a_warning(scan, add_override):
    assert "Matches no file" in notices(add_override("Legacy/", excluded="on"))
    assert (Override.objects.count(), counted_tests(scan)) == (1, {"junit4": 3})


def test_saving_a_glob_says_where_a_single_files_override_goes_first(scan, add_override):
    add_override(CART, role="test", follow=True)
    assert "goes first for 1 of them" in notices(add_override("src/test/", excluded="on"))


@pytest.mark.parametrize("typed", [f" {CART} ", f"./{CART}", f"/{CART}", CART.replace("/", "\\")])
def test_a_path_is_understood_however_it_was_typed(scan, add_override, typed):
    add_override(typed, role="support")
    assert Override.objects.values_list("pattern", "is_exact").get() == (CART, True)


@pytest.mark.parametrize(
    ("pattern", "fields", "field", "advice"),
    [
        (CART, {"role": "support", "reason": " "}, "reason", "Say why"),
        (CART, {}, "role", "Choose a role"),
        (CART, {"role": "test", "excluded": "on"}, "excluded", "no role or framework"),
        ("[abc", {"role": "test"}, "pattern", "not a valid glob"),
        ("  ", {"role": "test"}, "pattern", "Give a file's path"),
        ("a\0", {"role": "test"}, "pattern", "Null characters"),
        (CART, {"role": "test", "repository": ""}, "repository", "required"),
    ],
)
def test_a_bad_form_names_the_field_and_saves_nothing(scan, add_override, pattern, fields, field, advice):
    assert advice in errors(add_override(pattern, **fields))[field][0]
    assert not Override.objects.exists()


def test_a_pattern_cannot_be_doubled_by_adding_or_by_editing(scan, add_override, browser):
    add_override(CART, role="support")
    add_override(OLD, role="support")
    edit = reverse("admin:curation_override_change", args=[Override.objects.get(pattern=OLD).pk])
    edited = browser.post(edit, {"pattern": CART, "role": "test", "reason": "Why"})
    for response in (add_override(f"./{CART}", role="test"), edited):
        assert "already has an override" in errors(response)["__all__"][0]


def test_the_link_from_a_file_fills_in_the_form_and_leads_back(repository, scan, browser):
    url = override_form_url(TestInfo.objects.get(path=CART))
    assert browser.get(url).context["adminform"].form.initial.items() >= {
        ("repository", repository.pk),
        ("pattern", CART),
    }
    saved = browser.post(url, {"repository": repository.pk, "pattern": CART, "role": "support", "reason": "A base"})
    assert saved.url == file_page(repository, CART)


def test_the_link_leads_back_to_the_scan_it_came_from(repository, scan, browser, make_scan):
    make_scan(repository, FILES | {MAIN: "class Cart { int changed; }"})
    url = override_form_url(TestInfo.objects.get(path=CART), scan)
    saved = browser.post(url, {"repository": repository.pk, "pattern": CART, "role": "support", "reason": "A base"})
    assert saved.url == file_page(repository, CART, scan=scan.pk)


def test_the_link_opens_an_existing_override_and_deleting_it_leads_back(repository, scan, browser, add_override):
    add_override(CART, excluded="on")
    form = browser.get(override_form_url(TestInfo.objects.get(path=CART)), follow=True)
    delete = html.unescape(re.search(r'href="([^"]+)" class="deletelink"', form.text)[1])
    assert browser.post(delete, {"post": "yes"}).url == file_page(repository, CART)
    assert shown(scan, CART) == ("test", "junit4")


@pytest.mark.parametrize("origin", ["0", "x", "9" * 30, "²"])
def test_a_stale_link_gives_an_empty_form(browser, origin):
    form = browser.get(reverse("admin:curation_override_add"), {"from_file": origin}).context["adminform"].form
    assert "pattern" not in form.initial


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("**/*Test.java", "Matches 4 files"), (f"./{CART}", CART), ("[a", "not a valid glob"), ("a\0", "Null char")],
)
def test_the_preview_tells_what_a_pattern_matches(repository, scan, browser, pattern, expected):
    url = reverse("admin:curation_override_matches")
    assert expected in browser.get(url, {"repository": repository.pk, "pattern": pattern}).text


def test_deleting_in_bulk_undoes_and_audits_each(scan, add_override, browser, admin):
    add_override(CART, excluded="on")
    add_override("legacy/", excluded="on")
    ids = list(Override.objects.values_list("pk", flat=True))
    data = {"action": "delete_selected", "_selected_action": ids, "post": "yes"}
    browser.post(reverse("admin:curation_override_changelist"), data)
    assert counted_tests(scan) == {"junit4": 3}
    assert LogEntry.objects.filter(action=LogEntry.Action.DELETE, actor=admin).count() == 2


def test_history_shows_the_old_and_the_new_value(scan, add_override, browser):
    add_override(CART, role="support")
    add_override(OLD, role="support")
    pk = Override.objects.get(pattern=CART).pk
    browser.post(reverse("admin:curation_override_change", args=[pk]), {"pattern": CART, "role": "test", "reason": "x"})
    history = browser.get(reverse("admin:curation_override_history", args=[pk]), follow=True)
    assert "role: support → test" in history.text
    assert history.context["cl"].result_count == 2


def test_the_preview_of_a_glob_stops_counting(browser, repository, scan, monkeypatch):
    def preview(pattern):
        query = {"repository": repository.pk, "pattern": pattern}
        return browser.get(reverse("admin:curation_override_matches", query=query)).text

    monkeypatch.setattr(overrides, "MAX_PREVIEWED", 3)
    assert "Matches more than 3 files" in preview("*Test.java")
    assert "Matches 3 files" in preview("main/")


@pytest.mark.parametrize("glob", ["*", "[S]*", "*Test.java", "shop/", "/src/main/", "Cart.java", "a", "java"])
def test_a_glob_matches_each_path_once(repository, scan, glob):
    repository.refresh_from_db()
    expected = sorted(filter(compile_glob(glob).search, FILES))
    assert matching_paths(Override(repository=repository, pattern=glob)) == expected
