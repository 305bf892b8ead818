"""Makes up for dead workers and lost messages, and sends the jobs that gave way to scans."""

from django.utils import timezone

from dashboard.history import queueing
from dashboard.history.models import Job
from dashboard.history.slices import Slice
from dashboard.scans.models import Scan
from dashboard.scans.sweeping import SILENCE, WAIT_WHEN_BUSY, WAIT_WHEN_IDLE


def sweep() -> None:
    _take_back_silent_jobs()
    _send_waiting_jobs()


def _take_back_silent_jobs() -> None:
    silent = Job.objects.filter(status=Job.Status.RUNNING, heartbeat_at__lt=timezone.now() - SILENCE)
    for job in list(silent):
        Slice(job, silent).take_back()


def _send_waiting_jobs() -> None:
    if Scan.objects.filter(status=Scan.Status.QUEUED).exists():
        return
    wait = WAIT_WHEN_BUSY if Job.objects.filter(status=Job.Status.RUNNING).exists() else WAIT_WHEN_IDLE
    queued = Job.objects.filter(status=Job.Status.QUEUED)
    queued.filter(sent_at__lt=timezone.now() - wait).update(sent_at=None)
    due = queued.filter(sent_at=None)
    for repository_id in list(due.order_by("heartbeat_at").values_list("pk", flat=True)):
        if not queueing.send(repository_id):
            return
