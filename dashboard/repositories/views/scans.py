"""A repository's scans, newest first."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboard.reports.exports import csv_response, wants_csv
from dashboard.reports.paging import page_of
from dashboard.repositories.access import get_repository
from dashboard.repositories.tables import scans_table
from dashboard.repositories.totals import totals_by_scan

PAGE_SIZE = 25


@require_safe
def scans(request: HttpRequest, repository_id: int) -> HttpResponseBase:
    repository = get_repository(request, repository_id)
    newest_first = repository.scans.select_related("submitted_by", "automatic").order_by("-pk")
    if wants_csv(request):
        return csv_response(f"{repository.name}-scans", *scans_table(newest_first, repository.current_scan_id))
    page = page_of(newest_first, request.GET.get("page", ""), PAGE_SIZE)
    totals = totals_by_scan(repository.scans.filter(pk__in=[scan.pk for scan in page]))
    context = {
        "repository": repository,
        "page": page,
        "rows": [(scan, totals[scan.pk]) for scan in page],
        "most_tests": max((each.tests for each in totals.values()), default=0),
        "is_scanning": any(scan.is_unfinished for scan in page),
    }
    return render(request, "repositories/scans.html", context)
