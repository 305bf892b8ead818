"""Two done scans compared under curation. Each result is stored."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from dashboard.scans import derived
from dashboard.scans.models import Scan, Test
from detector.compare import Change, Phrase, compare, phrases
from detector.compare.names import words_of_test
from detector.report import Location, Stop, TestRow


class Comparison(msgspec.Struct, frozen=True):
    changes: list[Change]
    phrases: list[Phrase]
    tests_before: int
    tests_after: int


class Pair(NamedTuple):
    old: Scan
    new: Scan
    # Their repository's.
    curation_version: int

    @property
    def key(self) -> derived.Key:
        inputs = (self.old.finished_at, self.new.finished_at, self.curation_version)
        return derived.key_of(self.new.repository_id, f"compared-with:{self.old.pk}", *inputs, scan_id=self.new.pk)


# A test as the query gives it. The first four are read before it becomes a TestRow.
_Stored = tuple[Any, ...]
_PATH, _NAME, _FINGERPRINT = 1, 2, 3
_FIELDS = (
    *("pk", "info__path", "name", "fingerprint", "suite", "shown_framework", "shown_status", "parameterized"),
    *("declared_path", "line", "inherited", "status", "reason", Cast("stopped_by", TextField())),
)


def comparison_of(old: Scan, new: Scan, curation_version: int) -> Comparison:
    key = (pair := Pair(old, new, curation_version)).key
    return derived.stored(key, Comparison, lambda: dict(_compared({key: pair}))[key])


def comparisons_of(pairs: Sequence[Pair]) -> list[Comparison]:
    """Of one pair for each repository, in a fixed number of queries."""
    by_key = {pair.key: pair for pair in pairs}
    found = derived.stored_many(list(by_key), Comparison, lambda keys: dict(_compared({k: by_key[k] for k in keys})))
    return [found[key] for key in by_key]


def _compared(pairs: Mapping[derived.Key, Pair]) -> Iterator[tuple[derived.Key, Comparison]]:
    """One repository's tests are in memory at a time."""
    waiting = {key.repository_id: key for key in pairs}
    tests: Any = Test.objects.counted_in_each([scan.pk for pair in pairs.values() for scan in (pair.old, pair.new)])
    if len(pairs) > 1:
        tests = tests.order_by("info__repository")
    rows = tests.values_list("info__repository", "scan_id", *_FIELDS).iterator()
    for repository_id, of_repository in groupby(rows, itemgetter(0)):
        by_scan: defaultdict[int, set[_Stored]] = defaultdict(set)
        shared: dict[_Stored, _Stored] = {}  # Most tests are in both scans, and are kept once.
        for row in of_repository:
            by_scan[row[1]].add(shared.setdefault(test := row[2:], test))
        key = waiting.pop(repository_id)
        yield key, _comparison(by_scan[pairs[key].old.pk], by_scan[pairs[key].new.pk])
    yield from ((key, _comparison(set(), set())) for key in waiting.values())


def _comparison(old: set[_Stored], new: set[_Stored]) -> Comparison:
    """A test of an unchanged file matters only as a rival, by its body or name, of one that may have moved."""
    paths = {test[_PATH] for test in old ^ new}
    both = old | new
    bodies = {test[_FINGERPRINT] for test in both if test[_PATH] in paths} - {""}
    words = {words_of_test(test[_NAME]) for test in both if test[_PATH] in paths}
    names = {name for name in {test[_NAME] for test in both} if words and words_of_test(name) in words}
    rows = {
        test: _row(test)
        for test in both
        if test[_PATH] in paths or test[_NAME] in names or test[_FINGERPRINT] in bodies
    }
    changes = compare(*([row for test, row in rows.items() if test in side] for side in (old, new)))
    return Comparison(changes, phrases(changes), len(old), len(new))


def _row(test: _Stored) -> TestRow:
    _, path, name, fingerprint, suite, framework, status, parameterized, declared_path, line = test[:10]
    inherited, detected_status, reason, stored_stop = test[10:]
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
