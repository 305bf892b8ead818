import json
import random
import subprocess
import sys

import msgspec
import pytest

from dashboard.scans import report as stored_report
from dashboard.scans import sample, submission
from dashboard.scans.child import rows
from dashboard.scans.models import Finding, SourceText, Test, TestInfo
from detector import engine, report
from detector.report import FileRow, Location, ModuleRow, Report, Skipped, TestRow, Trait
from tests.support.git_repos import write_files
from tests.support.scans import CART, CART_TEST, SHOP, report_bytes, work_on


def a_file(path=CART_TEST):
    traits = [Trait("@RunWith", "Enclosed", 2)]
    return FileRow(path, "java", ".", "C", True, "test", "junit4", ["a", "b"], [3, None], traits, ["junit4", "junit5"])


def a_test(path=CART_TEST, **fields):
    usual = {"suite": ("C", "Inner"), "name": "n", "framework": "junit4", "status": "skipped", "parameterized": True}
    usual |= {"declared_at": Location("Base.java", 7), "inherited": True, "reason": "r", "display_name": "d"}
    usual |= {"stopped_by": report.Stop("Base.java", 3, "Base", "skipped", "slow")}
    return TestRow(path=path, **usual | {"tags": ("t",), "traits": ("@Nested",), "fingerprint": "f"} | fields)


def a_finding(path):
    return report.Finding("no-engine", path, 3, "message", "fix", "subject", 2)


@pytest.fixture
def store(repository, make_scan, monkeypatch):
    """Stores a report that today's engine need not be able to give. Returns the scan and the command's bytes."""

    def store(**lists):
        given = Report(**{"files": [a_file()], "tests": [], "findings": [], "skipped": [], "modules": []} | lists)
        given.sort()
        monkeypatch.setattr(engine, "scan", lambda *_, **__: engine.ScanResult(given, {}, 0))
        return make_scan(repository, SHOP), given

    return store


def is_exact(scan, given):
    return report_bytes(scan) == given.to_json() + b"\n"


def test_the_report_is_the_commands_output_byte_for_byte(uploader, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_report, "ROWS_IN_A_PIECE", 3)
    scan = work_on(submission.submit_sample(uploader))
    command = [sys.executable, "-c", "from dashboard.cli import main; main()", "scan", "--format", "json"]
    assert report_bytes(scan) == subprocess.check_output([*command, write_files(tmp_path, sample.sample_files())])


def test_every_field_comes_back(store):
    module = ModuleRow(".", "pom.xml", "maven", ["junit5"], "why", {"testng": "7", "junit4": "", "z": "1"})
    scan, given = store(
        tests=[a_test(), a_test(), a_test(suite=())],
        findings=[a_finding(CART_TEST)],
        skipped=[Skipped("gen/", "build output")],
        modules=[module, ModuleRow("a"), ModuleRow("b", engines=[])],
    )
    assert is_exact(scan, given)
    assert TestInfo.objects.get().verbatim is None
    # A field that is added to the report needs a column, and a value above.
    for row in (a_file(), a_test(), a_finding(""), module):
        assert all(getattr(row, field.name) != field.default for field in msgspec.structs.fields(row))


def test_paths_sort_by_code_point(store):
    paths = ["a/b", "a.b", "a-b", "B", "b", "é", "z", "\uffee", "😀", "a b"]
    assert is_exact(*store(files=[a_file(path) for path in paths], tests=[a_test(path) for path in paths]))


@pytest.mark.parametrize("suite", [("a\0b",), ("a\x1fb", "c"), ("",), ("", ""), (r"\u0000",)])
def test_text_that_fits_no_column_comes_back_exactly(store, suite):
    assert is_exact(*store(tests=[a_test(suite=suite, name=suite[0], tags=suite)]))


def test_pages_get_a_visible_stand_in_for_a_nul(store):
    store(tests=[a_test(suite=("a\x1fb",), name="a\0b")], skipped=[Skipped("a\0\udcff", "link")])
    test = Test.objects.get()
    assert (test.suite_names, test.name) == (["a␟b"], "a␀b")


def test_a_lone_surrogate_becomes_the_replacement_character(store):
    scan, _ = store(files=[a_file("\udcff"), a_file("\udcfe"), a_file()], tests=[a_test(name="a\ud800")])
    assert json.loads(report_bytes(scan))["tests"][0]["name"] == Test.objects.get().name == "a\ufffd"


def test_a_path_too_long_for_an_index_is_stored(store):
    path = random.Random(1).randbytes(4000).hex()
    assert is_exact(*store(files=[a_file(path)], tests=[a_test(path)]))


def test_findings_are_kept_on_production_and_build_files(store):
    production = msgspec.structs.replace(a_file(CART), role="production")
    scan, given = store(files=[production], findings=[a_finding(path) for path in (CART, "pom.xml", "no\0where")])
    assert is_exact(scan, given)
    assert [info.path for info in TestInfo.objects.in_scan(scan)] == [CART]
    build_file = Finding.objects.counted_in(scan).get(info__path="pom.xml").info
    assert (build_file.role, SourceText.objects.get(content_id=build_file.content_id).text) == (
        rows.UNLISTED,
        "<project/>",
    )


@pytest.fixture(params=["name", "a\0name"])
def curated(store, request):
    def curated(**columns):
        skipped = [Skipped("a", "link"), Skipped("z", "link")]
        scan, _ = store(tests=[a_test(name=request.param)], findings=[a_finding(CART_TEST)], skipped=skipped)
        TestInfo.objects.update(**columns)
        return json.loads(report_bytes(scan))

    return curated


def test_a_curated_framework_shows_on_the_file_and_its_tests(curated):
    found = curated(curated_framework="testng")
    assert (found["files"][0]["framework"], found["tests"][0]["framework"]) == ("testng", "testng")


def test_a_file_made_production_keeps_its_signals_and_loses_the_rest(curated):
    found = curated(curated_role="production")
    file = found["files"][0]
    assert (file["role"], file["is_test"], file["signals"]) == ("production", False, ["a", "b"])
    assert found["tests"] == found["findings"] == []


def test_an_excluded_file_is_listed_as_passed_over(curated):
    found = curated(excluded=True)
    assert found["files"] == found["tests"] == found["findings"] == []
    assert [each["path"] for each in found["skipped"]] == ["a", CART_TEST, "z"]
