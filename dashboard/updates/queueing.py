"""Starts the checks that are due, a few at a time, so that people's own scans find a worker."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from dashboard.scans.dispatch import deliver, hurry
from dashboard.scans.models import Scan
from dashboard.server.lanes import background_share
from dashboard.updates.models import Watch

# On a server whose queue is never empty, a check that is this late joins it all the same.
LONGEST_DEFERRAL = timedelta(minutes=15)


def start_due_checks() -> None:
    from dashboard.updates.tasks import run_check  # The task starts the next check through this module.

    # A repository is not checked while it has a scan to run, so a push must not find that scan at the back.
    hurry(Scan.objects.filter(repository__watch__wanted_at__lte=timezone.now()))
    for repository_id in _queue_due_checks():
        if not deliver(run_check, repository_id, str(Watch(pk=repository_id))):
            Watch.objects.filter(pk=repository_id, status=Watch.Status.QUEUED).update(status=Watch.Status.IDLE)


@transaction.atomic
def _queue_due_checks() -> list[int]:
    # Every caller locks the same row, so that two do not each find the same room.
    Watch.objects.select_for_update().order_by("pk").first()
    busy = Watch.objects.exclude(status=Watch.Status.IDLE)
    queued_scans = Scan.objects.filter(status=Scan.Status.QUEUED)
    # Such a scan holds the mirror, and the check would hold a process while it waited.
    is_scanning = Exists(Scan.objects.unfinished().filter(repository=OuterRef("pk"), kind=Scan.Kind.GIT))
    free = Watch.objects.filter(~is_scanning, status=Watch.Status.IDLE)

    # What was asked for, by a push or a person, has room of its own, whatever the schedules are doing.
    is_scan = Q(status=Watch.Status.SCANNING)
    asked_and_busy = busy.filter((is_scan & Q(scan__can_wait=False)) | (~is_scan & Q(wanted_at__isnull=False)))
    asked = free.filter(wanted_at__lte=_due_by(queued_scans.filter(can_wait=False))).order_by("wanted_at")
    scheduled = free.filter(wanted_at=None, due_at__lte=_due_by(queued_scans)).order_by("due_at")
    return [*_queue(asked, asked_and_busy), *_queue(scheduled, busy)]


def _due_by(scans_ahead: QuerySet[Scan]) -> datetime:
    return timezone.now() - (LONGEST_DEFERRAL if scans_ahead.exists() else timedelta())


def _queue(due: QuerySet[Watch], busy: QuerySet[Watch]) -> list[int]:
    """As many as the busy ones leave room for."""
    chosen = list(due.values_list("pk", flat=True)[: max(0, background_share() - busy.count())])
    idle = Watch.objects.filter(pk__in=chosen, status=Watch.Status.IDLE)
    idle.update(status=Watch.Status.QUEUED, heartbeat_at=timezone.now())
    return chosen
