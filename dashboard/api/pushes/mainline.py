"""Whether a push is of the default branch, and where it stands among that branch's scans."""

from datetime import datetime, timedelta

from django.db.models import Max, Min, Q
from django.utils import timezone

from dashboard.api.models import MainlinePush
from dashboard.api.pushes import USUAL_DEFAULT_BRANCHES
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan

ANCESTORS_KEPT = 100


def is_default_branch(repository: Repository, branch: str, declared: str) -> bool:
    """A sender that cannot tell, such as a shallow clone, goes by what the repository's earlier pushes said."""
    if declared:
        return branch == declared
    pushes = MainlinePush.objects.filter(scan__repository=repository).order_by("-pk")
    known = pushes.values_list("scan__ref", flat=True).first()
    return branch == known if known else branch in USUAL_DEFAULT_BRANCHES


def place_in_line(repository: Repository, commit: str, date: datetime | None, ancestors: list[str]) -> datetime:
    """The scan's `input_at`, which orders the current scan and history: now, or else before the newer commits."""
    if not commit:
        return timezone.now()
    line = repository.scans.filter(on_mainline=True).exclude(status__in=[Scan.Status.FAILED, Scan.Status.CANCELLED])
    descendants = MainlinePush.objects.filter(scan__repository=repository, ancestors__contains=commit)
    is_newer = Q(commit__in=descendants.values("scan__commit"))
    if date:
        is_newer |= Q(committed_at__gt=date)
    newer = line.filter(is_newer).exclude(commit__in=[commit, *ancestors])
    # What came before one of its ancestors is older too, whatever date it bears.
    if since := line.filter(commit__in=ancestors).aggregate(last=Max("input_at"))["last"]:
        newer = newer.filter(input_at__gt=since)
    before: datetime | None = newer.aggregate(first=Min("input_at"))["first"]
    if before is None:
        return timezone.now()
    after: datetime | None = line.filter(input_at__lt=before).aggregate(last=Max("input_at"))["last"]
    if date and date < before and (after is None or after < date):
        return date
    return after + (before - after) / 2 if after else before - timedelta(seconds=1)
