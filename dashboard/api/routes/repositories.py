"""Teams, repositories and their scans."""

from datetime import date, datetime

from django.http import QueryDict
from ninja import Field, Query, Router

from dashboard.accounts.models import Team
from dashboard.api.auth import ApiRequest
from dashboard.api.filters import Paging, choice, framework, order, search, text
from dashboard.api.lookups import visible_repository, visible_team
from dashboard.api.paging import Page, take_page
from dashboard.api.routing import Answer, route
from dashboard.api.schemas import ScanState, Shape, state_of
from dashboard.repositories.models import Repository
from dashboard.repositories.selection import SORT_KEYS, STATES, Selection
from dashboard.repositories.standing import Standing, standings
from dashboard.repositories.totals import Totals, totals_by_scan
from dashboard.scans.models import Scan
from detector.report import STATUSES

router = Router(tags=["Repositories"])


class TeamItem(Shape):
    id: int
    name: str
    may_upload: bool


class TeamPage(Page):
    teams: list[TeamItem]


class TestTotals(Shape):
    tests: int
    tests_by_framework: dict[str, int]
    tests_by_status: dict[str, int] = Field(description="Has every status.")
    unlisted: int = Field(description="Tests that never run and have no row, so they are in no other count.")
    never_run: int = Field(description="The unreachable and the unlisted tests.")


class MigrationBrief(Shape):
    sources: list[str]
    target: str
    due: date | None
    tests_done: int
    tests_left: int
    percent_by_tests: int = Field(description="Rounded down, so that only a finished migration has 100.")


class LastScan(Shape):
    id: int
    status: Scan.Status
    created_at: datetime
    finished_at: datetime | None


class UpdateFailure(Shape):
    failures: int = Field(description="In a row.")
    failing_since: datetime | None
    error_code: str
    cause: str
    next_step: str


class RepositoryItem(Shape):
    id: int
    name: str
    team: str
    team_id: int
    created_at: datetime
    current_scan: int | None = Field(description="The scan that the pages show. Null until one is done.")
    last_scan: LastScan | None = Field(description="The current scan, or a later one that was meant to replace it.")
    states: list[str] = Field(description="The values of the filter `state` that it matches.")
    update_failure: UpdateFailure | None = Field(description="While its automatic updates keep failing.")
    totals: TestTotals | None = Field(description="Of the current scan.")
    migration: MigrationBrief | None
    url: str = Field(description="Its page.")


class RepositoryPage(Page):
    repositories: list[RepositoryItem]


class RepositoryFilters(Paging):
    q: str = search("the team's or the repository's name")
    name: str = text("The exact name.")
    team: str = text("A team's name or id.")
    state: str = choice(STATES)
    framework: str = framework()
    sort: str = order(SORT_KEYS, "name")


class ScanItem(ScanState):
    kind: Scan.Kind
    is_current: bool
    on_mainline: bool = Field(description="False for the scan of another branch, a tag or an earlier commit.")
    submitted_by: str | None
    totals: TestTotals | None = Field(description="Null unless it is done.")


class ScanListPage(Page):
    scans: list[ScanItem]


class ScanFilters(Paging):
    status: str = choice(Scan.Status.values)
    kind: str = choice(Scan.Kind.values)
    ref: str = text("The branch, tag or commit that was asked for.")
    commit: str = text("A commit's id, or its start.", pattern="^[0-9a-fA-F]+$")
    sort: str = order(["id"], "-id")


@route(router, "/teams", {200: TeamPage})
def list_teams(request: ApiRequest, filters: Query[Paging]) -> Answer:
    """Your teams, by name. An admin gets all."""
    teams, page = take_page(request, Team.objects.visible_to(request.auth), filters)
    open_ids = set(Team.objects.accepting_uploads_from(request.auth).values_list("pk", flat=True))
    return page | {"teams": [{"id": each.pk, "name": each.name, "may_upload": each.pk in open_ids} for each in teams]}


@route(router, "/repositories", {200: RepositoryPage}, 404)
def list_repositories(request: ApiRequest, filters: Query[RepositoryFilters]) -> Answer:
    """The repositories of your teams, each with where it stands."""
    chosen = {"sort": "name"} | filters.for_pages()
    repositories = Repository.objects.visible_to(request.auth)
    if team := chosen.pop("team", ""):
        repositories = repositories.filter(team=visible_team(request.auth, team))
    if "name" in chosen:
        repositories = repositories.filter(name=chosen["name"])
    query = QueryDict(mutable=True)
    query.update(chosen)
    rows, page = take_page(request, Selection(query, []).apply(standings(repositories.order_by("pk"))), filters)
    return page | {"repositories": [_repository(request, row) for row in rows]}


@route(router, "/repositories/{int:repository_id}", {200: RepositoryItem}, 404)
def get_repository(request: ApiRequest, repository_id: int) -> Answer:
    """One repository, as the list has it."""
    repository = visible_repository(request.auth, repository_id)
    return _repository(request, standings(Repository.objects.filter(pk=repository.pk))[0])


@route(router, "/repositories/{int:repository_id}/scans", {200: ScanListPage}, 404)
def list_scans(request: ApiRequest, repository_id: int, filters: Query[ScanFilters]) -> Answer:
    """A repository's scans, newest first."""
    repository, chosen = visible_repository(request.auth, repository_id), filters.for_pages()
    matching = repository.scans.filter(**{name: chosen[name] for name in ("status", "kind", "ref") if name in chosen})
    matching = matching.filter(commit__startswith=chosen.get("commit", "").lower())
    scans, page = take_page(request, matching.select_related("submitted_by").order_by(filters.sort or "-id"), filters)
    totals = totals_by_scan(repository.scans.filter(pk__in=[scan.pk for scan in scans]))
    return page | {"scans": [_scan(request, scan, totals[scan.pk]) for scan in scans]}


def totals_of(totals: Totals) -> Answer:
    return {
        "tests": totals.tests,
        "tests_by_framework": dict(sorted(totals.tests_by_framework.items())),
        "tests_by_status": {status: totals.tests_by_status[status] for status in STATUSES},
        "unlisted": totals.unlisted,
        "never_run": totals.never_run,
    }


def _repository(request: ApiRequest, row: Standing) -> Answer:
    repository = row.repository
    return {
        "id": repository.pk,
        "name": repository.name,
        "team": repository.team.name,
        "team_id": repository.team_id,
        "created_at": repository.created_at,
        "current_scan": repository.current_scan_id,
        "last_scan": row.last_scan,
        "states": [state for state, (_, holds) in STATES.items() if holds(row)],
        "totals": totals_of(row.totals) if repository.current_scan_id else None,
        "update_failure": row.failing_watch,
        "migration": row.migration,
        "url": request.build_absolute_uri(repository.get_absolute_url()),
    }


def _scan(request: ApiRequest, scan: Scan, totals: Totals) -> Answer:
    return state_of(scan, request) | {
        "kind": scan.kind,
        "is_current": scan.pk == scan.repository.current_scan_id,
        "on_mainline": scan.on_mainline,
        "submitted_by": scan.submitted_by and scan.submitted_by.get_username(),
        "totals": totals_of(totals) if scan.status == Scan.Status.DONE else None,
    }
