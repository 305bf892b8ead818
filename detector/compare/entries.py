"""Tests while they are being matched, and the one rule by which two become a pair."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from detector.compare.names import Words, words_of_test
from detector.compare.placeholders import PLACEHOLDERS
from detector.report import TestRow

Item = TypeVar("Item")
Group = TypeVar("Group", bound=Hashable)
Address = tuple[str, tuple[str, ...]]

# A name of so many words that is written only once is unlikely to be thought of twice.
WORDS_IN_A_TELLING_NAME = 3


@dataclass(slots=True, eq=False)
class Entry:
    row: TestRow
    number: int
    # The number of the entry that is the same test in the other report.
    partner: int | None
    is_new: bool
    # How many tests have its address.
    suite_size: int
    # Rare is what each report has exactly once.
    has_rare_body: bool = False
    has_rare_body_and_name: bool = False
    has_rare_name: bool = False

    @property
    def address(self) -> Address:
        return self.row.path, self.row.suite

    @property
    def body(self) -> str:
        return body_of(self.row.fingerprint)

    @property
    def has_telling_name(self) -> bool:
        return self.has_rare_name and len(self.words) >= WORDS_IN_A_TELLING_NAME

    @property
    def words(self) -> Words:
        return words_of_test(self.row.name)

    @property
    def folder(self) -> str:
        return self.row.path.rpartition("/")[0]


# What two tests must have in common. None means that this test has nothing to show.
Key = Callable[[Entry], Hashable | None]


def body_of(fingerprint: str) -> str:
    """Empty if the body is too slight to identify a test."""
    return "" if fingerprint in PLACEHOLDERS else fingerprint


def order_of_row(row: TestRow) -> tuple[Any, ...]:
    """Covers all that matching looks at, so that the input's order cannot show in the result."""
    place = row.declared_at
    state = (row.framework, row.status, row.fingerprint, row.parameterized, row.inherited, row.reason)
    return row.path, row.suite, row.name, place.path, place.line, state, row.display_name


def unpaired(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.partner is None]


def pair(old: Entry, new: Entry) -> None:
    old.partner, new.partner = new.number, old.number


def grouped(items: Iterable[Item], key: Callable[[Item], Group | None]) -> dict[Group, list[Item]]:
    groups: defaultdict[Group, list[Item]] = defaultdict(list)
    for item in items:
        if (value := key(item)) is not None:
            groups[value].append(item)
    return groups


def pair_unique(
    olds: Iterable[Entry], news: Iterable[Entry], key: Key, accept: Callable[[Entry, Entry], bool] | None = None
) -> None:
    """Pairs the two tests that alone have one key. Any other given test with that key, paired or not, forbids it."""
    new_groups = grouped(news, key)
    for value, group in grouped(olds, key).items():
        others = new_groups.get(value, ())
        if len(group) == 1 == len(others):
            old, new = group[0], others[0]
            if old.partner is None and new.partner is None and (accept is None or accept(old, new)):
                pair(old, new)
