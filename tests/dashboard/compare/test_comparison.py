import pytest

from dashboard.compare.comparison import Pair, comparison_of, comparisons_of, streamed_changes
from dashboard.scans import derived
from dashboard.scans.models import Derived, Scan
from dashboard.scans.snapshot import ScanIsGone
from detector import engine
from detector.compare import compare
from detector.sources import open_source
from tests.support.faulty_shop import BASE, FAULTY_SHOP, HEIR


def java(name, **bodies):
    tests = "".join(f"@Test public void {test}() {{ {body} }}\n" for test, body in bodies.items())
    return {f"src/test/java/{name}.java": f"import org.junit.Test;\npublic class {name} {{\n{tests}}}\n"}


def kinds(changes):
    return [(change.kind, change.test.path, change.test.name) for change in changes]


BODY = 'assertEquals(3, cart.add("pear", 3).size());'
NAMES = dict.fromkeys(("roundsHalfCentsUp", "keepsOrderOfItems", "refusesEmptyBasket"), "")
OLD = java("CartTest", stays="", addsPears=BODY, **NAMES) | java("TaxTest", other="")
NEW = java("CartTest", stays="") | java("TaxTest", other="", addsPears=BODY, **NAMES)
# It does not change, but it has the same body and names, so they no longer tell where a test went.
RIVAL = java("RivalTest", adds_pears=BODY, rounds_half_cents_up="")


def test_leaving_out_unchanged_files_changes_no_result(team, make_scan, tmp_path):
    def tests_of(files, folder):
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        with open_source(folder, engine.is_wanted) as source:
            return engine.scan(source).report.tests

    pairs, expected = [], []
    for name, unchanged in (("alone", java("IdleTest", unrelated="")), ("rivalled", RIVAL)):
        repository, sides = team.repositories.create(name=name), (OLD | unchanged, NEW | unchanged)
        pairs.append(Pair(*(make_scan(repository, files) for files in sides), 0))
        expected.append(kinds(compare(*(tests_of(files, tmp_path / f"{name}{at}") for at, files in enumerate(sides)))))

    assert [kinds(each.changes) for each in comparisons_of(pairs)] == expected
    assert [kinds(streamed_changes(old, new)) for old, new, _ in pairs] == expected
    assert [{kind for kind, *_ in each} for each in expected] == [{"moved"}, {"removed", "added"}]


def test_another_process_does_not_compare_again(repository, make_scan, django_assert_num_queries):
    old, new = make_scan(repository, OLD), make_scan(repository, NEW)
    first = comparison_of(old, new, 0)
    derived.forget_all()
    with django_assert_num_queries(1):
        assert comparison_of(old, new, 0) == first
    assert (first.tests_before, first.tests_after, len(first.changes)) == (6, 6, 4)


def test_a_scan_equals_itself(repository, make_scan):
    scan = make_scan(repository, OLD)
    found = comparison_of(scan, scan, 0)
    assert (found.tests_before, found.tests_after, found.changes) == (6, 6, [])


def test_a_file_that_both_scans_share_can_differ_by_a_dismissal(repository, make_scan):
    files = {path: FAULTY_SHOP[path] for path in (BASE, HEIR)}
    old = make_scan(repository, files)
    finding = old.blames.get().finding
    config = f'[[dismiss]]\nrule = "{finding.rule}"\npath = "{finding.info.path}"\nreason = "Our runner finds it"\n'
    new = make_scan(repository, files | {"testcensus.toml": config})

    assert new.blames.get().test == old.blames.get().test
    assert kinds(streamed_changes(old, new)) == [("revived", HEIR, "stores")]


def test_a_download_stores_nothing_and_takes_no_deleted_scan_for_an_empty_one(repository, make_scan):
    old, new = make_scan(repository, OLD), make_scan(repository, NEW)
    Derived.objects.all().delete()
    assert len(list(streamed_changes(old, new))) == 4
    assert not Derived.objects.exists()

    Scan.objects.filter(pk=old.pk).delete()
    with pytest.raises(ScanIsGone):
        list(streamed_changes(old, new))
