"""What waits and what runs. The row is the job, so the database knows it even when the broker has lost its messages."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Case, Count, F, Min, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from dashboard.history.models import Job
from dashboard.scans.models import Scan
from dashboard.updates.models import Watch

# Long enough for a sweep to have taken back a dead worker's scan, and to have sent a lost message again.
STALLED_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class Queue:
    waiting: int
    running: int
    longest_wait: timedelta


def by_kind() -> dict[str, Queue]:
    # Going back in the queue stamps the heartbeat, so a retried scan has not waited since the day it was submitted.
    # A long list in the background is no sign of too few workers.
    fresh_since = Case(When(can_wait=False, then=Coalesce("heartbeat_at", "created_at")))
    return {
        "scan": _measure(Scan.objects.all(), Scan.Status.RUNNING, fresh_since),
        "history": _measure(Job.objects.all(), Job.Status.RUNNING, F("heartbeat_at")),
        "update": _measure(Watch.objects.all(), Watch.Status.CHECKING, F("heartbeat_at")),
    }


def is_stalled() -> bool:
    """A scan has waited long, and no worker has worked on any in that time. A long queue that moves is no fault."""
    since = timezone.now() - STALLED_AFTER
    waiting = Scan.objects.filter(status=Scan.Status.QUEUED).alias(since=Coalesce("heartbeat_at", "created_at"))
    worked_on = Scan.objects.exclude(status=Scan.Status.QUEUED).filter(heartbeat_at__gte=since)
    return waiting.filter(since__lt=since).exists() and not worked_on.exists()


def _measure(rows: QuerySet[Any], running: str, waiting_since: F | Case) -> Queue:
    waits = Q(status="queued")
    found = rows.filter(status__in=["queued", running]).aggregate(
        waiting=Count("pk", filter=waits), running=Count("pk", filter=~waits), since=Min(waiting_since, filter=waits)
    )
    now = timezone.now()
    return Queue(found["waiting"], found["running"], max(now - (found["since"] or now), timedelta()))
