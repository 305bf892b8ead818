import pytest

from dashboard.scans import derived
from dashboard.scans.models import Test
from dashboard.scans.tallies import recount
from tests.support.report_pages import CART, PRODUCTION, SHOP, TESTNG, text_of


def table(page, selector):
    return [[text_of(cell) for cell in row.select("th, td")] for row in page.select(f"{selector} tbody tr")]


@pytest.mark.parametrize(
    ("paths", "sentence"),
    [
        ([TESTNG], "1 test in 1 file, in TestNG."),
        ([CART], "2 tests in 1 file, all in JUnit 4; 1 is skipped."),
        ([CART, TESTNG], "3 tests in 2 files, 67% of them in JUnit 4; 1 is skipped."),
    ],
)
def test_opens_with_one_sentence(reader, repository, make_scan, paths, sentence):
    make_scan(repository, {path: SHOP[path] for path in paths})
    assert reader.answer("overview") == sentence


def test_counts_frameworks_by_tests_and_by_files(reader, scan):
    assert table(reader.open("overview"), ".frameworks") == [
        ["JUnit 4", "3", "43%", "2", "3"],
        ["JUnit 5", "3", "43%", "1", "1"],
        ["TestNG", "1", "14%", "1", "1"],
    ]


def test_groups_frameworks_by_family_on_request(reader, scan):
    assert table(reader.open("overview", group="family"), ".frameworks") == [
        ["JUnit", "6", "86%", "3", "4"],
        ["TestNG", "1", "14%", "1", "1"],
    ]


@pytest.mark.parametrize(("sort", "order"), [("", "web core"), ("module", "core web"), ("bogus", "web core")])
def test_sorts_modules(reader, scan, sort, order):
    assert [row[0] for row in table(reader.open("overview", sort=sort), ".modules")] == order.split()


def test_a_repository_without_tests_says_what_to_do(reader, repository, make_scan):
    make_scan(repository, {PRODUCTION: SHOP[PRODUCTION]})
    assert "No tests in 1 source file" in text_of(reader.open("overview"))


def test_says_when_a_newer_scan_failed(reader, scan, repository):
    repository.scans.create(kind="archive", status="failed")
    assert "these are the last good results" in text_of(reader.open("overview"))


def test_tests_that_never_run_are_named_once_there_are_any(reader, scan):
    assert "Never run" not in text_of(reader.open("overview"))
    Test.objects.filter(name="totals").update(status="unreachable")
    recount(scan)
    derived.forget_all()
    page = reader.open("overview", sort="-unreachable")
    assert text_of(page.select_one(".answer")).endswith("1 is skipped and 1 never runs.")
    assert text_of(page.select_one(".modules [data-label='Never run']")) == "1"
