"""Declaring the routes that read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, get_type_hints

from django.db.models import QuerySet
from django.urls import reverse
from ninja import Field, Query, Router

from dashboard.api import lookups
from dashboard.api.auth import ApiRequest
from dashboard.api.filters import Filters, Paging
from dashboard.api.paging import Page, take_page
from dashboard.api.schemas import Shape, problems
from dashboard.reports.links import ReportLinks
from dashboard.reports.report import Report
from dashboard.scans.models import Scan

Answer = dict[str, Any]
View = Callable[..., Any]


class ScanPage(Page):
    scan: int = Field(description="The scan that was read. `next` stays with it, though a newer one is done.")


class Linked(Shape):
    url: str = Field(description="Its place on the file's page.")
    source_url: str | None = Field(description="The same on its code host, at the scanned commit, if that is known.")


@dataclass(frozen=True, kw_only=True)
class ApiReport(Report):
    """Lets the pages' own lists run on checked filters."""

    parameters: Mapping[str, str]
    # This route's path by scan.
    path: str

    def parameter(self, name: str) -> str:
        return self.parameters.get(name, "")

    def page_of(self, rows: QuerySet[Any] | Sequence[Any], paging: Paging) -> tuple[list[Any], Answer]:
        """The page's rows, and the fields of `ScanPage`."""
        shown, page = take_page(self.request, rows, paging, self.path)
        return shown, page | {"scan": self.scan.pk}

    def absolute(self, url: str) -> str:
        return self.request.build_absolute_uri(url)

    def links_to(self, path: str, line: int | None = None) -> Answer:
        """The fields of `Linked`."""
        page = self.links.to_line(path, line) if line else self.links.to("file", path=path)
        source = self.links.source and self.links.source.to(path, line)
        return {"url": self.absolute(page), "source_url": source or None}


def route(
    router: Router, path: str, answers: Mapping[int, type[Shape]], *refusals: int, method: str = "GET"
) -> Callable[[View], View]:
    """A route that refuses every parameter that its `filters` do not have."""

    def declare(view: View) -> View:
        @wraps(view)
        def checked(request: ApiRequest, **arguments: Any) -> Any:
            arguments.get("filters", Filters()).check(request)
            return view(request, **arguments)

        response = {**answers, **problems(400, 401, *refusals)}
        router.api_operation([method], path, response=response, operation_id=view.__name__, by_alias=True)(checked)
        return view

    return declare


def report_route(router: Router, path: str, schema: type[Shape]) -> Callable[[View], View]:
    """Two routes of a function of an ApiReport and filters: for any scan, and for a repository's current one."""

    def declare(read: View) -> View:
        kind = get_type_hints(read).get("filters")

        def answer(request: ApiRequest, scan: Scan, filters: Filters | None) -> Any:
            parameters = filters.for_pages() if filters else {}
            if "module" in parameters:
                lookups.require_module(scan, parameters["module"])
            # Links name the scan, since a script keeps them for longer than the scan is current.
            links = ReportLinks(scan.repository, scan)
            links.scope = {"scan": scan.pk}
            by_scan = reverse(f"api:{read.__name__}_of_scan", args=[scan.pk])
            report = ApiReport(request, scan.repository, scan, links, "", parameters=parameters, path=by_scan)
            return read(report, filters) if filters else read(report)

        def of_scan(request: ApiRequest, scan_id: int, **query: Filters) -> Any:
            return answer(request, lookups.done_scan(request.auth, scan_id), query.get("filters"))

        def of_repository(request: ApiRequest, repository_id: int, **query: Filters) -> Any:
            scan = lookups.current_scan(lookups.visible_repository(request.auth, repository_id))
            return answer(request, scan, query.get("filters"))

        for view, start, gone in (
            (of_repository, "/repositories/{int:repository_id}", ()),
            (of_scan, "/scans/{int:scan_id}", (410,)),
        ):
            view.__name__, view.__doc__ = f"{read.__name__}_{view.__name__}", read.__doc__
            if kind:
                _take_filters(view, kind)
            route(router, f"{start}/{path}", {200: schema}, 404, 409, *gone)(view)
        return read

    return declare


def _take_filters(view: Any, kind: type[Filters]) -> None:
    """Ninja reads a route's parameters from its signature."""
    *fixed, _ = signature(view).parameters.values()
    filters = Parameter("filters", Parameter.KEYWORD_ONLY, annotation=Query[kind])  # type: ignore[valid-type, misc]
    view.__signature__ = Signature([*fixed, filters])
