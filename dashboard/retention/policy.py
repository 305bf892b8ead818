"""Which of a repository's scans may go. It only reads."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import Max, Q

from dashboard.api.models import MainlinePush
from dashboard.compare.on_demand import origin_of
from dashboard.repositories.last_scan import last_scan_of
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from dashboard.scans.models.scan import ScanQuerySet
from dashboard.updates.following import followed_by
from dashboard.updates.models import Watch
from dashboard.weekly.baselines import baselines
from dashboard.weekly.models import Subscription
from dashboard.weekly.schedule import WEEK

NEWEST_KEPT = 10
NEVER = datetime(1970, 1, 2, tzinfo=UTC)
# Someone who subscribes today is told of the last week.
SHORTEST_PERIOD = 2 * WEEK


def cutoff(days: int, now: datetime) -> datetime:
    """What is older may go."""
    return now - timedelta(days) if 0 < days < (now - NEVER).days else NEVER


def idle_since(moment: datetime) -> Q:
    """The scans that ended before it, and have been no push's base since."""
    ended = Q(status__in=[Scan.Status.DONE, Scan.Status.FAILED, Scan.Status.CANCELLED], finished_at__lt=moment)
    return ended & (Q(needed_at=None) | Q(needed_at__lt=moment))


def old_scans(repository: Repository, now: datetime) -> ScanQuerySet:
    """Those past their period, some of which may still be needed."""
    scans = Scan.objects.filter(repository=repository)
    if not settings.KEEP_SCANS_DAYS:
        return scans.none()
    on_the_line, long_idle = _on_the_line(repository), idle_since(_start_of_period(now))
    # A branch that pushes are compared with, such as a release's, is kept at least as long as the default one.
    aside = ~on_the_line & idle_since(cutoff(settings.KEEP_BRANCH_SCANS_DAYS, now)) & (Q(needed_at=None) | long_idle)
    return scans.filter((on_the_line & long_idle) | aside)


def prunable_scan_ids(repository: Repository, now: datetime) -> list[int]:
    """Oldest first."""
    if not (old := set(old_scans(repository, now).values_list("pk", flat=True))):
        return []
    return sorted(old - {*_needed_by_pages(repository), *_needed_by_updates(repository), *_bases(repository, now)})


def _start_of_period(now: datetime) -> datetime:
    return min(cutoff(settings.KEEP_SCANS_DAYS, now), now - SHORTEST_PERIOD)


def _on_the_line(repository: Repository) -> Q:
    """The default branch, and the ref that the pages show if that is another."""
    line, current = Q(on_mainline=True), repository.current_scan
    if current and not current.on_mainline:
        line |= Q(kind=current.kind, ref=current.ref)
    return line & Q(status=Scan.Status.DONE)


def _last(scans: ScanQuerySet) -> int | None:
    return scans.order_by("pk").values_list("pk", flat=True).last()


def _needed_by_pages(repository: Repository) -> Iterator[int | None]:
    scans = Scan.objects.filter(repository=repository)
    yield repository.current_scan_id
    yield _last(scans)
    if last := last_scan_of(repository):
        yield last.pk  # Says "Last scan failed".
    line = scans.filter(_on_the_line(repository)).order_by("-input_at", "-pk")
    yield from line.values_list("pk", flat=True)[:NEWEST_KEPT]
    if origin := origin_of(repository):
        yield origin.pk


def _needed_by_updates(repository: Repository) -> Iterator[int | None]:
    """Only its scans say what a repository follows, and what its default branch is called."""
    from_git = Scan.objects.filter(repository=repository, kind=Scan.Kind.GIT, on_demand=None)
    yield _last(from_git)
    yield _last(from_git.exclude(status=Scan.Status.CANCELLED))
    yield _last(from_git.done().filter(on_mainline=True))
    if followed := followed_by(repository):
        yield _last(followed.scans)
        yield _last(followed.scans.done())
    yield from Watch.objects.filter(repository=repository).values_list("scan", flat=True)
    yield MainlinePush.objects.filter(scan__repository=repository).aggregate(last=Max("pk"))["last"]


def _bases(repository: Repository, now: datetime) -> Iterator[int]:
    """What a weekly mail starts from, and where a branch that began within the period may have begun."""
    start = _start_of_period(now)
    told = Subscription.objects.filter(team=repository.team_id).values_list("told_until", "told_scans")
    for since, scan_ids in {(start, ()), *((since, tuple(scan_ids)) for since, scan_ids in told)}:
        yield from (each.scan.pk for each in baselines([repository], since, scan_ids).values())
    # A pull request may have another target than the default branch.
    recent = Scan.objects.done().filter(repository=repository, on_demand=None, finished_at__gte=start)
    yield from recent.exclude(ref="").values("ref").annotate(last=Max("pk")).values_list("last", flat=True)
