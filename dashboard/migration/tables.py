"""The tables of the Migration page: their rows, their order, and their form as CSV."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dashboard.history.series import Reading
from dashboard.migration.aims import Aim
from dashboard.migration.groups import Exempted, Group
from dashboard.migration.links import CLASSES, TESTS
from dashboard.migration.obstacles import Held
from dashboard.migration.progress import percent_done
from dashboard.migration.vocabulary import READINESS, STAGES
from dashboard.reports.charts import Segment
from dashboard.reports.exports import Table
from dashboard.reports.links import ReportLinks
from dashboard.reports.sorting import Column, Sorting
from detector.migration import Obstacle

GROUP_COLUMNS = (
    Column("Name", "name"),
    Column("Stage", "stage"),
    Column("Done", "done"),
    Column("Tests left", "left", is_number=True),
    Column("Ready", "ready", is_number=True),
    Column("Rewrite", "rewrite", is_number=True),
    Column("Blocked", "blocked", is_number=True),
    Column("Files left", "files", is_number=True),
    Column("Old imports", "imports", is_number=True),
)
_STAGE_RANKS = {stage: rank for rank, stage in enumerate(STAGES)}
_GROUP_ORDERS: dict[str, Callable[[Group], Any]] = {
    "name": lambda row: row.label.casefold(),
    "stage": lambda row: _STAGE_RANKS[row.counts.stage],
    "done": lambda row: row.counts.tests_done / row.tests if row.tests else 1,
    "left": lambda row: row.counts.tests_left,
    "ready": lambda row: row.counts.tests_by_readiness.get("ready", 0),
    "rewrite": lambda row: row.counts.tests_by_readiness.get("rewrite", 0),
    "blocked": lambda row: row.counts.tests_by_readiness.get("blocked", 0),
    "files": lambda row: row.counts.files_left,
    "imports": lambda row: row.counts.old_imports,
}


def in_order(groups: Iterable[Group], sorting: Sorting) -> list[Group]:
    settled = sorted(groups, key=lambda row: (_GROUP_ORDERS["stage"](row), row.label))
    return sorted(settled, key=_GROUP_ORDERS[sorting.key], reverse=sorting.descending)


@dataclass(frozen=True)
class Ranked:
    obstacle: Obstacle
    classes: Segment
    tests: Segment
    # Of a blocker: the tests that nothing else blocks.
    freed: Segment


def ranked(blockers: Iterable[Held], links: ReportLinks) -> list[Ranked]:
    def row(held: Held) -> Ranked:
        term, key = READINESS["blocked" if held.obstacle.blocks else "rewrite"], held.obstacle.key
        return Ranked(
            held.obstacle,
            Segment(term, held.classes, links.to(CLASSES, obstacle=key)),
            Segment(term, held.tests, links.to(TESTS, obstacle=key)),
            Segment(term, held.tests_freed, links.to(TESTS, only_blocker=key)),
        )

    return [row(held) for held in blockers]


def groups_table(heading: str, groups: Iterable[Group]) -> Table:
    header = [heading, "stage", "percent_by_tests", "percent_by_files", "tests_done", "tests_left"]
    header += [*(f"tests_{key}" for key in READINESS), "files_done", "files_left", "files_with_only_old_imports"]

    def row(group: Group) -> list[object]:
        tests, files = (
            (group.tests_done.count, group.tests_left.count),
            (group.files_done.count, group.files_left.count),
        )
        percents = [percent_done(*counts) if group.tests else None for counts in (tests, files)]
        readiness = [each.count for each in group.tests_by_readiness.values()]
        return [group.label, group.stage.label, *percents, *tests, *readiness, *files, group.old_imports.count]

    return Table(header, map(row, groups))


def readiness_table(whole: Group) -> Table:
    rows = ([classes.term.id, classes.count, tests.count] for classes, tests in whole.readiness_rows)
    return Table(["readiness", "classes", "tests"], rows)


def blockers_table(rows: Iterable[Ranked]) -> Table:
    def cells(row: Ranked) -> list[object]:
        what, at = row.obstacle, row.obstacle.declared_at
        return [
            what.name,
            what.kind,
            what.reason,
            at.path,
            at.line,
            row.classes.count,
            row.tests.count,
            row.freed.count,
        ]

    header = ["blocker", "kind", "reason", "path", "line", "classes", "tests", "tests_blocked_only_by_it"]
    return Table(header, map(cells, rows))


def rewrites_table(rows: Iterable[Ranked]) -> Table:
    return Table(
        ["name", "kind", "counterpart", "classes", "tests"],
        ([r.obstacle.name, r.obstacle.kind, r.obstacle.counterpart, r.classes.count, r.tests.count] for r in rows),
    )


def exemptions_table(rows: Iterable[Exempted]) -> Table:
    return Table(
        ["pattern", "reason", "files", "tests", "old_tests"],
        ([r.exemption.pattern, r.exemption.reason, r.files.count, r.tests.count, r.old_tests.count] for r in rows),
    )


def burn_down_table(aim: Aim, readings: Sequence[Reading]) -> Table:
    def cells(reading: Reading) -> list[object]:
        left = sum(reading.tests[source] for source in aim.sources)
        return [reading.date, reading.commit, reading.subject, left, reading.tests[aim.target]]

    return Table(["date", "commit", "subject", "tests_left", "tests_done"], map(cells, readings))
