"""Gives a scan that is done its point."""

from collections import Counter
from typing import Any

from django.db.models import Count, Max, Min

from dashboard.history.child.census import IDLE_STATUSES, Cause, Census, IdleTest, Kind, census_of
from dashboard.history.counting import Curation
from dashboard.history.models import Job, Point, PointQuerySet
from dashboard.history.queueing import wake
from dashboard.repositories.models import Repository
from dashboard.scans.models import Finding, Scan, Test, TestInfo


def record_scan(scan: Scan) -> None:
    """Call it in the transaction that marks the scan done, so that the line and the Overview change together."""
    is_current = Repository.objects.filter(pk=scan.repository_id, current_scan=scan).exists()
    is_upload = scan.kind == Scan.Kind.ARCHIVE
    # A commit that is not the present is a look back. The job measures the past at commits of its own choice.
    if not (scan.on_mainline and (is_current or is_upload)):
        return
    job, _ = Job.objects.select_for_update().get_or_create(pk=scan.repository_id)
    points = Point.objects.filter(repository=scan.repository_id)
    census = _census_of_scan(scan)
    fields = {
        "scan": scan,
        "measured_at": scan.started_at or scan.created_at,
        "files": census.files,
        "idle_tests": census.idle_tests,
        **Curation(scan.repository_id).counted_fields(census.files),
    }
    if is_upload:
        key = scan.archive.name or f"scan:{scan.pk}"
        fields |= {"is_upload": True, "subject": scan.archive_name, "date": scan.input_at}
        if twin := _twin_of(scan, points):
            if twin.scan and (twin.scan.input_at, twin.scan.pk) > (scan.input_at, scan.pk):
                return
            fields["date"] = min(twin.date, scan.input_at)
            points.filter(pk=twin.pk).update(key=key)
    else:
        key = scan.commit
        # The last, until the job has read the commits' order.
        last = points.aggregate(last=Max("position", default=0))["last"]
        fields |= {"commit": scan.commit, "date": scan.committed_at or scan.input_at, "position": last + 1}
    Point.objects.update_or_create(repository_id=scan.repository_id, key=key, defaults=fields)
    _choose_line(job, scan.repository_id)
    wake(scan.repository_id, needs_plan=True)


def _twin_of(scan: Scan, points: PointQuerySet) -> Point | None:
    """The point of another push of this commit, if no other point lies between them."""
    uploads = points.filter(is_upload=True).light().select_related("scan")
    own = uploads.filter(key=scan.archive.name).first()
    neighbours = [uploads.filter(date__lte=scan.input_at).last(), uploads.filter(date__gt=scan.input_at).first()]
    twins = (each for each in ([own] if own else neighbours) if each and each.scan and each.scan.commit == scan.commit)
    return next(twins, None) if scan.commit else None


def _choose_line(job: Job, repository_id: int) -> None:
    """The line ends at the current scan. Uploads that git displaces are kept, since their archives may not be."""
    points = Point.objects.filter(repository=repository_id)
    uploads, commits = points.filter(is_upload=True), points.filter(is_upload=False)
    current = Scan.objects.get(pk=Repository.objects.filter(pk=repository_id).values("current_scan")[:1])
    uploads.update(on_line=current.kind == Scan.Kind.ARCHIVE)
    if current.kind == Scan.Kind.ARCHIVE:
        first = uploads.aggregate(first=Min("date", default=current.input_at))["first"]
        commits.filter(date__gte=first).update(on_line=False)
        return
    if current.git_url != job.git_url:
        # Perhaps another project. The job brings back the commits that the two share.
        commits.update(on_line=False)
        Job.objects.filter(pk=job.pk).update(git_url=current.git_url, pending=[], planned=0)
    commits.filter(key=current.commit).update(on_line=True)


def _census_of_scan(scan: Scan) -> Census:
    tests = Test.objects.filter(info__repository=scan.repository_id, info__links__scan=scan)
    place = ("info__path", "info__module", "framework", "status")
    running = tests.exclude(status__in=IDLE_STATUSES).values_list(*place).annotate(Count("pk")).order_by()
    counts: Counter[Kind] = Counter()
    for path, module, framework, status, count in running:
        counts[path, module, framework, status, None] = count
    findings = Finding.objects.filter(info__repository=scan.repository_id, info__links__scan=scan).exclude(
        config_status=""
    )
    dismissed = {row[:3]: row[3] for row in findings.values_list("rule", "info__path", "subject", "config_status")}
    idle_tests = []
    idle = tests.filter(status__in=IDLE_STATUSES).values_list(*place, "suite", "name", "reason", "stopped_by")
    for path, module, framework, status, suite, name, reason, stop in idle.iterator():
        cause = _cause(reason, stop, dismissed) if status == "unreachable" else None
        counts[path, module, framework, status, cause] += 1
        idle_tests.append(IdleTest(path, suite, name, status, cause))
    excluded = TestInfo.objects.linked_to(scan).filter(config_exclusion__isnull=False)
    return census_of(counts, idle_tests, set(excluded.values_list("path", flat=True)))


def _cause(rule: str, stop: dict[str, Any] | None, dismissed: dict[tuple[str, str, str], str]) -> Cause | None:
    if not stop:
        return None
    key = (rule, stop["path"], stop["subject"])
    return Cause(*key, stop["status"], dismissed.get(key, ""))
