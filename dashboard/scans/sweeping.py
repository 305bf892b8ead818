"""Makes up for dead workers and lost messages."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.scans import dispatch, workspace
from dashboard.scans.attempts import Attempt
from dashboard.scans.models import Scan

_SWEEP = timedelta(seconds=settings.SWEEP_SECONDS)
# By default well above the 20 seconds that a live worker may wait for SQLite's lock.
SILENCE = 4 * _SWEEP
# A scan that waits while nothing runs has lost its message. Behind other scans, it most likely has not.
WAIT_WHEN_IDLE = 2 * _SWEEP
WAIT_WHEN_BUSY = 40 * _SWEEP


def sweep() -> None:
    try:
        sweep_this_disk()  # First: on a full disk the database may take no write until those files are gone.
    finally:
        _take_back_silent_scans()
        _resend_waiting_scans()


def sweep_this_disk() -> None:
    workspace.remove_abandoned_scratch()
    workspace.remove_abandoned_uploads()
    workspace.tidy_abandoned_mirrors()
    _remove_folders_of_deleted_repositories()


def _remove_folders_of_deleted_repositories() -> None:
    """The process that deleted one may have had another disk."""
    folders = workspace.kept_folders()  # Listed first, so that a new repository's is not taken for one.
    existing = set(Repository.objects.values_list("pk", flat=True))
    for repository_id, folder in folders:
        if repository_id not in existing:
            workspace.remove_kept(folder)


def _take_back_silent_scans() -> None:
    silent = Scan.objects.filter(status=Scan.Status.RUNNING, heartbeat_at__lt=timezone.now() - SILENCE)
    for scan in list(silent):
        Attempt(scan, silent).take_back()


def _resend_waiting_scans() -> None:
    for can_wait in (False, True):  # Each kind has a queue of its own.
        scans = Scan.objects.filter(can_wait=can_wait)
        queued = scans.filter(status=Scan.Status.QUEUED)
        if not queued.exists():
            continue
        due = queued.filter(Q(sent_at=None) | Q(sent_at__lt=_lost_if_sent_before(scans, can_wait=can_wait)))
        for scan_id in list(due.order_by("pk").values_list("pk", flat=True)):
            if not dispatch.send(scan_id):
                return


def _lost_if_sent_before(scans: QuerySet[Scan], *, can_wait: bool) -> datetime:
    now = timezone.now()
    running = (Scan.objects if can_wait else scans).filter(status=Scan.Status.RUNNING)
    if not running.exists():
        return now - WAIT_WHEN_IDLE
    # A queue keeps its order, so what a later scan has overtaken is no longer in it.
    latest = scans.exclude(started_at=None).order_by("pk").values_list("created_at", flat=True).last()
    return max(now - WAIT_WHEN_BUSY, latest - WAIT_WHEN_IDLE) if latest else now - WAIT_WHEN_BUSY
