"""A repository's tests over time."""

from datetime import date, datetime

from ninja import Field, Query, Router
from ninja.errors import HttpError

from dashboard.api.auth import ApiRequest
from dashboard.api.filters import Paging, order, text
from dashboard.api.lookups import current_scan, require_module, visible_repository
from dashboard.api.paging import Page, take_page
from dashboard.api.routing import Answer, route
from dashboard.api.schemas import Shape
from dashboard.history.models import Job
from dashboard.history.series import Reading, series_for

router = Router(tags=["History"])


class PointItem(Shape):
    id: int
    commit: str | None = Field(description="Null for an upload without one.")
    date: datetime
    tests: dict[str, int] = Field(description="By framework.")
    total: int
    skipped: int
    unreachable: int
    subject: str = Field(description="The commit's subject, or the upload's name.")
    scan: int | None = Field(description="The scan that lists its tests, if there is one.")
    url: str = Field(description="Its page.")


class PointPage(Page):
    status: Job.Status = Field(description="Of the job that measures past commits. Until `done`, points are missing.")
    error: str | None = Field(description="Of a failed job: the cause and the next step.")
    points: list[PointItem]


class PointFilters(Paging):
    module: str = text("Count only this module, which may be gone by now.")
    since: date = Field(None, description="The first day, in UTC.")  # type: ignore[assignment]
    until: date = Field(None, description="The last day, in UTC.")  # type: ignore[assignment]
    sort: str = order(["date"], "date")


@route(router, "/repositories/{int:repository_id}/history", {200: PointPage}, 404, 409)
def list_points(request: ApiRequest, repository_id: int, filters: Query[PointFilters]) -> Answer:
    """The points of the History page, oldest first."""
    repository, module = visible_repository(request.auth, repository_id), filters.for_pages().get("module")
    first, last = filters.since or date.min, filters.until or date.max
    if first > last:
        raise HttpError(400, "`since` is after `until`. Swap them.")
    # Read before and after the points, so that `done` never stands beside an unfinished line.
    jobs = Job.objects.defer("pending").filter(repository=repository)
    job = jobs.first() or Job()
    readings = series_for(repository, module=module)
    if (
        (later := jobs.first())
        and job.status == Job.Status.DONE
        and (later.is_unfinished or later.attempt != job.attempt)
    ):
        job.status = Job.Status.RUNNING
    if module and not any(each.total for each in readings):
        require_module(current_scan(repository), module)
    readings = [each for each in readings if first <= each.date.date() <= last]
    rows, page = take_page(request, readings[::-1] if filters.sort == "-date" else readings, filters)
    return page | {
        "status": job.status,
        "error": f"{job.cause} {job.next_step}" if job.status == Job.Status.FAILED else None,
        "points": [_point(request, each) for each in rows],
    }


def _point(request: ApiRequest, reading: Reading) -> Answer:
    return {
        **{name: getattr(reading, name) for name in ("date", "total", "skipped", "unreachable", "subject")},
        "id": reading.point_id,
        "commit": reading.commit or None,
        "tests": dict(sorted((+reading.tests).items())),
        "scan": reading.scan_id,
        "url": request.build_absolute_uri(reading.url),
    }
