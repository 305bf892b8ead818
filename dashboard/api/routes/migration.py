"""How far a migration is: as a whole, by module and owner, and what is in its way."""

from datetime import date, datetime

from ninja import Field, Router
from ninja.errors import HttpError

from dashboard.api.filters import Paging, choice, order
from dashboard.api.routes.tests import Place
from dashboard.api.routing import Answer, ApiReport, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.migration import forecast, tables
from dashboard.migration.aims import Aim
from dashboard.migration.groups import Exempted, Group
from dashboard.migration.page import MigrationPage, aim_of
from dashboard.migration.progress import percent_done
from dashboard.migration.vocabulary import NO_OWNER, READINESS, STAGES, owner_label

router = Router(tags=["Migration"])


class GoalItem(Shape):
    sources: list[str]
    target: str
    due: date | None
    is_assumed: bool = Field(description="No admin set it: it follows from the frameworks that stand together.")


class MigrationCounts(Shape):
    stage: str = Field(json_schema_extra={"enum": list(STAGES)})
    percent_by_tests: int | None = Field(description="Rounded down. Null where the goal bears on no test.")
    percent_by_files: int | None
    tests_done: int
    tests_left: int
    files_done: int
    files_left: int
    files_with_only_old_imports: int
    tests_by_readiness: dict[str, int]
    classes_by_readiness: dict[str, int]


class ForecastItem(Shape):
    state: forecast.State
    per_month: float = Field(description="Old tests that went in a recent month. Negative if they grew.")
    earliest: date | None
    latest: date | None
    finished_on: date | None
    verdict: forecast.Verdict | None = Field(description="How the goal's date stands.")
    needed_per_month: int | None


class ExemptionItem(Shape):
    id: int
    pattern: str
    reason: str
    files: int
    tests: int
    old_tests: int


class Migration(Shape):
    scan: int
    goal: GoalItem | None = Field(description="Null if there is no migration.")
    progress: MigrationCounts | None = None
    forecast: ForecastItem | None = Field(None, description="Null unless history is whole and ends at this scan.")
    exemptions: list[ExemptionItem] = []
    tests_outside: dict[str, int] = Field({}, description="By framework, of those that the goal does not name.")
    url: str = Field(description="The Migration page.")


class MigrationModule(MigrationCounts):
    module: str


class MigrationModulePage(ScanPage):
    modules: list[MigrationModule]


class MigrationOwner(MigrationCounts):
    owner: str | None


class MigrationOwnerPage(ScanPage):
    owners: list[MigrationOwner]


class GroupFilters(Paging):
    stage: str = choice(STAGES)
    sort: str = order(tables.GROUP_COLUMNS, "-left")


class ObstacleItem(Shape):
    key: str = Field(description="The value of the filters `obstacle` and `only_blocker`.")
    name: str
    kind: str
    blocks: bool = Field(description="False for a known rewrite.")
    counterpart: str = Field(description="What takes its place, for a known rewrite.")
    reason: str = Field(description="Why it blocks, for a blocker.")
    declared_at: Place


class RankedObstacle(ObstacleItem):
    classes: int
    tests: int
    tests_blocked_only_by_it: int


class ObstaclePage(ScanPage):
    obstacles: list[RankedObstacle]


class ObstacleFilters(Paging):
    only: str = choice(["blockers", "rewrites"])


class BurnDownPoint(Shape):
    commit: str | None
    date: datetime
    tests_done: int
    tests_left: int


class BurnDownPage(ScanPage):
    points: list[BurnDownPoint]


@report_route(router, "migration", Migration)
def get_migration(report: ApiReport) -> Answer:
    """The goal, the progress and the forecast."""
    answer = {"scan": report.scan.pk, "goal": None, "url": report.absolute(report.links.to("migration:migration"))}
    if (aim := aim_of(report)) is None:
        return answer
    page = MigrationPage(report, aim)
    return answer | {
        "goal": {"sources": aim.sources, "target": aim.target, "due": aim.due, "is_assumed": aim.goal_id is None},
        "progress": _counts(page.whole),
        "forecast": _forecast(page),
        "exemptions": [_exemption(row) for row in page.exemptions],
        "tests_outside": {each.term.id: each.count for each in page.outside},
    }


@report_route(router, "migration/modules", MigrationModulePage)
def list_migration_modules(report: ApiReport, filters: GroupFilters) -> Answer:
    """The progress of each module that the goal bears on."""
    groups, page = report.page_of(_at_stage(_page(report).modules, filters), filters)
    return page | {"modules": [_counts(group) | {"module": min(group.modules)} for group in groups]}


@report_route(router, "migration/owners", MigrationOwnerPage)
def list_migration_owners(report: ApiReport, filters: GroupFilters) -> Answer:
    """The progress of each owner in CODEOWNERS. A file with several owners counts for each."""
    groups, page = report.page_of(_at_stage(_page(report).owners, filters), filters)
    names = {owner_label(NO_OWNER): None}
    return page | {"owners": [_counts(each) | {"owner": names.get(each.label, each.label)} for each in groups]}


@report_route(router, "migration/obstacles", ObstaclePage)
def list_obstacles(report: ApiReport, filters: ObstacleFilters) -> Answer:
    """The blockers, then the known rewrites, each by the tests that it holds up."""
    migration = _page(report)
    ranked = getattr(migration, filters.only) if filters.only else [*migration.blockers, *migration.rewrites]
    rows, page = report.page_of(ranked, filters)
    return page | {"obstacles": [_obstacle(row) for row in rows]}


@report_route(router, "migration/burn-down", BurnDownPage)
def list_burn_down(report: ApiReport, filters: Paging) -> Answer:
    """The repository's history under the goal, without the exempt paths, oldest first."""
    migration = _page(report)
    rows, page = report.page_of(list(tables.burn_down_table(migration.aim, migration.readings).rows), filters)
    points = [
        {"commit": commit or None, "date": when, "tests_done": done, "tests_left": left}
        for when, commit, _, left, done in rows
    ]
    return page | {"points": points}


def required_aim(report: ApiReport) -> Aim:
    """An empty list would read as a finished migration."""
    if (aim := aim_of(report)) is None:
        raise HttpError(409, "This repository has no migration goal. Ask an admin to set one on its Migration page.")
    return aim


def _page(report: ApiReport) -> MigrationPage:
    return MigrationPage(report, required_aim(report))


def _at_stage(groups: list[Group], filters: GroupFilters) -> list[Group]:
    return [group for group in groups if filters.stage in (None, group.stage.id)]


def _counts(group: Group) -> Answer:
    """From its sums, since each of its own counts builds a link."""
    sums = group.counts
    return {
        **{name: getattr(sums, name) for name in ("stage", "tests_done", "tests_left", "files_done", "files_left")},
        "percent_by_tests": percent_done(sums.tests_done, sums.tests_left) if group.tests else None,
        "percent_by_files": percent_done(sums.files_done, sums.files_left) if group.tests else None,
        "files_with_only_old_imports": sums.old_imports,
        "tests_by_readiness": {key: sums.tests_by_readiness.get(key, 0) for key in READINESS},
        "classes_by_readiness": {key: sums.classes_by_readiness.get(key, 0) for key in READINESS},
    }


def _forecast(page: MigrationPage) -> Answer | None:
    if (outlook := page.burn_down.outlook) is None:
        return None
    return {
        **{name: getattr(outlook, name) for name in ("state", "earliest", "latest", "finished_on")},
        "per_month": round(outlook.per_month, 1),
        "verdict": page.burn_down.verdict and page.burn_down.verdict.id,
        "needed_per_month": page.burn_down.needed_per_month,
    }


def _exemption(row: Exempted) -> Answer:
    counts = {"files": row.files.count, "tests": row.tests.count, "old_tests": row.old_tests.count}
    return counts | {"id": row.exemption.pk, "pattern": row.exemption.pattern, "reason": row.exemption.reason}


def _obstacle(row: tables.Ranked) -> Answer:
    counts = {"classes": row.classes.count, "tests": row.tests.count, "tests_blocked_only_by_it": row.freed.count}
    return counts | {name: getattr(row.obstacle, name) for name in ObstacleItem.model_fields}
