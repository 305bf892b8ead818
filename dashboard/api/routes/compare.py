"""What became of each test between two scans or revisions of one repository."""

from collections import Counter

from django.http import Http404
from django.urls import reverse
from ninja import Field, Query, Router, Status
from ninja.errors import HttpError

from dashboard.api.auth import ApiRequest
from dashboard.api.filters import Filters, Paging, choice, search, text
from dashboard.api.lookups import current_scan, require_done, visible_repository
from dashboard.api.paging import Page, take_page
from dashboard.api.routes.tests import TestCore
from dashboard.api.routing import Answer, route
from dashboard.api.schemas import ScanState, Shape, state_of
from dashboard.compare import listing
from dashboard.compare.comparison import comparison_of
from dashboard.compare.links import compare_url, name_of_side
from dashboard.compare.sides import Side, find_side
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from detector.compare import KINDS, Kind
from detector.report import STATUSES

router = Router(tags=["Compare"])
PATH = "/repositories/{int:repository_id}/compare"


class Sides(Filters):
    old: str = Field(description="`scan:ID` or a commit. POST also takes a branch or a tag.", min_length=1)
    new: str = text("The same. The default is the current scan.")


class ChangeFilters(Paging, Sides):
    q: str = search("a side's path, suite or name")
    kind: str = choice([*KINDS, listing.LOST], "`lost` is `removed` and `unreachable`.")
    status: str = choice(STATUSES, "The status that the test last had.")

    def most_search_words(self) -> int:
        return listing.MOST_SEARCH_WORDS


class ComparedSide(Shape):
    scan: int
    commit: str | None
    tests: int


class ChangeItem(Shape):
    kind: Kind
    old: TestCore | None
    new: TestCore | None


class ChangePage(Page):
    old: ComparedSide
    new: ComparedSide
    summary: str = Field(description="The whole comparison in a sentence, whatever the filters.")
    changes_by_kind: dict[str, int] = Field(description="Has every kind, whatever the filters.")
    url: str = Field(description="The Compare page.")
    changes: list[ChangeItem]


class StartedComparison(Shape):
    old: ScanState
    new: ScanState
    changes_url: str = Field(description="Has the changes once both scans are done.")


@route(router, PATH, {200: ChangePage}, 404, 409, 410)
def list_changes(request: ApiRequest, repository_id: int, filters: Query[ChangeFilters]) -> Answer:
    """A row for each way in which a test changed, losses first. It starts no scan."""
    repository = visible_repository(request.auth, repository_id)
    old, new = map(_done_scan_of, _sides(repository, filters))
    comparison = comparison_of(old, new, repository.curation_version)
    matching = listing.Filters(filters.kind or "", filters.status or "", filters.for_pages().get("q", ""))
    pinned = {"old": name_of_side(old), "new": name_of_side(new)}
    changes, page = take_page(request, matching.apply(comparison.changes), filters, **pinned)
    kinds = Counter(change.kind for change in comparison.changes)
    return page | {
        "old": {"scan": old.pk, "commit": old.commit or None, "tests": comparison.tests_before},
        "new": {"scan": new.pk, "commit": new.commit or None, "tests": comparison.tests_after},
        "summary": "".join(phrase.text for phrase in comparison.phrases),
        "changes_by_kind": {kind: kinds[kind] for kind in KINDS},
        "url": request.build_absolute_uri(compare_url(repository, old, new)),
        "changes": changes,
    }


@route(router, PATH, {202: StartedComparison}, 404, 409, 410, 429, method="POST")
def start_comparison(request: ApiRequest, repository_id: int, filters: Query[Sides]) -> Status[Answer]:
    """Scans the sides that need it, under the Compare page's limits. Viewers may too."""
    repository = visible_repository(request.auth, repository_id)
    scans = []
    for side in _sides(repository, filters):
        if side.needs_scan:
            side.start_scan(repository, request.auth)
        if side.error:
            raise side.error
        assert side.scan
        scans.append(side.scan)
    old, new = scans
    path = f"{reverse('api:list_changes', args=[repository.pk])}?old={name_of_side(old)}&new={name_of_side(new)}"
    states = {"old": state_of(old, request), "new": state_of(new, request)}
    return Status(202, states | {"changes_url": request.build_absolute_uri(path)})


def _sides(repository: Repository, asked: Sides) -> list[Side]:
    old = _side(repository, "old", asked.old)
    return [old, _side(repository, "new", asked.new or name_of_side(current_scan(repository)))]


def _side(repository: Repository, name: str, asked: str) -> Side:
    try:
        side = find_side(repository, asked)
    except Http404:
        raise HttpError(404, f"`{name}` names no scan of this repository. The route `scans` lists them.") from None
    if side.error or not side.asked:
        hint = f" For a scan, write `scan:{asked}`." if asked.isdecimal() and len(asked) < 19 else ""
        raise HttpError(400, f"`{name}`: {side.error or 'It is blank. Give `scan:ID` or a commit.'}{hint}")
    return side


def _done_scan_of(side: Side) -> Scan:
    if side.scan is None:
        advice = "POST to this route to have it scanned, or name a scan as `scan:ID`."
        raise HttpError(409, f"No scan is known to be of `{side.asked}`. {advice}")
    require_done(side.scan)
    return side.scan
