"""One worker's hold on one scan. Every write is conditioned on it, so a worker that lost it can do no harm."""

from typing import Self

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from dashboard.scans import dispatch, hooks
from dashboard.scans.child.rows import storable
from dashboard.scans.current import advance_current_scan
from dashboard.scans.holding import Hold
from dashboard.scans.holding import Superseded as Superseded
from dashboard.scans.models import Blame, Module, Scan, ScanFile, SkippedFile, Tally
from detector.errors import InputError


class Attempt(Hold):
    def __init__(self, scan: Scan, row: QuerySet[Scan] | None = None) -> None:
        """`row` narrows the condition under which this may write."""
        self.scan = scan
        rows = Scan.objects.all() if row is None else row
        super().__init__(scan, rows.filter(pk=scan.pk, status=Scan.Status.RUNNING, attempt=scan.attempt))

    @classmethod
    def claim(cls, scan_id: int) -> Self | None:
        """None unless the scan is queued, so a repeated message does nothing."""
        now = timezone.now()
        with transaction.atomic():
            if not Scan.objects.filter(pk=scan_id, status=Scan.Status.QUEUED).update(
                status=Scan.Status.RUNNING, attempt=F("attempt") + 1, started_at=now, heartbeat_at=now
            ):
                return None
            scan = Scan.objects.select_related("repository").get(pk=scan_id)
            discard_results(scan)
        return cls(scan)

    def enter(self, stage: Scan.Stage, done: int = 0, total: int = 0) -> None:
        self.write(stage=stage, progress_done=done, progress_total=total)

    def finish(self) -> None:
        with transaction.atomic():
            self.write(status=Scan.Status.DONE, finished_at=timezone.now())
            advance_current_scan(self.scan)
            hooks.scan_done.send(sender=Scan, scan=self.scan)

    def fail(self, error: InputError) -> None:
        with transaction.atomic():
            self.write(
                status=Scan.Status.FAILED,
                finished_at=timezone.now(),
                error_code=error.code,
                error=storable(str(error)),
                next_step=storable(error.next_step),
            )
            discard_results(self.scan)

    def requeue_or_fail(self, error: InputError) -> None:
        if self.scan.attempt >= self.scan.last_attempt:
            self.fail(error)
        else:
            self.write(**dispatch.WAITING)
            dispatch.send_on_commit(self.scan.pk)


def discard_results(scan: Scan) -> None:
    """Drops what an unfinished attempt wrote. File rows stay: they are whole, and other scans may share them."""
    for model in (ScanFile, Module, SkippedFile, Tally, Blame):
        model.objects.filter(scan=scan).delete()
