"""The Compare page: did this change lose tests?"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, push_url

from dashboard.compare import listing
from dashboard.compare.comparison import comparison_of, streamed_changes
from dashboard.compare.links import compare_url, name_of_side
from dashboard.compare.listing import Cell, Filters
from dashboard.compare.sides import Side, find_side, suggestions
from dashboard.reports.exports import csv_response, wants_csv
from dashboard.reports.links import ReportLinks
from dashboard.reports.paging import page_of
from dashboard.repositories import progress
from dashboard.repositories.access import get_repository, signed_in_user
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from detector.compare import Phrase

PAGE_SIZE = 50


@require_safe
def compare(request: HttpRequest, repository_id: int) -> HttpResponseBase:
    repository = get_repository(request, repository_id)
    old, new = (find_side(repository, request.GET.get(name, "")) for name in ("old", "new"))
    if old.scan and new.scan and old.is_ready and new.is_ready:
        return _show_changes(request, repository, old, new)
    if request.method == "GET" and old.asked and new.asked and not (old.error or new.error):
        # A link may start only the scan of a point in history, of which there are few.
        for side in (old, new):
            if side.point and side.scan is None:
                side.start_scan(repository, signed_in_user(request))
    context = _frame(repository, old, new) | _waiting(old, new)
    # A script must not save this page as if it were the table.
    return render(request, "compare/pending.html", context, status=404 if wants_csv(request) else 200)


@require_safe
def scan_progress(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = get_repository(request, repository_id)
    old, new = (find_side(repository, request.GET.get(name, "")) for name in ("old", "new"))
    if not (old.is_under_way or new.is_under_way):
        return HttpResponseClientRefresh()
    return render(request, "compare/sides.html", {"repository": repository} | _waiting(old, new))


@require_POST
def start(request: HttpRequest, repository_id: int) -> HttpResponse:
    """Scans the sides that need it. Viewers may too, since no page but this one changes."""
    repository = get_repository(request, repository_id)
    old, new = (find_side(repository, request.POST.get(name, "")) for name in ("old", "new"))
    if old.asked and new.asked and not (old.error or new.error):
        for side in (old, new):
            if side.needs_scan:
                side.start_scan(repository, signed_in_user(request))
        if error := old.error or new.error:
            messages.error(request, str(error))
    return redirect(compare_url(repository, old.lasting_name, new.lasting_name))


def _frame(repository: Repository, old: Side, new: Side) -> dict[str, Any]:
    current = repository.current_scan
    return {
        "repository": repository,
        "old": old,
        "new": new,
        "default_new": name_of_side(current) if current else "",
        "suggestions": suggestions(repository),
        "swap_url": compare_url(repository, new.asked, old.asked),
    }


def _waiting(old: Side, new: Side) -> dict[str, Any]:
    return {
        "old": old,
        "new": new,
        "sides": [("Before", old, _progress_of(old)), ("After", new, _progress_of(new))],
        "is_under_way": old.is_under_way or new.is_under_way,
        "can_start": (old.needs_scan or new.needs_scan) and not (old.error or new.error),
    }


def _progress_of(side: Side) -> dict[str, Any]:
    if side.scan is None or not side.is_under_way:
        return {}
    return {
        "steps": progress.steps(side.scan),
        "percent_done": progress.percent_done(side.scan),
        "duration": progress.duration(side.scan),
        "long_wait": progress.reason_for_long_wait(side.scan),
    }


def _show_changes(request: HttpRequest, repository: Repository, old: Side, new: Side) -> HttpResponseBase:
    assert old.scan and new.scan
    filters = Filters.read(request.GET)
    if wants_csv(request):
        name = f"{repository.name}-{_short_name(old.scan)}-to-{_short_name(new.scan)}"
        rows = listing.csv_rows(filters.select(streamed_changes(old.scan, new.scan)))
        return csv_response(name, listing.CSV_HEADER, rows)
    comparison = comparison_of(old.scan, new.scan, repository.curation_version)

    def url(**parameters: str) -> str:
        return compare_url(repository, old.asked, new.asked, **parameters)

    old_links, new_links = ReportLinks(repository, old.scan), ReportLinks(repository, new.scan)
    page = page_of(filters.apply(comparison.changes), request.GET.get("page", ""), PAGE_SIZE)
    context = {
        "comparison": comparison,
        "phrases": [(phrase, url(**_filters_of(phrase)) if phrase.rows else "") for phrase in comparison.phrases],
        "old_tests_url": old_links.to("tests"),
        "new_tests_url": new_links.to("tests"),
        "filters": filters,
        "kind_options": listing.kind_options(comparison.changes, filters.kind),
        "unfiltered_url": url(),
        "page": page,
        "rows": [
            (listing.KIND_TERMS[change.kind], Cell.of(change.old, old_links), Cell.of(change.new, new_links))
            for change in page
        ],
    }
    response = render(request, "compare/changes.html", _frame(repository, old, new) | context)
    return push_url(response, url(**filters.parameters, **({"page": str(page.number)} if page.has_previous() else {})))


def _filters_of(phrase: Phrase) -> dict[str, str]:
    return Filters(phrase.kinds[0] if len(phrase.kinds) == 1 else listing.LOST, phrase.status, "").parameters


def _short_name(scan: Scan) -> str:
    return scan.commit[:10] or f"scan-{scan.pk}"
