"""One scan: its progress while it runs, and then its outcome."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from dashboard.reports.charts import framework_segments
from dashboard.reports.links import ReportLinks
from dashboard.repositories.access import get_scan
from dashboard.repositories.progress import duration, percent_done, reason_for_long_wait, steps
from dashboard.repositories.totals import totals_by_scan
from dashboard.scans.models import Scan
from detector.sources import host_keys
from detector.sources.remote_errors import FOR_WANT_OF_A_TOKEN

# The failures that a token, a deploy key or a pinned host key can mend.
CREDENTIAL_FAILURES = {
    *(*FOR_WANT_OF_A_TOKEN, host_keys.UNKNOWN, host_keys.CHANGED),
    *("git-token-refused", "git-needs-key", "git-key-refused", "git-url-credentials", "server-secret-unreadable"),
}


@never_cache
@require_safe
def scan_page(request: HttpRequest, repository_id: int, scan_id: int) -> HttpResponse:
    scan = get_scan(request, repository_id, scan_id)
    context = _progress(scan) | {"needs_credential": scan.error_code in CREDENTIAL_FAILURES}
    if scan.status == Scan.Status.DONE:
        context |= _outcome(scan)
    return render(request, "repositories/scan.html", context)


@never_cache
@require_safe
def progress(request: HttpRequest, repository_id: int, scan_id: int) -> HttpResponse:
    scan = get_scan(request, repository_id, scan_id)
    if not scan.is_unfinished:
        # The header and the buttons change too, so the whole page is loaded anew.
        return HttpResponseClientRefresh()
    return render(request, "repositories/progress.html", _progress(scan))


def _progress(scan: Scan) -> dict[str, Any]:
    return {
        "repository": scan.repository,
        "scan": scan,
        "steps": steps(scan),
        "percent_done": percent_done(scan),
        "long_wait": reason_for_long_wait(scan),
        "duration": duration(scan),
    }


def _outcome(scan: Scan) -> dict[str, Any]:
    totals = totals_by_scan(Scan.objects.filter(pk=scan.pk))[scan.pk]
    links = ReportLinks(scan.repository, scan)
    return {
        "totals": totals,
        "frameworks": [
            replace(segment, url=links.to("tests", framework=segment.term.id))
            for segment in framework_segments(totals.tests_by_framework)
        ],
        "passed_over": scan.skipped_files.count(),
    }
