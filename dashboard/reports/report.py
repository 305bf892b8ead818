"""What every report page starts from: a repository that the user may see, and one finished scan of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from dashboard.reports.exports import Row, Table, csv_response, wants_csv
from dashboard.reports.links import ReportLinks
from dashboard.repositories.access import get_repository
from dashboard.repositories.last_scan import last_scan_of
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from dashboard.scans.snapshot import require_stored


@dataclass(frozen=True)
class Report:
    request: HttpRequest
    repository: Repository
    scan: Scan
    links: ReportLinks
    tab: str

    def parameter(self, name: str) -> str:
        # PostgreSQL refuses a NUL in a query, and no stored text holds one.
        return self.request.GET.get(name, "").replace("\0", "\ufffd")

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        frame = {"repository": self.repository, "scan": self.scan, "links": self.links, "tab": self.tab}
        return render(self.request, template, frame | context, status=status)

    def download(self, name: str, table: Table) -> HttpResponseBase:
        def rows() -> Iterator[Row]:
            yield from table.rows
            require_stored(self.scan)

        return csv_response(f"{self.repository.name}-scan-{self.scan.pk}-{name}", table.header, rows())


def report_page(tab: str) -> Callable[[Callable[[Report], HttpResponseBase]], Callable[..., HttpResponseBase]]:
    """Make a view of a function that takes a Report. `tab` is the key of REPORT_TABS that it stands under."""

    def decorate(page: Callable[[Report], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @require_safe
        @wraps(page)
        def view(request: HttpRequest, repository_id: int) -> HttpResponseBase:
            repository = get_repository(request, repository_id)
            scan = _chosen_scan(request, repository)
            if scan is None:
                return no_results(request, repository, tab)
            if scan.status != Scan.Status.DONE:
                return redirect(scan)
            scan.repository = repository
            return page(Report(request, repository, scan, ReportLinks(repository, scan), tab))

        return view

    return decorate


def no_results(request: HttpRequest, repository: Repository, tab: str) -> HttpResponse:
    context = {"repository": repository, "tab": tab, "last_scan": last_scan_of(repository)}
    # A script must not save this page as if it were the table.
    return render(request, "reports/no_scan.html", context, status=404 if wants_csv(request) else 200)


def _chosen_scan(request: HttpRequest, repository: Repository) -> Scan | None:
    if not (asked := request.GET.get("scan")):
        return repository.current_scan
    try:
        scan_id = int(asked)
    except ValueError:
        raise Http404("A scan's id is a number.") from None
    return get_object_or_404(repository.scans, pk=scan_id)
