"""Makes up for dead workers and lost messages."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.scans import dispatch, failures, workspace
from dashboard.scans.attempts import Attempt, Superseded
from dashboard.scans.models import Scan

logger = logging.getLogger(__name__)

_SWEEP = timedelta(seconds=settings.SWEEP_SECONDS)
# By default well above the 20 seconds that a live worker may wait for SQLite's lock.
SILENCE = 4 * _SWEEP
# A scan that waits while nothing runs has lost its message. Behind other scans, it most likely has not.
WAIT_WHEN_IDLE = 2 * _SWEEP
WAIT_WHEN_BUSY = 40 * _SWEEP


def sweep() -> None:
    _take_back_silent_scans()
    _resend_waiting_scans()
    workspace.remove_abandoned_scratch()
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
        logger.warning("Scan %s: attempt %s fell silent", scan.pk, scan.attempt)
        with suppress(Superseded):
            Attempt(scan, silent).requeue_or_fail(failures.worker_lost())


def _resend_waiting_scans() -> None:
    wait = WAIT_WHEN_BUSY if Scan.objects.filter(status=Scan.Status.RUNNING).exists() else WAIT_WHEN_IDLE
    due = Scan.objects.filter(Q(sent_at=None) | Q(sent_at__lt=timezone.now() - wait), status=Scan.Status.QUEUED)
    for scan_id in list(due.order_by("pk").values_list("pk", flat=True)):
        if not dispatch.send(scan_id):
            return
