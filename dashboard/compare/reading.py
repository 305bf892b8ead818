"""Reads pairs of scans, under curation, in the form that a comparison takes. Each pair is of another repository."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, QuerySet, TextField
from django.db.models.functions import Cast

from dashboard.scans.in_step import InStep
from dashboard.scans.models import Blame, Scan, ScanFile, Test
from detector.compare import Bystander
from detector.report import Location, Stop, TestRow

_FIELDS = (
    *("suite", "name", "shown_framework", "shown_status", "parameterized", "declared_path", "line", "inherited"),
    *("fingerprint", "status", "reason", Cast("stopped_by", TextField())),
)


class Reading:
    """With two queries for any number of pairs. Ask for them in the order of their repositories' ids."""

    def __init__(self, olds: Sequence[Scan], news: Sequence[Scan]) -> None:
        new_ids = [scan.pk for scan in news]
        ids = [*(scan.pk for scan in olds), *new_ids]
        # Scans share the row of a file that did not change. Only the status of a test that a finding stops can
        # still differ, since each scan has its own blame, and so its own dismissals.
        blamed = Blame.objects.filter(scan__in=ids).values("test__info")
        changed: Any = Test.objects.counted_in_each(ids).filter(info__in=_files_in(ids, 1).union(blamed))
        same: Any = Test.objects.counted_in_each(new_ids).filter(info__in=_files_in(ids, 2).difference(blamed))
        place = ("info__repository", "info__path")
        self._changed = _by_repository(changed.order_by(*place).values_list(*place, "scan_id", *_FIELDS))
        same = same.order_by("info__repository") if len(news) > 1 else same
        self._same = _by_repository(same.values_list(*place, "name", "fingerprint", "declared_path", "line"))

    def files(self, old: Scan, new: Scan) -> Iterator[tuple[list[TestRow], list[TestRow]]]:
        """The old and the new tests of each path that may have changed."""
        for path, rows in groupby(self._changed.of(new.repository_id), itemgetter(1)):
            tests = [(row[2], _row(path, row[3:])) for row in rows]
            yield _of_scan(tests, old), _of_scan(tests, new)

    def bystanders(self, new: Scan) -> Iterator[Bystander]:
        for _, path, name, fingerprint, declared_path, line in self._same.of(new.repository_id):
            yield Bystander(name, fingerprint, declared_path or path, line)


def _files_in(scan_ids: list[int], scans: int) -> QuerySet[Any]:
    """The files that so many of the scans have."""
    links = ScanFile.objects.filter(scan__in=scan_ids).values("info").annotate(scans=Count("scan"))
    return links.filter(scans=scans).values("info")


def _by_repository(rows: QuerySet[Any]) -> InStep[tuple[Any, ...]]:
    return InStep(rows.iterator(), itemgetter(0))


def _of_scan(tests: Iterable[tuple[int, TestRow]], scan: Scan) -> list[TestRow]:
    return [test for scan_id, test in tests if scan_id == scan.pk]


def _row(path: str, stored: tuple[Any, ...]) -> TestRow:
    suite, name, framework, status, parameterized, declared_path, line, inherited = stored[:8]
    fingerprint, detected_status, reason, stored_stop = stored[8:]
    stop = Stop(**json.loads(stored_stop)) if stored_stop else None
    if status != detected_status:  # Its finding was dismissed.
        reason, stop = stop.reason if stop and stop.status == status else "", None
    return TestRow(
        path=path,
        suite=tuple(suite.split(Test.SUITE_SEPARATOR)) if suite else (),
        name=name,
        framework=framework,
        status=status,
        parameterized=parameterized,
        declared_at=Location(declared_path or path, line),
        inherited=inherited,
        reason=reason,
        fingerprint=fingerprint,
        stopped_by=stop,
    )
