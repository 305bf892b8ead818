"""The scan that tells whether a repository's numbers are up to date.

It is the current scan, or a later one that was meant to replace it. The scan of a comparison or of another branch
must raise no alarm when it fails, nor hide one when it is done.
"""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan

# A clone of a named ref is not known to be on the mainline until it has been fetched.
_OF_SHOWN_BRANCH = Q(on_mainline=True) | Q(kind=Scan.Kind.GIT, ref=F("repository__current_scan__ref"))
_WOULD_REPLACE = _OF_SHOWN_BRANCH & Q(on_demand=None) & ~Q(status=Scan.Status.DONE)
_TELLING = Q(pk=F("repository__current_scan")) | Q(repository__current_scan=None) | _WOULD_REPLACE


def last_scan_first(repository: Repository | OuterRef) -> QuerySet[Scan]:
    return Scan.objects.filter(_TELLING, repository=repository).order_by("-pk")


def last_scan_of(repository: Repository) -> Scan | None:
    return last_scan_first(repository).first()


def last_scans(repositories: QuerySet[Repository]) -> dict[int, Scan]:
    """By repository, in one query."""
    ids = repositories.values(last_id=Subquery(last_scan_first(OuterRef("pk")).values("pk")[:1]))
    return {scan.repository_id: scan for scan in Scan.objects.filter(pk__in=ids)}
