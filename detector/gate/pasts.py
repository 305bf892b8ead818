"""What each test and file of NEW was in OLD."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from posixpath import basename

from detector.compare import Matching, match
from detector.compare.entries import grouped
from detector.compare.names import AKIN, ALIKE, are_alike, likeness, words_of_test
from detector.report import Finding, Report, TestRow

# Lost tests are held against new ones pair by pair. In a change that replaces thousands, each meets only a few.
MOST_COMPARISONS = 20_000
FEWEST_CANDIDATES = 8

# What a test was, if anything, and what it is.
Past = tuple[TestRow | None, TestRow]


class Pasts:
    """Goes further than `match`, which pairs only what it is sure of: here a doubt must not fail a build."""

    def __init__(self, old: Report, new: Report) -> None:
        self.old, self.new = old, new
        pairs, self.removed, self.added = match(old.tests, new.tests)
        self.pairs = list(pairs)
        self._old_suites, self._new_suites = ({_address(test) for test in side.tests} for side in (old, new))
        self._pair_leftovers(_name, lambda before, after: True)
        self._became = {_address(before): _address(after) for before, after in self.pairs}
        self._pair_leftovers(self._suite_in_new, _is_reworded)
        self._pair_leftovers(self._replaced_suite, _is_reworded_with_its_file)
        self._went_to: defaultdict[str, set[str]] = defaultdict(set)
        for before, after in self.pairs:
            self._went_to[before.path].add(after.path)
            self._went_to[before.declared_at.path].add(after.declared_at.path)
        # A dismissal is no cure: when its file moves or it is withdrawn, the finding that shows again is old.
        self.old_findings = [*old.findings, *(each.finding for each in old.dismissed)]

    def __iter__(self) -> Iterator[Past]:
        """Each test of NEW, after what it was."""
        yield from self.pairs
        yield from ((None, test) for test in self.added)

    @property
    def matching(self) -> Matching:
        return Matching(self.pairs, self.removed, self.added)

    def paths_after(self, finding: Finding) -> set[str]:
        """Where in NEW the file of this old finding, or a part of it, may be."""
        return {finding.path, *self._went_to.get(finding.path, ())}

    def _pair_leftovers(
        self, key: Callable[[TestRow, bool], Hashable | None], accept: Callable[[TestRow, TestRow], bool]
    ) -> None:
        waiting = grouped(self.added, lambda test: key(test, False))
        paired: set[int] = set()
        for value, olds in grouped(self.removed, lambda test: key(test, True)).items():
            news = waiting.get(value, [])
            for before in olds:
                near = news[: max(FEWEST_CANDIDATES, MOST_COMPARISONS // len(self.removed))]
                fitting = [(_distance(before, each), at) for at, each in enumerate(near) if accept(before, each)]
                if fitting:
                    after = news.pop(min(fitting)[1])
                    self.pairs.append((before, after))
                    paired |= {id(before), id(after)}
        self.removed = [test for test in self.removed if id(test) not in paired]
        self.added = [test for test in self.added if id(test) not in paired]

    def _replaced_suite(self, test: TestRow, is_old: bool) -> Hashable | None:
        if _address(test) in (self._new_suites if is_old else self._old_suites):
            return None
        return test.framework, test.status

    def _suite_in_new(self, test: TestRow, is_old: bool) -> Hashable:
        address = _address(test)
        if is_old and address not in self._new_suites:
            address = self._became.get(address, address)
        return test.framework, test.status, address


def _address(test: TestRow) -> tuple[str, tuple[str, ...]]:
    return test.path, test.suite


def _name(test: TestRow, is_old: bool) -> Hashable:
    """A test that is edited on its way to another class keeps nothing else."""
    return test.framework, test.status, words_of_test(test.name)


def _is_reworded(before: TestRow, after: TestRow) -> bool:
    """Renamed and edited at once, or renamed with a body too slight to follow."""
    is_in_place = before.fingerprint == after.fingerprint and before.declared_at.line == after.declared_at.line
    # A test that runs is often rewritten under a new name. One that does not is seldom touched.
    enough = ALIKE if after.status in ("unreachable", "focused") else AKIN
    return is_in_place or likeness(before.name, after.name) >= enough


def _is_reworded_with_its_file(before: TestRow, after: TestRow) -> bool:
    stems = (basename(test.path).partition(".")[0] for test in (before, after))
    signs = (before.fingerprint == after.fingerprint) + are_alike(*stems)
    return signs > 0 and likeness(before.name, after.name) >= (AKIN if signs > 1 else ALIKE)


def _distance(before: TestRow, after: TestRow) -> tuple[float, bool, bool, int]:
    names = (basename(test.path) for test in (before, after))
    lines = abs(before.declared_at.line - after.declared_at.line)
    return -likeness(before.name, after.name), before.fingerprint != after.fingerprint, len(set(names)) > 1, lines
