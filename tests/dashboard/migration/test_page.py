from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from dashboard.history.models import Job
from dashboard.migration.progress import progress_for
from dashboard.migration.views import DOWNLOADS
from dashboard.repositories.models import Repository
from dashboard.scans import derived
from dashboard.scans.models import Derived
from tests.dashboard.migration import shop
from tests.dashboard.migration.shop import SHOP, java, jupiter, pom
from tests.support.downloads import rows_of
from tests.support.report_pages import text_of

PAGES = ["migration", "classes", "files", "tests"]


def table(page, name):
    return [[text_of(cell) for cell in row.select("th, td")] for row in page.select(f"#{name} tbody tr")]


def said(page, name):
    return text_of(page.select_one(f"#{name}"))


@pytest.fixture
def upload_history(repository, make_scan):
    def upload(old_by_days_ago):
        for ago, old in old_by_days_ago.items():
            files = {shop.MOVED: jupiter("PageTest", 50 - old)} | ({shop.READY: java("CartTest", old)} if old else {})
            scan = make_scan(repository, files, input_at=timezone.now() - timedelta(ago))
        Job.objects.update(status="done")
        return scan

    return upload


def test_junit_4_beside_5_is_a_goal_without_asking_and_3_counts_as_old(reader, scan):
    page = reader.open("migration")
    assert said(page, "goal") == "Assumed goal: JUnit 4 and JUnit 3 to JUnit 5"
    assert reader.answer("migration") == (
        "25% of the way to JUnit 5: of the 9 tests left, 4 can move now, 1 needs a known rewrite "
        "and 4 are blocked by PowerMock."
    )
    assert "1 test in TestNG" in said(page, "outside")


def test_a_file_is_done_when_no_test_is_old_whatever_it_imports(reader, scan):
    assert said(reader.open("migration"), "by-files") == "Done by files 16% 1 done, 5 left"
    assert reader.names("files", state="done") == reader.names("files", only="imports") == ["PageTest.java"]


@pytest.mark.parametrize("page", PAGES)
def test_without_a_goal_a_viewer_is_told_whom_to_ask(reader, repository, make_scan, page):
    make_scan(repository, {shop.READY: SHOP[shop.READY]})
    assert "Ask an admin to set a goal" in text_of(reader.open(page))
    assert reader.get(page, format="csv").status_code == 404
    assert progress_for([repository]) == {}


def test_modules_and_owners_show_their_stage_and_no_owner_is_a_row(reader, scan):
    page = reader.open("migration")
    assert [(row[0], row[1], row[3]) for row in table(page, "modules")] == [
        ("legacy Its build does not run JUnit 5 yet", "Old tests left", "5"),
        ("core", "Old tests left", "4"),
        ("web", "Only old imports left", "0"),
    ]
    owners = {row[0]: row[3] for row in table(page, "owners")}
    assert owners == {"No owner": "5", "@shop/core": "4", "@ada": "1", "@shop/web": "0"}


@pytest.mark.parametrize(
    ("libraries", "stage"), [([shop.JUNIT4, shop.JUPITER], "Only the dependency left"), ([shop.JUPITER], "Done")]
)
def test_a_module_is_done_once_the_dependency_is_gone(reader, repository, make_scan, set_goal, libraries, stage):
    make_scan(repository, {"web/pom.xml": pom(*libraries), shop.MOVED: jupiter("PageTest", 1)})
    set_goal()
    assert table(reader.open("migration"), "modules")[0][1] == stage


def test_a_blocker_leads_to_its_classes_and_a_rewrite_names_its_counterpart(reader, scan):
    page = reader.open("migration")
    held = reader.follow(page.select_one("#blockers .primary"))
    assert [text_of(name) for name in held.select("[data-row] .primary")] == ["ClockTest"]
    assert table(page, "rewrites") == [["TemporaryFolder rule", "@TempDir", "1", "1"]]


def test_classes_are_searched_filtered_sorted_and_paged(reader, scan, repository, make_scan):
    assert reader.names("classes") == ["CartTest", "MixedTest", "TaxTest", "ExportTest", "ClockTest"]
    assert reader.names("classes", q="tempdir") == reader.names("classes", owner="@ada") == ["ExportTest"]
    assert reader.names("classes", owner="none", sort="-tests") == ["ClockTest", "TaxTest"]
    assert "No class matches" in text_of(reader.open("classes", readiness="soon"))
    make_scan(repository, SHOP | {f"src/test/java/N{n}Test.java": java(f"N{n}Test", 1) for n in range(50)})
    assert len(reader.names("classes", page=2)) == 5
    assert len(rows_of(reader.get("classes", format="csv", readiness="ready"))) == 53


def test_a_pair_without_a_table_is_counted_but_never_called_ready(reader, scan, set_goal):
    set_goal(["junit5"], "testng")
    assert reader.answer("migration") == "25% of the way to TestNG, with 3 tests left in JUnit 5."
    assert [row["readiness"] for row in rows_of(reader.get("migration", format="csv", table="readiness"))] == [
        "unassessed"
    ]


def test_exempt_paths_are_listed_and_count_neither_way(reader, scan, set_goal, repository):
    set_goal(exempt=["legacy/", shop.BLOCKED, shop.MOVED])
    page = reader.open("migration")
    assert said(page, "by-tests") == "Done by tests 20% 1 done, 4 left"
    assert [row[1:] for row in table(page, "exemptions")] == [
        ["Frozen", "2", "5", "5"],
        ["Frozen", "0", "0", "0"],
        ["Frozen", "1", "2", "0"],
    ]
    assert not page.select("#blockers")
    progress = progress_for([repository])[repository.pk]
    assert (progress.percent_by_tests, progress.tests_left) == (20, 4)
    [point] = rows_of(reader.get("migration", format="csv", table="burn-down"))
    assert (point["tests_left"], point["tests_done"]) == ("4", "1")


def test_a_goal_that_covers_no_test_claims_no_percentage(reader, scan, set_goal):
    set_goal(exempt=["**"])
    page = reader.open("migration")
    assert "No test falls under this goal" in text_of(page) and "100%" not in text_of(page)


@pytest.mark.parametrize("is_curated", [False, True])
def test_every_number_leads_to_exactly_that_many_rows(reader, scan, repository, set_goal, is_curated):
    if is_curated:
        set_goal(exempt=[shop.MIXED])
        repository.overrides.create(pattern=shop.TESTNG, framework="junit4", reason="r")
        repository.overrides.create(pattern=shop.BLOCKED, framework="junit3", reason="r")
        repository.overrides.create(pattern=shop.REWRITE, excluded=True, reason="r")
        repository.overrides.create(pattern=shop.READY, role="support", reason="r")
        assert reader.names("classes", sort="class") == ["ClockTest", "LoginTest", "TaxTest"]
        assert progress_for([repository])[repository.pk].tests_left == 6
    links = {(a["href"], a["data-count"]): a for page in PAGES for a in reader.open(page).select("[data-count]")}
    assert len(links) > 30
    for (address, count), link in links.items():
        assert len(reader.follow(link).select("[data-row]")) == int(count), address


def test_a_steady_history_gives_a_pace_a_range_and_a_verdict(reader, upload_history, set_goal):
    upload_history({360: 46, 180: 28, 90: 19, 0: 10})
    set_goal(["junit4"], due=timezone.now().date() + timedelta(200))
    page = reader.open("migration")
    assert "3 fewer a month" in said(page, "pace")
    assert f"{timezone.now() + timedelta(80):%b %Y} to " in said(page, "finish")
    assert "On track" in said(page, "due")
    assert page.select("#burn-down .time-forecast") and page.select("#burn-down .time-mark")


def test_an_old_history_has_no_recent_progress(reader, upload_history):
    upload_history({500: 40, 400: 20, 300: 10})
    assert "No recent progress" in said(reader.open("migration"), "finish")


def test_no_date_is_given_for_an_earlier_scan_or_an_unfinished_history(reader, upload_history):
    earlier = upload_history({360: 46, 180: 28, 90: 19})
    upload_history({0: 10})
    assert not reader.open("migration", scan=earlier.pk).select("#finish")
    Job.objects.update(status="running", pending=[{}], planned=5)
    assert not reader.open("migration").select("#finish")


def test_a_finished_migration_still_tells_its_story(reader, upload_history, repository):
    upload_history({300: 50, 200: 20, 100: 0, 0: 0})
    page = reader.open("migration")
    assert reader.answer("migration") == "No test is left in JUnit 4, and 50 are in JUnit 5."
    assert f"By {timezone.now() - timedelta(100):%b %Y}" in said(page, "finish")
    assert "peaked at 50" in said(page, "burn-down")
    assert progress_for([repository])[repository.pk].percent_by_tests == 100


def test_every_table_downloads(reader, scan, set_goal):
    set_goal(exempt=[shop.MIXED], reason="=1+1")
    tables = {name: rows_of(reader.get("migration", format="csv", table=name)) for name in DOWNLOADS}
    assert all(tables.values())
    assert tables["exemptions"][0]["reason"] == "'=1+1"
    assert [(row["module"], row["tests_left"]) for row in tables["modules"]] == [
        ("legacy", "5"),
        ("core", "3"),
        ("web", "0"),
    ]
    assert [len(rows_of(reader.get(page, format="csv"))) for page in PAGES[1:]] == [4, 6, 12]


def test_markdown_names_the_commit_and_keeps_users_text_as_text(reader, repository, make_scan, set_goal):
    module = "a|`b` <img onerror=x>"
    make_scan(
        repository, SHOP | {f"{module}/pom.xml": pom(), f"{module}/ATest.java": java("ATest", 1)}, commit="c" * 40
    )
    set_goal(exempt=["web/"], reason="</textarea><img onerror=x>\n# @all \\| [x](y)")
    page = reader.open("migration")
    markdown = page.select_one("#markdown textarea").get_text()
    assert not page.select("[onerror]")
    assert "| `legacy` | Old tests left | 0% | 5 | 1 | 0 | 4 | 2 |" in markdown
    assert "| `` a\\|`b` <img onerror=x> `` |" in markdown
    assert "| `web/` | `</textarea><img onerror=x> # @all \\ \\| [x](y)` | 2 |" in markdown
    assert "| `@ada` |" in markdown and f"at commit `{'c' * 40}`" in markdown


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def test_the_number_of_queries_does_not_grow_with_the_repository(reader, scan, repository, make_scan, set_goal):
    goal = set_goal(exempt=[shop.MIXED])
    few = [count_queries(lambda page=page: reader.open(page)) for page in PAGES]
    copies = {
        f"copy{n}/{path}": text.replace("package shop", f"package shop{n}")
        for n in range(6)
        for path, text in SHOP.items()
    }
    make_scan(repository, SHOP | copies)
    goal.exemptions.create(pattern="copy1/", reason="Frozen")
    assert [count_queries(lambda page=page: reader.open(page)) for page in PAGES] == few


def test_progress_takes_as_many_queries_for_many_repositories_as_for_two(scan, team, make_scan, set_goal):
    set_goal(exempt=["web/"])
    make_scan(team.repositories.create(name="second"), SHOP)
    few = count_queries(lambda: progress_for(Repository.objects.all()))
    for name in "abc":
        make_scan(team.repositories.create(name=name), SHOP)
    Derived.objects.all().delete()
    derived.forget_all()
    assert count_queries(lambda: progress_for(Repository.objects.all())) == few
    assert sorted(each.percent_by_tests for each in progress_for(Repository.objects.all()).values()) == [10] + [25] * 4


def test_a_long_table_opens_in_pages(reader, repository, make_scan):
    files = {shop.MOVED: jupiter("PageTest", 1)}
    for number in range(52):
        files |= {f"m{number:02}/pom.xml": "<project/>", f"m{number:02}/src/test/java/T.java": java("CartTest", 1)}
    make_scan(repository, files)
    closed = reader.open("migration", sort="name")
    assert len(table(closed, "modules")) == 15 and "Show all 53 modules" in said(closed, "modules")
    first, second = (reader.open("migration", sort="name", all="modules", page=number) for number in (1, 2))
    assert first.select_one("#modules #next-page")["href"].endswith("page=2#modules")
    assert len(table(first, "modules")) == 50 and "51–53 of 53" in said(second, "modules")  # noqa: RUF001
    assert len({row[0] for page in (first, second) for row in table(page, "modules")}) == 53
