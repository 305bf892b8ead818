import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.scans import tallies
from dashboard.scans.models import Finding, TestInfo
from tests.support.faulty_shop import BASE, CART, FAULTY_SHOP, HEIR, ORPHAN, SET_UP
from tests.support.report_pages import SHOP, text_of


@pytest.fixture
def scan(repository, make_scan):
    return make_scan(repository, FAULTY_SHOP)


def test_the_answer_keeps_listed_unlisted_and_running_tests_apart(reader, scan):
    assert reader.answer("findings") == (
        "4 tests never run, nor do 2 unlisted ones; 1 finding is about tests that run, but not as written."
    )
    assert reader.answer("overview").endswith("4 never run.")
    assert "Unlisted 2" in text_of(reader.open("overview").select_one(".stats"))
    assert "4 tests never run, plus 2 unlisted" in reader.client.get(reverse("repositories:list")).text


def test_the_cause_that_stops_most_tests_comes_first_and_running_tests_last(reader, scan):
    places = ["CartTest.java:5", "CartTest.java:6", "AbstractPageTest.java:3", "StoreContract.java:4"]
    assert reader.names("findings") == [*places, "LoginTest.java:4"]
    effects = [text_of(pill) for pill in reader.open("findings").select(".group .pill")]
    assert effects == ["Never run"] * 3 + ["Run, but not as written"]


@pytest.mark.parametrize(
    ("parameters", "places"),
    [
        ({"q": "whenfull"}, ["CartTest.java:6"]),
        ({"cause": "method-shape"}, ["StoreContract.java:4"]),
        ({"module": "web"}, ["AbstractPageTest.java:3", "LoginTest.java:4"]),
        ({"effect": "runs_amiss"}, ["LoginTest.java:4"]),
        ({"state": "dismissed"}, []),
        ({"state": "odd"}, []),
        ({"finding": "9" * 40}, []),
        ({"finding": "²"}, []),
    ],
)
def test_search_and_filters_narrow_the_list(reader, scan, parameters, places):
    assert reader.names("findings", **parameters) == places


@pytest.mark.parametrize("excluded", [None, BASE, HEIR, CART])
def test_every_number_leads_to_its_rows(reader, scan, override, excluded):
    if excluded:
        override(excluded, excluded=True)
    pages = [reader.open("findings"), reader.open("overview"), reader.open("file", path=BASE)]
    links = {link["href"]: link for page in pages for link in page.select("[data-count]")}
    assert sum("finding" in address for address in links) >= 5
    for address, link in links.items():
        assert len(reader.follow(link).select("[data-row]")) == int(link["data-count"]), address


@pytest.mark.parametrize(("name", "place"), [("isHeavy", "CartTest.java:6"), ("stores", "StoreContract.java:4")])
def test_a_test_that_never_runs_leads_to_its_own_finding(reader, scan, name, place):
    link = reader.open("tests", q=name).select_one("[data-row] a[href*='finding=']")
    assert [text_of(each) for each in reader.follow(link).select("[data-row] .primary")] == [place]


def test_a_finding_outlasts_its_excluded_file_while_an_heir_needs_it(reader, scan, override):
    override(BASE, excluded=True)
    override(ORPHAN, excluded=True)
    assert reader.names("findings", effect="never_run")[2:] == ["StoreContract.java:4"]


def test_the_file_page_shows_a_finding_under_its_line(reader, scan):
    note = reader.open("file", path=CART).select_one("#L5 + .line-finding")
    assert "WhenEmpty is an inner class without @Nested" in text_of(note)
    assert "2 tests" in text_of(note)


def test_a_dismissal_outlasts_its_author_and_its_reason_stays_text(reader, scan, repository):
    finding = Finding.objects.get(subject__endswith="WhenEmpty")
    named = {"rule": finding.rule, "path": CART, "subject": finding.subject}
    repository.dismissals.create(**named, test_status="skipped", reason="<b>Examples</b> {0}")
    for page, selector in (("findings", "[data-row]"), ("file", "#L5 + .line-finding")):
        shown = text_of(reader.open(page, path=CART, state="dismissed").select_one(selector))
        assert "Dismissed <b>Examples</b> {0} An admin, just now" in shown
        assert "2 tests, now skipped" in shown


def test_a_finding_on_a_build_file_has_a_page(reader, scan):
    TestInfo.objects.filter(path=ORPHAN).update(role="unlisted")
    page = reader.follow(reader.open("findings", path=ORPHAN).select_one("[data-row] .primary"))
    assert "is no source file" in text_of(page.select_one(".answer"))
    assert page.select("#L3 + .line-finding")


def test_a_rule_that_no_longer_exists_claims_no_unlisted_tests(reader, scan):
    Finding.objects.filter(info__path__in=[SET_UP, ORPHAN]).update(rule="gone")
    tallies.recount(scan)
    assert reader.answer("findings") == "4 tests never run."
    assert text_of(reader.open("findings").select(".group")[-1]) == "gone No longer checked 2 findings"


def test_with_no_findings_the_page_names_the_builds_that_it_could_not_tell(reader, repository, make_scan):
    scan = make_scan(repository, SHOP)
    Finding.objects.all().delete()
    tallies.recount(scan)
    scan.modules.update(engines=["junit4"], version_pairs=[["junit4", "4.13.2"]])
    assert not reader.open("findings").select("#untold")
    scan.modules.filter(path="web").update(engines=None, unknown="Its parent is elsewhere.")
    page = reader.open("findings")
    assert "could not tell what the build of 1 module runs" in text_of(page.select_one(".empty"))
    assert text_of(page.select_one(".untold li")) == "Its parent is elsewhere. web"
    builds = {text_of(cell) for cell in reader.open("overview").select(".module-build")}
    assert builds == {"JUnit 4 (4.13.2)", "Cannot tell Its parent is elsewhere. Declares JUnit 4 (4.13.2)"}


def test_many_findings_are_paged_with_no_more_queries(reader, scan, repository, make_scan, admin):
    def count_queries():
        for finding in Finding.objects.filter(subject__endswith="Full"):
            repository.dismissals.get_or_create(rule=finding.rule, path=CART, subject=finding.subject, author=admin)
        reader.get("overview")
        with CaptureQueriesContext(connection) as queries:
            for page in ("findings", "overview", "tests", "file"):
                assert reader.get(page, state="all", path=CART).status_code == 200
        return len(queries)

    reader.client.force_login(admin)
    few = count_queries()
    more = "".join(f"class No{number}Full {{ @Test void works() {{}} }}\n" for number in range(60))
    make_scan(repository, FAULTY_SHOP | {CART: FAULTY_SHOP[CART].replace("@Test void totals() {}", more)})
    assert count_queries() == few
    assert len(reader.names("findings", state="all", page=2)) == 15
