import csv

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.compare.links import compare_url
from dashboard.curation.models import Override
from tests.support.scans import CART_TEST, junit4

ORDER_TEST = "src/test/java/shop/OrderTest.java"
JUPITER = (
    "package shop;\nimport org.junit.jupiter.api.*;\nclass CartTest {\n\n\n@Test void adds() {}\n@Test void z() {}}"
)


@pytest.fixture
def scans(repository, make_scan, client, viewer):
    client.force_login(viewer)
    old = make_scan(repository, {CART_TEST: junit4("CartTest", "adds"), ORDER_TEST: junit4("OrderTest", "ships")})
    return old, make_scan(repository, {CART_TEST: JUPITER})


@pytest.fixture
def get(client, repository, scans):
    return lambda url=None, **filters: BeautifulSoup(
        client.get(url or compare_url(repository, *scans, **filters)).content, "html.parser"
    )


def kinds(page):
    return [row.th.text for row in page.select("[data-row]")]


def test_the_page_opens_with_the_sentence_and_lists_losses_first(get):
    assert get().select_one(".answer").text == "1 migrated, 1 added, 1 lost (removed)."
    assert kinds(get()) == ["Removed", "Added", "Migrated"]


def test_every_number_of_the_sentence_leads_to_its_rows(get):
    assert [kinds(get(link["href"])) for link in get().select("#sentence a")] == [["Migrated"], ["Added"], ["Removed"]]


def test_search_reads_both_sides(get):
    assert kinds(get(q="ordertest SHIPS")) == ["Removed"]
    assert kinds(get(q="\0<b>", kind="nonsense", page="x")) == []


def test_each_side_leads_to_the_source_in_its_own_scan(get):
    for link, annotation in zip(
        get(kind="migrated").select("[data-row] a"), ("public void", "@Test void"), strict=True
    ):
        address, _, line = link["href"].partition("#")
        assert f"{annotation} adds" in get(address).find(id=line).text


def test_curation_shows_at_once(get, repository):
    assert "Removed" in kinds(get())
    Override.objects.create(repository=repository, pattern=ORDER_TEST, reason="Generated", excluded=True)
    assert get().select_one(".answer").text == "1 migrated, 1 added, none lost."


def test_csv_has_the_filtered_rows(client, repository, scans):
    text = client.get(compare_url(repository, *scans, kind="lost", format="csv")).getvalue().decode("utf-8-sig")
    [row] = csv.DictReader(text.splitlines())
    assert (row["kind"], row["old name"], row["new name"]) == ("removed", "ships", "")


def test_there_is_no_csv_until_both_sides_are_scanned(client, repository, scans):
    waiting = repository.scans.create(kind="archive")
    for old in (waiting, "main", ""):
        assert client.get(compare_url(repository, old, scans[1], format="csv")).status_code == 404


def test_many_changes_are_paged_in_as_many_queries_as_few(get, repository, scans, make_scan):
    large = make_scan(repository, {ORDER_TEST: junit4("OrderTest", *(f"t{number}" for number in range(70)))})
    with CaptureQueriesContext(connection) as few:
        get()
    count = len(few)
    with CaptureQueriesContext(connection) as many:
        page = get(compare_url(repository, scans[0], large, page="2"))
    assert (len(kinds(page)), len(many)) == (22, count)


@pytest.mark.parametrize("side", ["theirs", "scan:x", "scan:" + "9" * 30])
def test_a_scan_of_no_or_another_repository_is_a_404(client, repository, scans, other_team, make_scan, side):
    theirs = make_scan(other_team.repositories.create(name="other"), {CART_TEST: JUPITER})
    assert client.get(compare_url(repository, theirs if side == "theirs" else side, scans[1])).status_code == 404


def test_uploads_have_no_revisions(get, repository, scans):
    assert "has not been scanned from git" in get(compare_url(repository, "main", scans[1])).text


def test_the_scans_list_leads_to_comparisons(get, repository, scans):
    links = get(reverse("repositories:scans", args=[repository.pk])).select("tbody a[href*=compare]")
    assert [link["href"] for link in links] == [compare_url(repository, *scans)] * 2
