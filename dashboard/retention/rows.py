"""Prunes the database. Each step is one short transaction, which looks again at what it is about to delete."""

from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef

from dashboard.repositories.models import Repository
from dashboard.retention import policy
from dashboard.retention.models import PrunedScan
from dashboard.scans.batches import batches
from dashboard.scans.deleting import TEXTS_PER_BATCH, delete_files
from dashboard.scans.models import Scan, ScanFile, SourceText, TestInfo

ROWS_PER_BATCH = 5000
# A file's own row and its signals, roughly.
ROWS_OF_A_FILE = 10


@transaction.atomic
def prune_scan(repository_id: int, scan_id: int, now: datetime) -> bool:
    """Whole or not at all, so that no page shows half of it. False if it has been retried or needed meanwhile."""
    if (repository := _locked(repository_id)) is None or repository.current_scan_id == scan_id:
        return False
    scan = policy.old_scans(repository, now).select_for_update(skip_locked=True).filter(pk=scan_id).first()
    if scan is None:
        return False
    PrunedScan.objects.create(
        id=scan_id, repository=repository, commit=scan.commit, submitted_at=scan.created_at, pruned_at=now
    )
    scan.delete()
    return True


def prune_unshared_files(repository_id: int, between: Callable[[], None]) -> None:
    """The rows of file versions that no scan has."""
    is_linked = Exists(ScanFile.objects.filter(info=OuterRef("pk")))
    unshared = TestInfo.objects.filter(~is_linked)
    test_counts = dict(unshared.filter(repository=repository_id).values_list("pk", "test_count"))
    for ids in batches(test_counts, lambda pk: ROWS_OF_A_FILE + test_counts[pk], ROWS_PER_BATCH):
        with transaction.atomic():
            _locked(repository_id)  # A scan finds a row and links to it under this lock.
            still = list(unshared.filter(pk__in=ids).values_list("pk", flat=True))
            delete_files(TestInfo.objects.filter(pk__in=still))
        between()


def prune_unshared_texts(repository_id: int, between: Callable[[], None]) -> bool:
    """False if it had to stop for a scan, which counts on the texts that were stored when it began."""
    scans = Scan.objects.filter(repository=repository_id)
    files = TestInfo.objects.filter(repository=repository_id)
    newest_file = files.order_by("pk").values_list("pk", flat=True).last() or 0
    used = set(files.values_list("content_id", flat=True).iterator())
    texts = SourceText.objects.filter(repository=repository_id).values_list("pk", "content_id")
    unused = [pk for pk, content_id in texts.iterator() if content_id not in used]
    for start in range(0, len(unused), TEXTS_PER_BATCH):
        with transaction.atomic():
            # On PostgreSQL, the first lock holds back new scans and the second retries.
            Repository.objects.select_for_update().filter(pk=repository_id).first()
            ended_badly = scans.filter(status__in=[Scan.Status.FAILED, Scan.Status.CANCELLED])
            list(ended_badly.select_for_update().values_list("pk"))
            if scans.unfinished().exists():
                return False
            batch = SourceText.objects.filter(pk__in=unused[start : start + TEXTS_PER_BATCH])
            batch.exclude(content_id__in=files.filter(pk__gt=newest_file).values("content_id")).delete()
        between()
    return True


def _locked(repository_id: int) -> Repository | None:
    return Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).first()
