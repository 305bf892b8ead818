"""Pairs each test of an old report with itself in a new one. Every rule reads the same in both directions.

Only a few files' tests are in memory at a time. What spans files is grouped in `detector.spill`.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from detector.compare.entries import Entry, Key, grouped, order_of_row, pair_unique
from detector.compare.ledger import Bystander, File, Ledger, numbered
from detector.compare.names import share_a_word
from detector.compare.splits import follow_splits
from detector.compare.successors import successors
from detector.compare.suites import FEWEST_NAMES_WITHOUT_BODIES, suites_of
from detector.compare.within import match_within
from detector.report import TestRow
from detector.spill import in_groups


class Matching(NamedTuple):
    """Each row of either report is in exactly one place. `pairs` has the unchanged tests too."""

    pairs: list[tuple[TestRow, TestRow]]
    removed: list[TestRow]
    added: list[TestRow]


def match(old_tests: Iterable[TestRow], new_tests: Iterable[TestRow]) -> Matching:
    """Of the very rows that are given, in the order of `order_of_row`."""
    olds, news = (grouped(sorted(rows, key=order_of_row), attrgetter("path")) for rows in (old_tests, new_tests))
    sides = [(olds.get(path, []), news.get(path, [])) for path in sorted({*olds, *news})]
    files = list(numbered(both for both in sides if both[0] != both[1]))
    rows = [entry.row for file in files for entry in file.entries]
    unchanged = [rows for before, after in sides if before == after for rows in zip(before, after, strict=True)]
    bystanders = (
        Bystander(row.name, row.fingerprint, row.declared_at.path, row.declared_at.line) for row, _ in unchanged
    )
    found = Matching(list(unchanged), [], [])
    for old, new in follow(files, bystanders):
        if old and new:
            found.pairs.append((rows[old.number], rows[new.number]))
        elif old:
            found.removed.append(rows[old.number])
        elif new:
            found.added.append(rows[new.number])
    found.pairs.sort(key=lambda both: both[0].path)
    return found


def follow(files: Iterable[File], bystanders: Iterable[Bystander]) -> Iterator[tuple[Entry | None, Entry | None]]:
    """Each test of `files` as it was and as it is. `bystanders` are all the others, and are read only if need be."""
    with closing(Ledger()) as ledger:
        for file in files:
            _match_in_place(file)
            ledger.add(file)
        if ledger.is_open:
            ledger.mark_rarities(bystanders)
        for step in (_follow_suites, _follow_bodies, _follow_within_files, _follow_names, follow_splits):
            if ledger.is_open:
                step(ledger)
        yield from ledger.outcome()


def _match_in_place(file: File) -> None:
    new_suites = suites_of(file.news, 1)
    for names, olds in suites_of(file.olds, 1).items():
        if news := new_suites.get(names):
            match_within(olds, news, len(names), len(names))


def _follow_suites(ledger: Ledger) -> None:
    """Outermost suites first, with all that they enclose. Then nested ones that were renamed or taken out."""
    for depth in (1, None):
        for before, after in successors(ledger.open_files(), depth):
            olds, news = (ledger.between(suite.start, suite.stop) for suite in (before, after))
            match_within(olds, news, len(before.names), len(after.names))
            ledger.save(olds + news)


def _follow_bodies(ledger: Ledger) -> None:
    """Single tests that went to another suite. With no suite to vouch for it, the body must be the only such."""
    for old, new in _alone_with(ledger, lambda each: (each.body, each.words) if each.has_rare_body_and_name else None):
        ledger.pair(old.number, new.number)
    for old, new in _alone_with(ledger, lambda each: each.body if each.has_rare_body else None):
        if _are_akin(old, new):
            ledger.pair(old.number, new.number)


def _are_akin(old: Entry, new: Entry) -> bool:
    """A body such as `run(true, false)` means something else in each class, so it needs a second sign."""
    return old.folder == new.folder or share_a_word(old.words, new.words)


def _follow_within_files(ledger: Ledger) -> None:
    for file in ledger.open_files():
        _follow_within(file)
        ledger.save(file.entries)


def _follow_within(file: File) -> None:
    """A class that became functions, or a group that got another title: the file vouches for a name it has once."""
    old_groups, new_groups = (suites_of(entries, 1) for entries in file)

    def was_regrouped(before: Entry, after: Entry) -> bool:
        was, now = before.row.suite[:1], after.row.suite[:1]
        return not (was and now) or (was not in new_groups and now not in old_groups)

    pair_unique(file.olds, file.news, lambda entry: entry.words, was_regrouped)


def _follow_names(ledger: Ledger) -> None:
    """One name that turns up in another suite may be chance. Several telling ones that go the same way are not."""
    namesakes = _alone_with(ledger, lambda entry: entry.words if entry.has_telling_name else None)
    by_route = (
        ((old.address, new.address), (old.number, new.number))
        for old, new in namesakes
        if not (old.row.inherited or new.row.inherited)
    )
    for together in map(list, in_groups(by_route, tuple[int, int])):
        if len(together) >= FEWEST_NAMES_WITHOUT_BODIES:
            for old, new in together:
                ledger.pair(old, new)


def _alone_with(ledger: Ledger, key: Key) -> Iterator[tuple[Entry, Entry]]:
    """An old test and a new one, wherever no other unpaired test has their key."""
    keyed = ((value, (entry.is_new, entry.number)) for entry in ledger.unpaired() if (value := key(entry)) is not None)
    for group in in_groups(keyed, tuple[bool, int]):
        match sorted(islice(group, 3)):
            case [(False, old), (True, new)]:
                yield ledger[old], ledger[new]
