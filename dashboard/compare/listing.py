"""A comparison's rows as the page filters, shows and exports them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

from dashboard.reports.links import ReportLinks
from dashboard.reports.vocabulary import TEST_STATUSES, Term
from detector.compare import KINDS, LOSSES, Change
from detector.report import TestRow

LOST = "lost"
MOST_SEARCH_WORDS = 12
KIND_TERMS = {
    term.id: term
    for term in (
        Term("removed", "Removed", "Gone, with no sure successor", tone="bad"),
        Term("unreachable", "No longer run", "Still written, but the runner now misses it", tone="bad"),
        Term("skipped", "Newly skipped", "Switched off", tone="warn"),
        Term("added", "Added", "New, with no sure predecessor", tone="good"),
        Term("revived", "Revived", "The runner missed it, and now finds it", tone="good"),
        Term("unskipped", "Unskipped", "Switched on again", tone="good"),
        Term("migrated", "Migrated", "In another framework", tone="info"),
        Term("renamed", "Renamed", "Under another name of its own"),
        Term("moved", "Moved", "In another file, package or class"),
    )
}
_COLUMNS = ("path", "suite", "name", "framework", "status", "reason", "declared in", "line")
CSV_HEADER = ("kind", *(f"{side} {column}" for side in ("old", "new") for column in _COLUMNS))


@dataclass(frozen=True)
class Filters:
    kind: str
    status: str
    search: str

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """An unknown kind or status filters nothing."""
        kind, status = query.get("kind", ""), query.get("status", "")
        return cls(
            kind if kind in (LOST, *KINDS) else "",
            status if status in TEST_STATUSES else "",
            query.get("q", "").replace("\0", "").strip(),
        )

    @property
    def parameters(self) -> dict[str, str]:
        given = {"kind": self.kind, "status": self.status, "q": self.search}
        return {name: value for name, value in given.items() if value}

    def apply(self, changes: Iterable[Change]) -> list[Change]:
        return list(self.select(changes))

    def select(self, changes: Iterable[Change]) -> Iterable[Change]:
        if self.kind:
            kinds = LOSSES if self.kind == LOST else (self.kind,)
            changes = (change for change in changes if change.kind in kinds)
        if self.status:
            changes = (change for change in changes if change.test.status == self.status)
        if words := self.search.casefold().split()[:MOST_SEARCH_WORDS]:
            changes = (change for change in changes if all(map(_searched_text(change).__contains__, words)))
        return changes


@dataclass(frozen=True)
class Cell:
    """One side of a change, leading to the source in that side's own scan."""

    test: TestRow
    url: str
    links: ReportLinks

    @classmethod
    def of(cls, test: TestRow | None, links: ReportLinks) -> Self | None:
        return cls(test, links.to_line(test.declared_at.path, test.declared_at.line), links) if test else None


def kind_options(changes: list[Change], chosen: str) -> list[tuple[str, str, int]]:
    counts: Counter[str] = Counter(change.kind for change in changes)
    options = [(LOST, "Lost", sum(counts[kind] for kind in LOSSES))]
    options += [(kind, KIND_TERMS[kind].label, counts[kind]) for kind in KINDS]
    return [(kind, label, count) for kind, label, count in options if count or kind == chosen]


def csv_rows(changes: Iterable[Change]) -> Iterator[tuple[object, ...]]:
    return ((change.kind, *_csv_cells(change.old), *_csv_cells(change.new)) for change in changes)


def _csv_cells(test: TestRow | None) -> tuple[object, ...]:
    if test is None:
        return (None,) * len(_COLUMNS)
    place, suite = test.declared_at, " > ".join(test.suite)
    return test.path, suite, test.name, test.framework, test.status, test.reason, place.path, place.line


def _searched_text(change: Change) -> str:
    tests = filter(None, (change.old, change.new))
    return " ".join(text for test in tests for text in (test.path, *test.suite, test.name)).casefold()
