"""Where each repository stands: its current totals, its past, its migration and its last scan."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from dashboard.accounts.models import Team
from dashboard.history.series import trends_for
from dashboard.migration.progress import Progress, percent_done, percent_label, progress_for
from dashboard.repositories.last_scan import last_scans
from dashboard.repositories.models import Repository
from dashboard.repositories.stamps import Stamp, stamps_of
from dashboard.repositories.totals import Totals, add_up, totals_by_scan
from dashboard.repositories.trend import STEPS, Count, Line, Trend, trend_of
from dashboard.scans import derived
from dashboard.scans.batches import batches
from dashboard.scans.models import Scan
from dashboard.updates.models import Watch

BYTES_FOR_A_POINT = 400
REPOSITORIES_AT_A_TIME = 10


@dataclass(frozen=True)
class Standing:
    """Shared between requests while its stamp holds, so leave it as it is."""

    # Of its totals and its line alone, so that a scan under way makes no sum stale.
    version: str
    repository: Repository
    totals: Totals
    last_scan: Scan | None
    line: Line
    migration: Progress | None
    # Set while its updates keep failing.
    failing_watch: Watch | None = None

    @property
    def trend(self) -> Trend | None:
        return _trend(f"Tests of {self.repository} over time", [self])

    @property
    def is_migrating(self) -> bool:
        return self.migration is not None and self.migration.tests_left > 0

    @property
    def scanned_at(self) -> datetime | None:
        return (self.last_scan.finished_at or self.last_scan.created_at) if self.last_scan else None

    @property
    def has_failed(self) -> bool:
        return self.last_scan is not None and self.last_scan.status == Scan.Status.FAILED

    @property
    def is_scanning(self) -> bool:
        return self.last_scan is not None and self.last_scan.is_unfinished


@dataclass(frozen=True)
class JointProgress:
    """Of several migrations, with the fields of a Progress that add up."""

    target_label: str
    tests_done: int
    tests_left: int

    @property
    def percent_by_tests(self) -> int:
        return percent_done(self.tests_done, self.tests_left)

    @property
    def percent_label(self) -> str:
        return percent_label(self.tests_done, self.tests_left)


@dataclass(frozen=True)
class Summary:
    """Where several repositories stand together."""

    rows: list[Standing]

    @cached_property
    def totals(self) -> Totals:
        key = ("totals", *(row.version for row in self.rows))
        return derived.remembered(key, lambda: add_up(row.totals for row in self.rows), lambda _: 10 * len(key))

    @cached_property
    def trend(self) -> Trend | None:
        return _trend("Tests by framework over time", [row for row in self.rows if row.repository.current_scan_id])

    @cached_property
    def migration(self) -> JointProgress | None:
        if not (parts := [row.migration for row in self.rows if row.migration]):
            return None
        target, *others = {part.target_label for part in parts}
        done, left = sum(part.tests_done for part in parts), sum(part.tests_left for part in parts)
        return JointProgress("new frameworks" if others else target, done, left)

    @cached_property
    def migrating(self) -> int:
        return sum(row.is_migrating for row in self.rows)

    @cached_property
    def failed(self) -> int:
        return sum(row.has_failed for row in self.rows)

    @cached_property
    def not_updating(self) -> int:
        return sum(row.failing_watch is not None for row in self.rows)

    @cached_property
    def scanning(self) -> int:
        return sum(row.is_scanning for row in self.rows)

    @cached_property
    def with_unreachable(self) -> int:
        return sum(row.totals.never_run > 0 for row in self.rows)


def _trend(title: str, rows: list[Standing]) -> Trend | None:
    """A chart of two years need not move on more often than once an hour."""
    now = timezone.now()
    key = (title, now.date(), now.hour, *(row.version for row in rows))
    return derived.remembered(
        key, lambda: trend_of(title, [row.line for row in rows], now), lambda _: STEPS * BYTES_FOR_A_POINT
    )


def summaries_by_team(rows: list[Standing]) -> list[tuple[Team, Summary]]:
    by_team = defaultdict(list)
    for row in rows:
        by_team[row.repository.team_id].append(row)
    teams = [(members[0].repository.team, Summary(members)) for members in by_team.values()]
    return sorted(teams, key=lambda each: each[0].name.casefold())


def standings(repositories: QuerySet[Repository]) -> list[Standing]:
    """In the order of their names, with the same few queries for any number of repositories."""
    stamps = stamps_of(repositories)
    rows = derived.remembered_many(stamps, _read, lambda row: len(row.line.readings) * BYTES_FOR_A_POINT)
    return _by_name(rows)


def standings_to_download(repositories: QuerySet[Repository], moment: datetime) -> list[Standing]:
    """The same, but their lines tell only of that moment, so that few repositories' points are in memory at once."""
    rows: dict[Stamp, Standing] = {}
    for batch in batches(stamps_of(repositories), lambda _: 1, REPOSITORIES_AT_A_TIME):
        rows |= {stamp: replace(row, line=row.line.only_at(moment)) for stamp, row in _read(batch).items()}
    return _by_name(rows)


def _by_name(rows: dict[Stamp, Standing]) -> list[Standing]:
    return [rows[stamp] for stamp in sorted(rows, key=lambda s: (s.name.casefold(), s.team.casefold(), s.id))]


def _read(wanted: list[Stamp]) -> dict[Stamp, Standing]:
    stamps = {stamp.id: stamp for stamp in wanted}
    repositories = Repository.objects.filter(pk__in=stamps)
    # Last scans are read first, so that one seen as done has its totals in the later queries.
    last = last_scans(repositories)
    listed = list(repositories.select_related("team", "current_scan"))
    totals = totals_by_scan(Scan.objects.filter(pk__in=[each.current_scan_id for each in listed]))
    trends, progress = trends_for(each.pk for each in listed), progress_for(listed)
    failing = {watch.pk: watch for watch in Watch.objects.failing().filter(repository__in=repositories)}
    rows = {}
    for each in listed:
        current = totals[each.current_scan_id or 0]
        past = [Count(reading.date, not reading.commit, dict(reading.tests)) for reading in trends[each.pk]]
        line = Line(past, current.tests_by_framework)
        version = derived.key_of(each.pk, "counts", past, current).version
        rows[stamps[each.pk]] = Standing(
            version, each, current, last.get(each.pk), line, progress.get(each.pk), failing.get(each.pk)
        )
    return rows
