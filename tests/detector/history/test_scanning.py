import gc

import pytest

from detector.engine import is_wanted, scan_with
from detector.errors import InputError
from detector.history import scan_commits
from detector.options import Conventions
from detector.reading import pool, store
from detector.report import UnreadLanguage
from detector.sources import Limits, open_source
from tests.support.git_repos import commit, git

BASE, CART, TILL = (f"shop/src/test/java/{name}.java" for name in ("Base", "CartTest", "TillTest"))
OLD_BASE = "import org.junit.Test; public abstract class Base { @Test public void a() {} }"
NEW_BASE = "import org.junit.jupiter.api.*; abstract class Base { @Test void a() {} @Disabled @Test void b() {} }"
POM = "<project><artifactId>shop</artifactId><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>{}"
POM += "</plugin></plugins></build></project>"
# Most steps change the tests of a file that they do not touch.
STEPS = [
    {"README.md": "Shop"},
    {BASE: OLD_BASE, CART: "public class CartTest extends Base {}"},
    {TILL: "public class TillTest extends Base { @Check public void c() {} }"},
    {"shop/pom.xml": POM.format("<configuration><excludes><exclude>**/Till*</exclude></excludes></configuration>")},
    {"shop/pom.xml": None, BASE: NEW_BASE},
    {BASE: None},
    {BASE: OLD_BASE},
    {BASE: None, CART: None, TILL: None},
]


@pytest.fixture
def shop(tmp_path):
    git(tmp_path, "init", "--quiet", "shop")
    return tmp_path / "shop", [commit(tmp_path / "shop", step) for step in STEPS]


@pytest.fixture(params=[1, 2, 3])
def cores(request, monkeypatch):
    monkeypatch.setattr(pool, "_usable_cores", lambda: request.param)


def essence(report):
    modules = {file.path: file.module for file in report.files if file.role == "test"}
    return report.tests, report.findings, report.modules, report.skipped, modules


def count(report):
    return len(report.tests)


def full_scan(path, commit_id):
    with open_source(path, is_wanted, revision=commit_id) as source:
        return scan_with(store.FactsStore(), source).report


def test_every_point_equals_a_full_scan_with_a_cold_or_a_warm_cache(shop, cores, tmp_path):
    path, ids = shop
    reports = [full_scan(path, commit_id) for commit_id in ids]
    assert list(map(count, reports)) == [0, 1, 2, 2, 4, 0, 2, 0]
    assert [test.status for test in reports[3].tests][1] == "unreachable"
    expected = sorted(zip(ids, map(essence, reports), strict=True))
    for cache in (None, tmp_path / "cache", tmp_path / "cache"):
        assert sorted(scan_commits(path, ids, essence, cache=cache)) == expected
    assert gc.isenabled()


def test_a_file_is_parsed_once_while_it_stays_and_is_then_forgotten(shop, monkeypatch):
    path, ids = shop
    parsed = []
    monkeypatch.setattr(pool, "_usable_cores", lambda: 1)
    monkeypatch.setattr(store, "to_utf8", lambda content: parsed.append(content.decode()) or content)
    list(scan_commits(path, ids, count))
    # The old base class stands in four commits, in two stretches.
    assert parsed.count(OLD_BASE) == 2


def test_conventions_apply_to_every_point(shop):
    path, ids = shop
    found = scan_commits(path, ids[1:3], count, conventions=Conventions(annotations={"Check": "junit4"}))
    assert dict(found) == {ids[1]: 1, ids[2]: 3}


def test_a_commit_over_the_limits_fails_after_the_others_are_given(shop, cores):
    path, ids = shop
    given = []
    with pytest.raises(InputError, match=f"At commit {ids[3][:12]}"):
        given.extend(scan_commits(path, ids, count, limits=Limits(file_count=4)))
    assert dict(given).keys() == set(ids) - {ids[3]}


def test_a_missing_file_is_an_error_and_no_drop_in_tests(shop):
    path, ids = shop
    blob = git(path, "rev-parse", f"{ids[4]}:{BASE}")
    (path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with pytest.raises(InputError, match="partial clone, or damaged"):
        list(scan_commits(path, ids, count))


def test_a_point_spends_no_time_on_the_frameworks_that_are_not_counted(tmp_path):
    git(tmp_path, "init", "--quiet")
    head = commit(tmp_path, {"test/cart.js": "import test from 'ava'; test('adds', t => t.pass())"})
    assert full_scan(tmp_path, head).unread_languages == [UnreadLanguage("JavaScript (AVA)", 1)]
    assert dict(scan_commits(tmp_path, [head], lambda report: report.unread_languages)) == {head: []}
