"""A test that is declared in several branches of one condition, of which a run takes one, is one row."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from detector.report import TestRow

# Each condition around a declaration, with the number of the branch that it stands in.
Branches = tuple[tuple[Hashable, int], ...]

# No real file has so many tests of one title, and comparing them all would take quadratic time.
_MOST_COMPARED = 30


def exclude_each_other(one: Branches, other: Branches) -> bool:
    taken = dict(one)
    return any(taken.get(condition, number) != number for condition, number in other)


def without_alternatives(tests: Iterable[tuple[Hashable, TestRow, Branches]]) -> set[int]:
    """The identities of the rows to keep. Each test comes with its full title. A row that may run is preferred."""
    kept: set[int] = set()
    by_title: defaultdict[Hashable, list[list[tuple[TestRow, Branches]]]] = defaultdict(list)
    for title, row, branches in tests:
        if not branches:
            kept.add(id(row))
            continue
        for alternatives in by_title[title][-_MOST_COMPARED:]:
            if all(exclude_each_other(branches, other) for _, other in alternatives[-_MOST_COMPARED:]):
                alternatives.append((row, branches))
                break
        else:
            by_title[title].append([(row, branches)])
    return kept | {id(_merged([row for row, _ in found])) for sets in by_title.values() for found in sets}


def _merged(rows: list[TestRow]) -> TestRow:
    running = [row for row in rows if row.status not in ("skipped", "todo")]
    kept = (running or rows)[0]
    kept.parameterized = any(row.parameterized for row in rows)
    if running and any(row.status != kept.status for row in rows):
        kept.status, kept.reason = "active", ""
    return kept
