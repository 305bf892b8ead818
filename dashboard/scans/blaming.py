"""Pairs the row of each unreachable test with the row of its finding, which can be in another file."""

from django.db import transaction

from dashboard.scans.attempts import Attempt
from dashboard.scans.bulk import insert
from dashboard.scans.models import Blame, Finding, Scan, Test


def blame_findings(scan: Scan) -> None:
    """For the worker that holds the scan. Raises Superseded if it no longer does."""
    in_scan = {"info__repository": scan.repository_id, "info__links__scan": scan}
    findings = Finding.objects.filter(**in_scan).values_list("pk", "rule", "info__path", "line", "subject")
    finding_ids = {tuple(key): pk for pk, *key in findings}
    tests = Test.objects.filter(**in_scan, status="unreachable", stopped_by__isnull=False)
    rows = [
        (scan.pk, test_id, finding_id)
        for test_id, rule, stop in tests.values_list("pk", "reason", "stopped_by").iterator()
        if stop and (finding_id := finding_ids.get((rule, stop["path"], stop["line"], stop["subject"])))
    ]
    with transaction.atomic():
        Attempt(scan).write()
        Blame.objects.filter(scan=scan).delete()
        insert(Blame, ("scan_id", "test_id", "finding_id"), rows)
