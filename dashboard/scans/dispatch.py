"""Tells the workers of a queued scan. The row is the job, so a message may be lost, late or repeated."""

import logging
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dashboard.scans.models import Scan
from dashboard.server import lanes

logger = logging.getLogger(__name__)

# The fields of a scan that goes back in the queue.
WAITING = {
    "status": Scan.Status.QUEUED,
    "stage": Scan.Stage.WAITING,
    "progress_done": 0,
    "progress_total": 0,
    "sent_at": None,
}


def send_on_commit(scan_id: int) -> None:
    transaction.on_commit(partial(send, scan_id), robust=True)


def send(scan_id: int) -> bool:
    """False if the broker is down. The scan stays queued, and a sweep sends it later."""
    from dashboard.scans.tasks import run_scan  # The task's own code requeues through this module.

    queued = Scan.objects.filter(pk=scan_id, status=Scan.Status.QUEUED)
    lane = lanes.BACKGROUND if queued.filter(can_wait=True).exists() else lanes.FRESH
    if is_sent := deliver(run_scan, scan_id, f"Scan {scan_id}", lane):
        queued.update(sent_at=timezone.now())
    return is_sent


def hurry(scans: QuerySet[Scan]) -> None:
    """Someone waits for these now, so those that are queued in the background join the fresh scans."""
    for scan_id in list(scans.filter(status=Scan.Status.QUEUED, can_wait=True).values_list("pk", flat=True)):
        Scan.objects.filter(pk=scan_id).update(can_wait=False, sent_at=None)
        send_on_commit(scan_id)


def deliver(task: Any, row_id: int, name: str, lane: lanes.Lane | None = None) -> bool:
    """Whether the broker took the Celery task's message. Someone may be waiting for a response, so it gets one try."""
    queue = (lane or lanes.LANE_OF_TASK[task.name]).queue
    try:
        with task.app.connection_for_write(connect_timeout=2) as connection:
            connection.ensure_connection(max_retries=0)
            task.apply_async((row_id,), queue=queue, connection=connection, retry=False)
    except Exception as error:  # Each transport has its own kinds.
        logger.warning("%s stays queued: the broker did not take its message (%s)", name, error)
        return False
    return True
