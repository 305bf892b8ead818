"""A scan's tallies added up, for the whole and for each module."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from dashboard.reports.vocabulary import EXCLUDED
from dashboard.scans import derived
from dashboard.scans.models import Scan, Tally
from dashboard.scans.tallies import fresh_tallies

BYTES_FOR_A_MODULE = 1000


@dataclass
class FindingCounts:
    """Of one rule. Each field is named as its kind of tally."""

    findings: int = 0
    dismissed: int = 0
    stopped: int = 0
    other: int = 0


@dataclass
class Counts:
    tests_by_framework: Counter[str] = field(default_factory=Counter)
    tests_by_status: Counter[str] = field(default_factory=Counter)
    tests_by_origin: Counter[str] = field(default_factory=Counter)
    files_by_role: Counter[str] = field(default_factory=Counter)
    # These two leave out the files that have no framework.
    files_by_framework: Counter[str] = field(default_factory=Counter)
    test_files_by_framework: Counter[str] = field(default_factory=Counter)
    excluded_files: int = 0
    files_with_inline_tests: int = 0
    findings_by_rule: defaultdict[str, FindingCounts] = field(default_factory=lambda: defaultdict(FindingCounts))

    @property
    def tests(self) -> int:
        return self.tests_by_status.total()

    @property
    def files(self) -> int:
        return self.files_by_role.total()

    def add(self, tally: Tally) -> None:
        if tally.of == Tally.Of.TESTS:
            self.tests_by_framework[tally.framework] += tally.count
            self.tests_by_status[tally.state] += tally.count
            self.tests_by_origin["inherited" if tally.inherited else "written"] += tally.count
        elif tally.of == Tally.Of.FILES:
            self._add_files(tally)
        elif tally.of == Tally.Of.INLINE:
            self.files_with_inline_tests += tally.count
        else:
            counts = self.findings_by_rule[tally.state]
            setattr(counts, tally.of, getattr(counts, tally.of) + tally.count)

    def _add_files(self, tally: Tally) -> None:
        if tally.state == EXCLUDED:
            self.excluded_files += tally.count
            return
        self.files_by_role[tally.state] += tally.count
        if tally.framework:
            self.files_by_framework[tally.framework] += tally.count
            if tally.state == "test":
                self.test_files_by_framework[tally.framework] += tally.count


@dataclass(frozen=True)
class Census:
    whole: Counts
    modules: dict[str, Counts]


def take_census(scan: Scan) -> Census:
    """Shared between requests, so leave it as it is."""
    key = derived.key_of_scan(scan, "census")
    return derived.remembered(key, lambda: _added_up(scan), lambda census: len(census.modules) * BYTES_FOR_A_MODULE)


def _added_up(scan: Scan) -> Census:
    whole = Counts()
    modules: dict[str, Counts] = defaultdict(Counts)
    for tally in fresh_tallies(scan).iterator(chunk_size=200):
        whole.add(tally)
        modules[tally.module].add(tally)
    shown = (path for path in sorted(modules) if modules[path].files or modules[path].findings_by_rule)
    return Census(whole, {path: modules[path] for path in shown})
