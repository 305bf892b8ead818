"""Gives new repositories their schedule, makes up for dead workers and lost messages, and starts what is due."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from dashboard.scans.sweeping import SILENCE
from dashboard.updates import queueing, watches
from dashboard.updates.checks import Check
from dashboard.updates.models import Watch
from detector.errors import InputError


def sweep() -> None:
    _watch_new_repositories()
    _take_back_silent_checks()
    _note_ended_scans()
    queueing.start_due_checks()


def _watch_new_repositories() -> None:
    from_git = Exists(Scan.objects.filter(repository=OuterRef("pk"), kind=Scan.Kind.GIT))
    new = Repository.objects.present().filter(from_git, watch=None).values_list("pk", flat=True)
    Watch.objects.bulk_create(map(watches.new_watch, new), ignore_conflicts=True)


@transaction.atomic
def _take_back_silent_checks() -> None:
    silent = Watch.objects.filter(heartbeat_at__lt=timezone.now() - SILENCE)
    silent.filter(status=Watch.Status.QUEUED).update(status=Watch.Status.IDLE)
    for watch in silent.filter(status=Watch.Status.CHECKING).select_for_update().order_by("pk"):
        Check(watch).take_back()


@transaction.atomic
def _note_ended_scans() -> None:
    for watch in Watch.objects.filter(status=Watch.Status.SCANNING).select_for_update().order_by("pk"):
        scan = watch.scan
        if scan and scan.is_unfinished:
            continue
        if scan and scan.status == Scan.Status.FAILED:
            fields = watches.after_failure(watch, InputError(scan.error_code, scan.cause, scan.next_step))
        else:
            fields = watches.after_success(watch)
        Watch.objects.filter(pk=watch.pk).update(**fields)
