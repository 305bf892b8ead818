"""One worker's hold on a repository's job, for a slice of time that ends as soon as a scan needs the worker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from time import monotonic
from typing import Self

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from dashboard.history import queueing
from dashboard.history.models import Job, Point
from dashboard.scans.child.rows import storable
from dashboard.scans.holding import Hold
from dashboard.scans.models import Scan
from dashboard.scans.models.scan import MAX_ATTEMPTS
from dashboard.server import cores
from detector.errors import InputError

# After this, the next point ends the slice, so that other repositories get their turn.
SLICE_SECONDS = 30
SECONDS_BETWEEN_LOOKS = 0.25
# An idle worker takes a scan within this time, and then nothing need give way.
PATIENCE = timedelta(seconds=1.5)


class GiveWay(Exception):
    """The slice ends early, through no fault."""


def scans_ahead_of(repository_id: int, patience: timedelta = timedelta()) -> QuerySet[Scan]:
    """Those that wait for a worker, and the repository's own, which need its mirror."""
    waits = Q(status=Scan.Status.QUEUED, created_at__lte=timezone.now() - patience)
    return Scan.objects.unfinished().filter(waits | Q(repository=repository_id))


class Slice(Hold):
    def __init__(self, job: Job, row: QuerySet[Job] | None = None) -> None:
        """`row` narrows the condition under which this may write."""
        self.job = job
        self.started_at = timezone.now()
        self._looked_at = self._began_at = monotonic()
        rows = Job.objects.all() if row is None else row
        super().__init__(job, rows.filter(pk=job.pk, status=Job.Status.RUNNING, attempt=job.attempt))

    @classmethod
    def claim(cls, repository_id: int) -> Self | None:
        """None unless the job is queued and no scan is ahead of it. A sweep sends it again after those scans."""
        queued = Job.objects.filter(pk=repository_id, status=Job.Status.QUEUED)
        if cores.are_all_occupied() or scans_ahead_of(repository_id).exists():
            queued.update(sent_at=None)
            return None
        with transaction.atomic():
            if not queued.update(status=Job.Status.RUNNING, attempt=F("attempt") + 1, heartbeat_at=timezone.now()):
                return None
            return cls(Job.objects.select_related("repository").get(pk=repository_id))

    def tick(self) -> None:
        super().tick()
        if monotonic() - self._looked_at >= SECONDS_BETWEEN_LOOKS:
            self._looked_at = monotonic()
            if cores.are_all_occupied() or scans_ahead_of(self.job.pk, PATIENCE).exists():
                raise GiveWay

    def after_a_point(self) -> None:
        """Time ends a slice only here, so that each gets on, however long one point takes."""
        self.tick()
        if monotonic() - self._began_at >= SLICE_SECONDS:
            raise GiveWay

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """For work that cannot call `tick` for so long that a sweep would take the job back."""
        ended = Event()

        def beat() -> None:
            while not ended.wait(settings.SWEEP_SECONDS):
                with suppress(DatabaseError):
                    self._row.update(heartbeat_at=timezone.now())
                connection.close()

        thread = Thread(target=beat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def end(self, *, has_more: bool = False) -> None:
        """The job is done, or else goes to the back of the queue."""
        with transaction.atomic():
            self.write(last_attempt=self.job.attempt + MAX_ATTEMPTS)
            self.job.refresh_from_db(fields=["needs_plan"])
            if (
                has_more
                or self.job.pending
                or self.job.needs_plan
                or Point.objects.filter(repository=self.job.pk).lagging().exists()
            ):
                self._requeue()
            else:
                self.write(status=Job.Status.DONE, planned=0)

    def fail(self, error: InputError) -> None:
        cause, next_step = storable(error.cause), storable(error.next_step)
        self.write(status=Job.Status.FAILED, error_code=error.code, cause=cause, next_step=next_step)

    def requeue_or_fail(self, error: InputError) -> None:
        if self.job.attempt >= self.job.last_attempt:
            self.fail(error)
        else:
            self._requeue()

    def _requeue(self) -> None:
        self.write(**queueing.WAITING)
        queueing.send_on_commit(self.job.pk)
