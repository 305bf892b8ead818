"""What the points count, under curation too."""

from collections import Counter

from dashboard.curation.dismissing import dismiss
from dashboard.curation.models import Override
from dashboard.history.models import Point
from dashboard.history.series import series_for, trends_for
from dashboard.history.skips import skipped_since
from dashboard.reports.counts import take_census
from dashboard.scans.models import Finding, Scan
from dashboard.scans.sample import sample_files
from tests.support.faulty_shop import FAULTY_SHOP
from tests.support.git_repos import commit
from tests.support.history import cart_with, fill_history, scan_git, totals
from tests.support.scans import CART_TEST


def as_on_overview(scan):
    census = take_census(Scan.objects.get(pk=scan.pk))
    return {
        module: (
            +Counter(counts.tests_by_framework),
            *(counts.tests_by_status[each] for each in ("skipped", "unreachable")),
        )
        for module, counts in [(None, census.whole), *census.modules.items()]
    }


def as_in_history(repository, modules, index):
    readings = {module: series_for(repository, module=module)[index] for module in modules}
    return {module: (each.tests, each.skipped, each.unreachable) for module, each in readings.items()}


def override(repository, pattern, **effect):
    return Override.objects.create(repository=repository, pattern=pattern, reason="Because", **effect)


def test_a_measured_point_and_a_scans_point_agree_with_the_overview_under_any_curation(repository, origin, url, admin):
    commit(origin, sample_files())
    commit(origin, {})
    scan = scan_git(repository, url)
    findings = Finding.objects.shown_in(scan).filter(stopped_tests__gt=0)

    def dismiss_as(status):
        repository.dismissals.all().delete()
        dismiss(repository, findings, test_status=status, reason="Known", author=admin)

    seen = []
    for curate in (
        lambda: None,
        lambda: dismiss_as("active"),
        lambda: dismiss_as("skipped"),
        lambda: override(repository, "/cart/", excluded=True),
        lambda: override(repository, "/payments/", framework="testng"),
        lambda: override(repository, "/catalog/", role="support"),
        lambda: Override.objects.filter(excluded=True).delete(),
    ):
        curate()
        expected = as_on_overview(scan)
        assert expected not in seen
        seen.append(expected)
        assert as_in_history(repository, expected, -1) == expected
        assert fill_history(repository).status == "done"
        assert not Point.objects.lagging()
        assert as_in_history(repository, expected, -2) == as_in_history(repository, expected, -1) == expected


def test_skip_path_leaves_files_out_of_every_point(repository, make_scan):
    other = {"src/test/java/OldTest.java": "import org.junit.Test; class OldTest { @Test public void a() {} }"}
    for count in (1, 2):
        make_scan(repository, cart_with(count) | other)
    assert totals(repository) == [2, 3]
    assert totals(repository, skip_path=lambda path: path == CART_TEST) == [1, 1]


def test_a_half_migrated_file_counts_under_both_its_frameworks(repository, make_scan):
    both = "public class MixedTest { @org.junit.Test public void a() {} @org.junit.jupiter.api.Test void b() {} }"
    make_scan(repository, cart_with(1) | {"src/test/java/MixedTest.java": both})
    assert series_for(repository)[0].files_by_frameworks == {
        frozenset(["junit4"]): 1,
        frozenset(["junit4", "junit5"]): 1,
    }


def test_trends_take_one_query(team, make_scan, django_assert_num_queries):
    first, second, empty = (team.repositories.create(name=name) for name in "abc")
    for repository, count in ((first, 1), (second, 5), (first, 2)):
        make_scan(repository, cart_with(count))
    with django_assert_num_queries(1):
        trends = trends_for([first.pk, second.pk, empty.pk])
    assert [[each.total for each in trend] for trend in trends.values()] == [[1, 2], [5], []]


def skipping(names, folder="shop"):
    methods = "".join(f"{'@Ignore' * (name in names)} @Test public void {name}() {{}}\n" for name in "abcd")
    return {f"src/test/java/{folder}/CartTest.java": f"import org.junit.*; public class CartTest {{ {methods} }}"}


def test_skipped_since_is_the_start_of_the_unbroken_run_and_follows_a_move(repository, make_scan):
    dates = [
        make_scan(repository, files).input_at for files in (skipping("abd"), skipping("acd"), skipping("abc", "moved"))
    ]
    since = {name: (each.date, each.is_lower_bound) for (_, _, name), each in skipped_since(repository)}
    assert since == {"a": (dates[0], True), "b": (dates[2], False), "c": (dates[1], False)}
    assert ("src/test/java/moved/CartTest.java", "CartTest", "a") in dict(skipped_since(repository))


def test_without_points_nothing_is_skipped_since(repository):
    assert list(skipped_since(repository)) == []


def test_each_point_is_under_its_own_config_and_the_admin(repository, origin, url, admin):
    settings = 'exclude = ["/web/"]\n[[dismiss]]\nrule = "inner-class"\npath = "**"\nreason = "Known"'
    commit(origin, FAULTY_SHOP | {"testcensus.toml": "[broken"})
    commit(origin, {"testcensus.toml": settings})
    commit(origin, {})
    scan = scan_git(repository, url)
    assert fill_history(repository).status == "done"
    assert [(each.total, each.unreachable) for each in series_for(repository)[-3:]] == [(10, 4), (9, 1), (9, 1)]

    override(repository, "/web/", role="test")
    dismiss(repository, Finding.objects.shown_in(scan), test_status="skipped", reason="Off", author=admin)
    fill_history(repository)
    expected = as_on_overview(scan)
    assert (expected[None][0].total(), expected[None][1]) == (10, 4)
    assert as_in_history(repository, expected, -2) == as_in_history(repository, expected, -1) == expected


def test_a_test_is_not_dated_by_its_namesake_in_another_folder(repository, make_scan):
    both = skipping("a", "one") | skipping("a", "other")
    dates = [make_scan(repository, files).input_at for files in (skipping("a", "one") | skipping("", "other"), both)]
    assert {path.split("/")[3]: since.date for (path, _, _), since in skipped_since(repository)} == {
        "one": dates[0],
        "other": dates[1],
    }
