"""How far the migrations of many repositories are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count

from dashboard.history.models import Point
from dashboard.migration.aims import Aim, assumed_aim, set_aims
from dashboard.repositories.models import Repository
from dashboard.repositories.totals import totals_by_scan
from dashboard.scans import derived
from dashboard.scans.models import Scan, Test


def percent_done(done: int, left: int) -> int:
    """Rounded down, so that only a finished migration reads 100."""
    return 100 * done // (done + left) if left else 100


def percent_label(done: int, left: int) -> str:
    percent = percent_done(done, left)
    return "<1%" if done and not percent else f"{percent}%"


@dataclass(frozen=True)
class Progress:
    # Framework ids.
    sources: tuple[str, ...]
    target: str
    # Such as "JUnit 4 and JUnit 3".
    source_label: str
    target_label: str
    due: date | None
    # Both without the exempt paths.
    tests_done: int
    tests_left: int

    @property
    def percent_by_tests(self) -> int:
        return percent_done(self.tests_done, self.tests_left)

    @property
    def percent_label(self) -> str:
        return percent_label(self.tests_done, self.tests_left)


def progress_for(repositories: Iterable[Repository]) -> dict[int, Progress]:
    """At their current scans, in a fixed number of queries. One without a goal, or a test under it, is left out."""
    scan_ids = {each.pk: each.current_scan_id for each in repositories if each.current_scan_id}
    totals = totals_by_scan(Scan.objects.filter(pk__in=scan_ids.values()))
    aims = set_aims(scan_ids)
    exempt = _exempt_tests({scan_ids[pk]: aim for pk, aim in aims.items() if aim.exemptions})
    past = _frameworks_of_the_past(pk for pk in scan_ids if pk not in aims)
    progress = {}
    for pk, scan_id in scan_ids.items():
        tests = totals[scan_id].tests_by_framework - exempt[scan_id]
        if aim := aims.get(pk) or assumed_aim(tests, past[pk]):
            done, left = tests[aim.target], sum(tests[source] for source in aim.sources)
            if done or left:
                progress[pk] = Progress(
                    aim.sources, aim.target, aim.source_label, aim.target_label, aim.due, done, left
                )
    return progress


def _frameworks_of_the_past(repository_ids: Iterable[int]) -> defaultdict[int, set[str]]:
    points = Point.objects.filter(repository__in=list(repository_ids), on_line=True).order_by()
    past: defaultdict[int, set[str]] = defaultdict(set)
    for repository_id, tests in points.values_list("repository", "totals__tests"):
        past[repository_id].update(framework for framework, count in tests.items() if count)
    return past


def _exempt_tests(aims_by_scan: Mapping[int, Aim]) -> defaultdict[int | None, Counter[str]]:
    """By scan and framework."""

    def count(keys: list[derived.Key]) -> dict[derived.Key, dict[str, int]]:
        exempt: dict[int, Counter[str]] = {key.scan_id or 0: Counter() for key in keys}
        tests: Any = Test.objects.counted_in_each(exempt)
        for scan_id, path, framework, rows in tests.values_list("scan_id", "info__path", "shown_framework").annotate(
            Count("pk")
        ):
            if aims_by_scan[scan_id].exempts(path):
                exempt[scan_id][framework] += rows
        return {key: exempt[key.scan_id or 0] for key in keys}

    scans = Scan.objects.filter(pk__in=aims_by_scan)
    keys = derived.keys_of_scans(scans, "exempt-tests", lambda pk: aims_by_scan[pk].version)
    found = derived.stored_many(keys, dict[str, int], count)
    return defaultdict(Counter, {key.scan_id: Counter(tests) for key, tests in found.items()})
