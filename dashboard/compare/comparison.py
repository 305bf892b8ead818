"""Two done scans compared under curation: stored for pages, and streamed for downloads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db.models import Count

from dashboard.compare.reading import Reading
from dashboard.scans import derived
from dashboard.scans.models import Scan, Test
from dashboard.scans.snapshot import require_stored, snapshot
from detector.compare import Change, Phrase, compare_files, phrases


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


def comparison_of(old: Scan, new: Scan, curation_version: int) -> Comparison:
    key = (pair := Pair(old, new, curation_version)).key
    return derived.stored(key, Comparison, lambda: _compared({key: pair})[key])


def comparisons_of(pairs: Sequence[Pair]) -> list[Comparison]:
    """Of one pair for each repository, in a fixed number of queries."""
    by_key = {pair.key: pair for pair in pairs}
    found = derived.stored_many(list(by_key), Comparison, lambda keys: _compared({key: by_key[key] for key in keys}))
    return [found[key] for key in by_key]


def streamed_changes(old: Scan, new: Scan) -> Iterator[Change]:
    """In constant memory, so neither from what is stored nor into it."""
    with snapshot():
        require_stored(old)
        require_stored(new)
        yield from _changes(Reading([old], [new]), old, new)


def _compared(pairs: Mapping[derived.Key, Pair]) -> dict[derived.Key, Comparison]:
    olds, news = [pair.old for pair in pairs.values()], [pair.new for pair in pairs.values()]
    tests: Any = Test.objects.counted_in_each([scan.pk for scan in olds + news])
    counts = dict(tests.values_list("scan_id").annotate(Count("pk")))
    reading = Reading(olds, news)
    found = {}
    for key in sorted(pairs, key=lambda key: key.repository_id):
        old, new, _ = pairs[key]
        changes = list(_changes(reading, old, new))
        found[key] = Comparison(changes, phrases(changes), counts.get(old.pk, 0), counts.get(new.pk, 0))
    return found


def _changes(reading: Reading, old: Scan, new: Scan) -> Iterator[Change]:
    return compare_files(reading.files(old, new), reading.bystanders(new))
