"""One check: fetch what the repository follows, and start a scan if its head has moved."""

import logging
from datetime import timedelta

from django.utils import timezone

from dashboard.scans import inputs, submission, workspace
from dashboard.scans.holding import Superseded
from dashboard.scans.models import Scan
from dashboard.updates import watches
from dashboard.updates.checks import Check
from dashboard.updates.following import Followed, followed_by
from dashboard.updates.models import AutomaticScan, Watch
from detector.sources.git import Revision

logger = logging.getLogger(__name__)

# How long a slow host may keep a worker from a scan that waits for one.
PATIENCE = timedelta(seconds=30)


class _ScanIsWaiting(Exception):
    pass


def run(repository_id: int) -> None:
    if (check := Check.claim(repository_id)) is None:
        return
    try:
        check.do_or_record_why_not(lambda: _check(check))
    except Superseded:
        logger.info("%s: stopped, as it was deleted or taken back", check.watch)
    else:
        logger.debug("%s: %s", check.watch, check.watch.error_code or check.watch.status)


def _check(check: Check) -> None:
    followed = followed_by(check.watch.repository)
    try:
        head = _fetch(check, followed) if followed else None
    except _ScanIsWaiting:
        check.put_back()
        return
    with check.ending() as watch:
        # Asked again: a person's scan may have ended meanwhile, and may have been of another address.
        latest = followed_by(watch.repository)
        scan = _scan_if_new(check, latest, head) if head and latest and latest == followed else None
        if scan:
            check.write(status=Watch.Status.SCANNING, scan=scan)
        else:
            check.write(**watches.after_success(watch))


def _fetch(check: Check, followed: Followed) -> Revision:
    began_at = timezone.now()

    def tick() -> None:
        check.tick()
        long_ago = timezone.now() - PATIENCE
        if began_at < long_ago and Scan.objects.filter(status=Scan.Status.QUEUED, sent_at__lt=long_ago).exists():
            raise _ScanIsWaiting

    repository_id = followed.repository.pk
    with workspace.locked_mirror(repository_id, tick) as mirror:
        return inputs.fetch_into(repository_id, mirror, followed.url, followed.ref, tick)


def _scan_if_new(check: Check, followed: Followed, head: Revision) -> Scan | None:
    if head.commit == followed.scanned_commit:
        return None
    last = followed.scans.last()
    if last and last.status == Scan.Status.QUEUED:
        return last  # It has yet to fetch, so it will see this head.
    if last and last.commit == head.commit:
        if last.status == Scan.Status.FAILED:
            return submission.retry(last, last.submitted_by)
        if last.status == Scan.Status.CANCELLED:
            return None  # Someone did not want this commit scanned.
        if last.status == Scan.Status.RUNNING:
            return last
    scan = submission.queue_scan(
        followed.repository,
        None,
        kind=Scan.Kind.GIT,
        git_url=followed.url,
        ref=followed.ref,
        commit=head.commit,
        on_mainline=head.on_mainline,
        can_wait=not check.watch.wanted_by,
    )
    AutomaticScan.objects.create(scan=scan, trigger=check.trigger)
    return scan
