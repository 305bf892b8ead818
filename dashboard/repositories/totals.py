"""The totals of many scans at once, read from their tallies."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from dashboard.reports.vocabulary import NEVER_RUN, effect_of
from dashboard.scans import derived
from dashboard.scans.models import Scan, Tally
from dashboard.scans.tallies import fresh_tallies

# Their name among what is stored.
TOTALS = "totals"


@dataclass
class Totals:
    tests_by_framework: Counter[str] = field(default_factory=Counter)
    tests_by_status: Counter[str] = field(default_factory=Counter)
    # Tests that never run and have no row, so they are in neither counter.
    unlisted: int = 0

    @property
    def tests(self) -> int:
        return self.tests_by_framework.total()

    @property
    def unreachable(self) -> int:
        return self.tests_by_status["unreachable"]

    @property
    def never_run(self) -> int:
        return self.unreachable + self.unlisted

    @property
    def skipped(self) -> int:
        return self.tests_by_status["skipped"]


def add_up(parts: Iterable[Totals]) -> Totals:
    whole = Totals()
    for part in parts:
        whole.tests_by_framework.update(part.tests_by_framework)
        whole.tests_by_status.update(part.tests_by_status)
        whole.unlisted += part.unlisted
    return whole


class _Stored(NamedTuple):
    by_framework: dict[str, int]
    by_status: dict[str, int]
    unlisted: int


def totals_by_scan(scans: QuerySet[Scan]) -> defaultdict[int, Totals]:
    """A few queries for any number of scans, and a recount for each that was curated since its last one."""
    keys = derived.keys_of_scans(scans.filter(status=Scan.Status.DONE), TOTALS)
    totals: defaultdict[int, Totals] = defaultdict(Totals)
    for key, (by_framework, by_status, unlisted) in derived.stored_many(keys, _Stored, _to_store).items():
        totals[key.scan_id or 0] = Totals(Counter(by_framework), Counter(by_status), unlisted)
    return totals


def _to_store(keys: list[derived.Key]) -> dict[derived.Key, _Stored]:
    totals = _from_tallies(Scan.objects.filter(pk__in=[key.scan_id for key in keys]))
    found = ((key, totals[key.scan_id or 0]) for key in keys)
    return {key: _Stored(each.tests_by_framework, each.tests_by_status, each.unlisted) for key, each in found}


def _from_tallies(done: QuerySet[Scan]) -> defaultdict[int, Totals]:
    for stale in done.filter(curation_version__lt=F("repository__curation_version")).select_related("repository"):
        fresh_tallies(stale)
    tallies = Tally.objects.filter(scan__in=done, of__in=[Tally.Of.TESTS, Tally.Of.OTHER])
    totals: defaultdict[int, Totals] = defaultdict(Totals)
    groups = tallies.values_list("scan", "of", "framework", "state").annotate(Sum("count"))
    for scan_id, of, framework, state, count in groups:
        if of == Tally.Of.TESTS:
            totals[scan_id].tests_by_framework[framework] += count
            totals[scan_id].tests_by_status[state] += count
        elif effect_of(state) is NEVER_RUN:
            totals[scan_id].unlisted += count
    return totals
