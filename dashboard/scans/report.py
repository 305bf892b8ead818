"""A done scan as the JSON of `testcensus scan`, from its rows and under curation, a piece at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import chain
from typing import Any, TypeVar

import msgspec
from django.db import connection, models
from django.db.models.functions import Collate

from dashboard.scans.batches import batches
from dashboard.scans.child import rows
from dashboard.scans.models import Dismissal, Finding, Scan, Signal, Test, TestInfo
from dashboard.scans.snapshot import require_stored, snapshot
from detector import report
from detector.config import FILE_NAME, applying
from detector.report import ClassUses, FileRow, Location, ModuleRow, Report, Skipped, Stop, TestRow, Trait

ROWS_IN_A_PIECE = 900
EXCLUDED_REASON = report.EXCLUDED_BY + "an override"

Item = TypeVar("Item")
FileWithRows = tuple[Any, list[Any]]


def report_json(scan: Scan) -> Iterator[bytes]:
    """With no curation, the very bytes that the command prints. Curation or pruning meanwhile changes nothing."""
    with snapshot():
        require_stored(scan)
        yield from _json(scan)


def _json(scan: Scan) -> Iterator[bytes]:
    lists: dict[str, Callable[[Scan], Iterable[msgspec.Struct]]] = {
        "files": _files,
        "tests": _tests,
        "findings": _findings,
        "skipped": _skipped,
        "modules": _modules,
        "unread_languages": lambda scan: scan.unread_languages,
        "dismissed": _dismissed,
    }
    yield b'{"schema":%d' % report.SCHEMA
    for name in Report.__struct_fields__[1:]:
        yield b',"%s":[' % name.encode()
        for number, piece in enumerate(_pieces(lists[name](scan))):
            yield (b"," if number else b"") + msgspec.json.encode(piece)[1:-1]
        yield b"]"
    yield b"}\n"


def _files(scan: Scan) -> Iterator[FileRow]:
    pieces = _files_in_pieces(TestInfo.objects.counted_in(scan))
    for info, signals in chain.from_iterable(_with_rows(piece, Signal, ("text", "line")) for piece in pieces):
        file = _verbatim(info).file if info.verbatim else _file_row(info, signals)
        if info.curated_role:
            file.role, file.is_test = info.curated_role, info.curated_role != "production"
        file.framework = info.curated_framework or file.framework
        yield file


def _file_row(info: Any, signals: list[Any]) -> FileRow:
    return FileRow(
        path=info.path,
        language=info.language,
        module=info.module,
        class_name=info.class_name,
        is_test=info.is_test,
        role=info.role,
        framework=info.framework or None,
        signals=[signal.text for signal in signals],
        signal_lines=[signal.line for signal in signals],
        traits=[Trait(**trait) for trait in info.traits],
        imported_frameworks=info.imported_frameworks.split(),
        owners=info.owners,
        class_uses=msgspec.convert(info.class_uses, list[ClassUses]),
    )


def _tests(scan: Scan) -> Iterator[TestRow]:
    infos = TestInfo.objects.keeping_their_tests(scan).filter(test_count__gt=0)
    for piece in _files_in_pieces(infos, weigh=lambda info: info.test_count):
        files = _with_rows(piece, Test, ("id", *rows.TEST_COLUMNS))
        dismissed = _dismissals_of_tests(scan, files)
        for info, stored in files:
            tests = _verbatim(info).tests if info.verbatim else (_test_row(info.path, each) for each in stored)
            for row, test in zip(stored, tests, strict=True):
                test.framework = info.curated_framework or test.framework
                if row.id in dismissed:
                    test.status, reason = dismissed[row.id]
                    stop, test.stopped_by = test.stopped_by, None
                    test.reason = stop.reason if stop and stop.status == test.status else reason
                yield test


def _dismissals_of_tests(scan: Scan, files: list[FileWithRows]) -> dict[int, tuple[report.Status, str]]:
    """The status and the reason of each test whose finding is dismissed."""
    if not (ids := [info.id for info, stored in files if any(row.status == "unreachable" for row in stored)]):
        return {}
    tests: Any = Test.objects.counted_in(scan).filter(info__in=ids, status="unreachable").with_findings(scan)
    verdicts = tests.values_list("pk", "shown_status", "dismissal_reason")
    return {pk: (status, reason) for pk, status, reason in verdicts if reason is not None}


def _test_row(path: str, test: Any) -> TestRow:
    return TestRow(
        path=path,
        suite=tuple(test.suite.split(rows.SUITE_SEPARATOR)) if test.suite else (),
        name=test.name,
        framework=test.framework,
        status=test.status,
        parameterized=test.parameterized,
        declared_at=Location(test.declared_path or path, test.line),
        inherited=test.inherited,
        reason=test.reason,
        display_name=test.display_name,
        tags=test.tags,
        traits=test.traits,
        fingerprint=test.fingerprint,
        stopped_by=test.stopped_by and Stop(**test.stopped_by),
    )


def _findings(scan: Scan) -> Iterator[report.Finding]:
    return (finding for _, finding in _as_reported(scan, Finding.objects.counted_in(scan)))


def _dismissed(scan: Scan) -> Iterator[report.Dismissed]:
    findings = Finding.objects.shown_in(scan).filter(models.Q(dismissal_id__isnull=False))
    for piece in _pieces(_as_reported(scan, findings)):
        paths = {finding.path for _, finding in piece}
        of_admin = Dismissal.objects.filter(repository=scan.repository_id, path__in=paths)
        verdicts = {(one.rule, one.path, one.subject): (one.test_status, one.reason, one.by) for one in of_admin}
        for row, finding in piece:
            verdict: Any = verdicts.get((finding.rule, finding.path, row.subject))
            yield report.Dismissed(finding, *verdict or (row.config_status, row.config_reason, FILE_NAME))


def _as_reported(scan: Scan, chosen: models.QuerySet[Finding]) -> Iterator[tuple[Any, report.Finding]]:
    """Each finding's row, and the finding with the tests that curation leaves it."""
    has_one = models.Exists(Finding.objects.filter(info=models.OuterRef("pk")))
    counted = chosen.values_list("pk", models.F("stopped_tests") + models.F("other_tests"))
    for piece in _files_in_pieces(TestInfo.objects.linked_to(scan).filter(has_one)):
        affected = dict(counted.filter(info__in=[info.id for info in piece]))
        for info, stored in _with_rows(piece, Finding, ("id", *rows.FINDING_COLUMNS, *rows.DISMISSAL_COLUMNS)):
            findings = _verbatim(info).findings if info.verbatim else (_finding(info.path, each) for each in stored)
            for row, finding in zip(stored, findings, strict=True):
                if row.id in affected:
                    finding.affected_tests = min(finding.affected_tests, affected[row.id])
                    yield row, finding


def _finding(path: str, row: Any) -> report.Finding:
    return report.Finding(path=path, **{name: getattr(row, name) for name in rows.FINDING_COLUMNS})


def _skipped(scan: Scan) -> Iterator[Skipped]:
    passed_over = scan.skipped_files.order_by("pk").values_list("path", "reason").iterator()
    excluded = _by_path(TestInfo.objects.in_scan(scan).filter(excluded=True))
    left_out = (
        (path, applying.EXCLUDED_REASON if by_config else EXCLUDED_REASON)
        for path, by_config in excluded.values_list("path", "excluded_by_config").iterator()
    )
    for path, reason in merge(passed_over, left_out, key=lambda row: row[0]):
        yield Skipped(path, reason)


def _modules(scan: Scan) -> Iterator[ModuleRow]:
    for module in scan.modules.order_by("pk").iterator():
        yield ModuleRow(
            path=module.path,
            build_file=module.build_file or None,
            build_tool=module.build_tool or None,
            engines=module.engines,
            unknown=module.unknown,
            versions=module.versions,
        )


def _files_in_pieces(
    infos: models.QuerySet[TestInfo], weigh: Callable[[Any], int] = lambda info: 1
) -> Iterator[list[Any]]:
    """As named tuples, which are far cheaper than models."""
    fields = ("id", "curated_role", "curated_framework", *rows.FILE_COLUMNS)
    return _pieces(_by_path(infos).values_list(*fields, named=True).iterator(ROWS_IN_A_PIECE), weigh)


def _with_rows(infos: list[Any], model: type[Signal | Test | Finding], columns: tuple[str, ...]) -> list[FileWithRows]:
    """Each file with its rows of `model`, in the order written."""
    stored = model.objects.filter(info__in=[info.id for info in infos]).order_by("pk")
    by_file = defaultdict(list)
    for row in stored.values_list("info_id", *columns, named=True):
        by_file[row.info_id].append(row)
    return [(info, by_file[info.id]) for info in infos]


def _by_path(infos: models.QuerySet[TestInfo]) -> models.QuerySet[TestInfo]:
    """By code point, as Python sorts, whatever the database's locale."""
    return infos.order_by(Collate("path", "C" if connection.vendor == "postgresql" else "BINARY"))


def _verbatim(info: Any) -> rows.FileResult:
    return rows.read_result(msgspec.json.decode(info.verbatim))


def _pieces(items: Iterable[Item], weigh: Callable[[Item], int] = lambda item: 1) -> Iterator[list[Item]]:
    """`weigh` gives the rows that an item brings with it."""
    return batches(items, weigh, ROWS_IN_A_PIECE)
