"""Which uploaded archives may go. Their scans' results do not depend on them."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from dashboard.repositories.last_scan import last_scan_first
from dashboard.repositories.models import Repository
from dashboard.retention.models import Delta
from dashboard.retention.policy import cutoff
from dashboard.scans.models import Scan
from dashboard.storage import uploads


def prunable_archives(repository: Repository, now: datetime, going: Collection[int]) -> list[str]:
    """`going` are the ids of scans that are about to be pruned."""
    scans = Scan.objects.filter(repository=repository)
    old = cutoff(settings.KEEP_ARCHIVES_DAYS, now)
    # A new convention rescans the current scan, and the last one may be retried.
    lasting = [repository.current_scan_id or 0, scans.order_by("pk").values_list("pk", flat=True).last() or 0]
    lasting += last_scan_first(repository).values_list("pk", flat=True)[:1]
    wanting = scans.filter(Q(finished_at=None) | Q(finished_at__gte=old) | Q(pk__in=lasting))
    gone = set(going)
    wanted = {name for pk, name in wanting.values_list("pk", "archive") if pk not in gone}
    bases = dict(Delta.objects.filter(repository=repository).values_list("name", "base"))
    named = {*scans.values_list("archive", flat=True), *bases.values()}
    stored = uploads.names_of(repository.pk)
    unwanted = {
        name for name in stored if name not in wanted and (name in named or _is_left_over(name, repository, old))
    }
    unwanted -= {bases.get(name) for name in stored if name not in unwanted}
    return sorted(unwanted, key=lambda name: (name not in bases, name))  # Deltas before their bases.


def size_of(name: str) -> int:
    try:
        return default_storage.size(name)
    except FileNotFoundError:
        return 0


@transaction.atomic
def delete_unless_in_use(repository: Repository, name: str) -> bool:
    """It may have been rescanned, or become a base, since it was chosen."""
    Repository.objects.select_for_update(no_key=True).filter(pk=repository.pk).first()
    if any(default_storage.exists(each.name) for each in Delta.objects.filter(base=name)):
        return False
    if Scan.objects.unfinished().filter(repository=repository, archive=name).exists():
        return False
    default_storage.delete(name)
    Delta.objects.filter(Q(name=name) | Q(base=name)).delete()
    # A backup would report it as lost.
    Scan.objects.filter(repository=repository, archive=name).update(archive="")
    return True


def _is_left_over(name: str, repository: Repository, old: datetime) -> bool:
    """By a request that failed. A file that is older than the repository belongs to another database."""
    with suppress(FileNotFoundError):
        return repository.created_at < default_storage.get_modified_time(name) < old
    return False
