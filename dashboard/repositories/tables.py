"""The tables of repositories, teams and scans as CSV."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone

from dashboard.migration.progress import Progress
from dashboard.reports.charts import largest_first
from dashboard.reports.exports import Row, Table
from dashboard.reports.vocabulary import framework_term
from dashboard.repositories.standing import JointProgress, Standing, Summary, summaries_by_team
from dashboard.repositories.totals import Totals, totals_by_scan
from dashboard.repositories.trend import YEAR
from dashboard.scans.models import Scan

_SCANS_AT_A_TIME = 500
_TOTALS_HEADER = ("Tests", "Skipped", "Never run", "Unlisted")
_MIGRATION_HEADER = ("Migrating to", "Percent done", "Tests done", "Tests left")


def repositories_table(rows: list[Standing]) -> Table:
    frameworks, a_year_ago = _frameworks_of(rows), timezone.now() - YEAR

    def row_of(row: Standing) -> Row:
        has_results, earlier = row.repository.current_scan_id is not None, row.line.at(a_year_ago)
        return [
            row.repository.name,
            row.repository.team.name,
            *_totals_cells(row.totals if has_results else None),
            None if earlier is None else sum(earlier.values()),
            *_migration_cells(row.migration),
            row.scanned_at,
            row.last_scan and row.last_scan.get_status_display(),
            *(row.totals.tests_by_framework[name] if has_results else None for name in frameworks),
        ]

    header = ["Repository", "Team", *_TOTALS_HEADER, "Tests a year ago", *_MIGRATION_HEADER]
    return Table([*header, "Last scan", "Last scan status", *frameworks.values()], map(row_of, rows))


def teams_table(rows: list[Standing]) -> Table:
    frameworks = _frameworks_of(rows)
    header = ["Team", "Repositories", "Last scan failed", *_TOTALS_HEADER, *_MIGRATION_HEADER, *frameworks.values()]
    teams = (
        [
            team.name,
            len(part.rows),
            part.failed,
            *_totals_cells(part.totals),
            *_migration_cells(part.migration),
            *(part.totals.tests_by_framework[name] for name in frameworks),
        ]
        for team, part in summaries_by_team(rows)
    )
    return Table(header, teams)


def scans_table(scans: QuerySet[Scan], current_id: int | None) -> Table:
    header = ["Scan", "Current", "Status", "Kind", "Archive", "Ref", "Commit", "Submitted", "Submitted by", "Error"]
    return Table([*header, *_TOTALS_HEADER], _scan_rows(scans, current_id))


def _scan_rows(scans: QuerySet[Scan], current_id: int | None) -> Iterator[Row]:
    # No cursor stays open between batches, since a recount of stale totals writes.
    rest = scans.order_by("-pk")
    while batch := list(rest[:_SCANS_AT_A_TIME]):
        rest = rest.filter(pk__lt=batch[-1].pk)
        totals = totals_by_scan(Scan.objects.filter(pk__in=[scan.pk for scan in batch]))
        for scan in batch:
            yield [
                scan.pk,
                scan.pk == current_id,
                scan.get_status_display(),
                scan.get_kind_display(),
                scan.archive_name,
                scan.ref,
                scan.commit,
                scan.created_at,
                scan.submitted_by,
                scan.cause,
                *_totals_cells(totals[scan.pk] if scan.status == Scan.Status.DONE else None),
            ]


def _totals_cells(totals: Totals | None) -> Row:
    """Without results the cells are empty, since a zero would be a count."""
    if totals is None:
        return [None] * len(_TOTALS_HEADER)
    return [totals.tests, totals.skipped, totals.unreachable, totals.unlisted]


def _migration_cells(progress: Progress | JointProgress | None) -> Row:
    if progress is None:
        return [None] * len(_MIGRATION_HEADER)
    return [progress.target_label, progress.percent_by_tests, progress.tests_done, progress.tests_left]


def _frameworks_of(rows: list[Standing]) -> dict[str, str]:
    """Labels by id, most tests first."""
    return {name: framework_term(name).label for name in largest_first(Summary(rows).totals.tests_by_framework)}
