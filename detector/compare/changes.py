"""The ways in which a test can change. `Change` is a row of `testcensus diff`, field for field."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, repeat
from typing import Literal, get_args

import msgspec

from detector.compare.entries import order_of_row
from detector.compare.ledger import Bystander, numbered
from detector.compare.matching import Matching, follow, match
from detector.report import TestRow
from detector.spill import in_order

# Gravest first, which is the order of the rows.
Kind = Literal["removed", "unreachable", "skipped", "added", "revived", "unskipped", "migrated", "renamed", "moved"]
KINDS: tuple[Kind, ...] = get_args(Kind)
LOSSES: tuple[Kind, ...] = ("removed", "unreachable")
SWITCHED_OFF = ("skipped", "todo")


class Change(msgspec.Struct, gc=False):
    kind: Kind
    old: TestRow | None
    new: TestRow | None

    @property
    def test(self) -> TestRow:
        """The test as it last stood."""
        row = self.new or self.old
        assert row is not None
        return row


def compare(old_tests: Iterable[TestRow], new_tests: Iterable[TestRow]) -> list[Change]:
    """A row for each way in which a test changed, losses first. The order of the input does not matter."""
    return changes_of(match(old_tests, new_tests))


def changes_of(matching: Matching) -> list[Change]:
    fates = chain(matching.pairs, zip(matching.removed, repeat(None)), zip(repeat(None), matching.added))
    return sorted(_changes(fates), key=_order)


def compare_files(
    files: Iterable[tuple[Iterable[TestRow], Iterable[TestRow]]], bystanders: Iterable[Bystander]
) -> Iterator[Change]:
    """The same rows as `compare`, in constant memory.

    `files` are the old and the new tests of each path that may have changed, and `bystanders` all the other tests.
    """
    fates = ((old.row if old else None, new.row if new else None) for old, new in follow(numbered(files), bystanders))
    by_file = in_order(((_place(change), change) for change in _changes(fates)), Change)
    for _, changes in groupby(by_file, _place):
        yield from sorted(changes, key=_order)


def _changes(fates: Iterable[tuple[TestRow | None, TestRow | None]]) -> Iterator[Change]:
    for old, new in fates:
        if old and new:
            yield from (Change(kind, old, new) for kind in kinds_of(old, new))
        else:
            yield Change("removed" if old else "added", old, new)


def _place(change: Change) -> tuple[int, str]:
    return KINDS.index(change.kind), change.test.path


def _order(change: Change) -> tuple[object, ...]:
    return _place(change), order_of_row(change.test), order_of_row(change.old or change.test)


def kinds_of(old: TestRow, new: TestRow) -> Iterator[Kind]:
    """How one test differs from its earlier self. Its body, its line and the class that declares it do not count."""
    yield from _kinds_of_status(old, new)
    if old.framework != new.framework:
        yield "migrated"
    if old.name != new.name:
        yield "renamed"
    if old.path != new.path or old.suite != new.suite:
        yield "moved"


def _kinds_of_status(old: TestRow, new: TestRow) -> Iterator[Kind]:
    is_off = new.status in SWITCHED_OFF
    if old.status == new.status:
        return
    if new.status == "unreachable":
        yield "unreachable"
    elif old.status == "unreachable":
        yield "revived"
        # A skip that the finding only hid is not a new one.
        if is_off and not (old.stopped_by and old.stopped_by.status in SWITCHED_OFF):
            yield "skipped"
    elif is_off != (old.status in SWITCHED_OFF):
        yield "skipped" if is_off else "unskipped"
