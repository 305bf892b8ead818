"""Scans of revisions that someone wants to compare. Viewers may ask for them, so they are rationed."""

from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from dashboard.compare.models import OnDemandScan
from dashboard.compare.sample_revisions import store_revision
from dashboard.repositories.models import Repository
from dashboard.scans import dispatch
from dashboard.scans.models import Scan
from detector.errors import InputError

# Two comparisons' worth, for each repository and for each user.
MOST_UNFINISHED = 4
MOST_IN_AN_HOUR = 60
# A branch moves, so its scan answers a repeated request only for this long.
FRESH_FOR = timedelta(minutes=1)
# Older than any real input, so that the scan displaces none.
NO_INPUT_DATE = datetime(1970, 1, 1, tzinfo=UTC)


def origin_of(repository: Repository) -> Scan | None:
    """The scan that tells where the repository's revisions are. None if it has had only uploads."""
    current = repository.current_scan
    if current is None or current.kind != Scan.Kind.ARCHIVE:
        return current
    return repository.scans.done().exclude(kind=Scan.Kind.ARCHIVE).order_by("on_mainline", "pk").last()


@transaction.atomic
def scan_revision(repository: Repository, user: User, revision: str) -> Scan:
    """Queues a scan, unless one is under way already. Raises InputError."""
    if (origin := origin_of(repository)) is None:
        raise no_revisions()
    # The locks keep simultaneous requests from each finding room.
    Repository.objects.select_for_update(no_key=True).get(pk=repository.pk)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    same = Scan.objects.filter(on_demand__isnull=False, repository=repository, git_url=origin.git_url, ref=revision)
    same = same.filter(base_rescan=None)
    fresh = same.done().filter(finished_at__gte=timezone.now() - FRESH_FOR).exclude(commit__startswith=revision)
    if earlier := (same.unfinished() | fresh).order_by("pk").last():
        return earlier
    _require_room(repository, user)
    is_sample = origin.kind == Scan.Kind.SAMPLE
    source = store_revision(repository, revision) if is_sample else {"kind": origin.kind, "git_url": origin.git_url}
    scan = Scan.objects.create(
        repository=repository, ref=revision, submitted_by=user, on_mainline=False, input_at=NO_INPUT_DATE, **source
    )
    OnDemandScan.objects.create(scan=scan)
    dispatch.send_on_commit(scan.pk)
    return scan


def keep_off_the_mainline(scan: Scan, **_: object) -> None:
    """Wherever its commit lies, such a scan becomes neither the current one nor a point in history."""
    if Scan.objects.filter(pk=scan.pk, on_demand__isnull=False).update(on_mainline=False):
        scan.on_mainline = False


def no_revisions() -> InputError:
    return InputError(
        "no-revisions",
        "This repository has not been scanned from git, so it has no revisions to compare.",
        "Choose two of its scans, or submit its git URL.",
    )


def _require_room(repository: Repository, user: User) -> None:
    on_demand = Scan.objects.filter(on_demand__isnull=False)
    for whose in (Q(repository=repository), Q(submitted_by=user)):
        if on_demand.unfinished().filter(whose).count() >= MOST_UNFINISHED:
            cause = "Other revisions are still being scanned for comparisons."
            raise InputError("too-many-scans", cause, "Try again when they are done.")
    recent = on_demand.filter(submitted_by=user, created_at__gte=timezone.now() - timedelta(hours=1))
    if recent.count() >= MOST_IN_AN_HOUR:
        cause = f"You have had {MOST_IN_AN_HOUR} revisions scanned in the last hour."
        raise InputError("too-many-scans", cause, "Try again later, or run `testcensus diff` on a clone.")
