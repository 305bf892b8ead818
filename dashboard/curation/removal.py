"""Deletes a repository of any size, with all that was stored of its source."""

from contextlib import suppress

from django.db import connection, transaction

from dashboard.history.models import Job
from dashboard.repositories.models import Repository
from dashboard.scans import workspace
from dashboard.scans.deleting import TEXTS_PER_BATCH, Pace, delete_files
from dashboard.scans.models import Scan, SourceText, TestInfo
from dashboard.storage import uploads
from dashboard.storage.errors import StorageError

FILES_PER_BATCH = 10_000


def remove_repository(repository: Repository) -> None:
    """Call it outside a transaction. Cut short, it leaves a repository with whole scans or none, to delete again."""
    repository_id, pace = repository.pk, Pace()
    scans = Scan.objects.filter(repository=repository_id)
    _delete_archives(repository_id)
    # Scans go before their files: no page shows half of one, and a worker stops at its next write.
    while scan_id := scans.order_by("pk").values_list("pk", flat=True).last():
        with transaction.atomic():
            scans.select_for_update().filter(pk=scan_id).first()  # Or its worker adds rows that the cascade misses.
            scans.filter(pk=scan_id).delete()
        pace()
    while _delete_some_files(repository_id):
        pace()
    texts = SourceText.objects.filter(repository=repository_id)
    while texts.filter(pk__in=texts.values("pk")[:TEXTS_PER_BATCH]).delete()[0]:
        pace()
    _delete_with_history(repository)
    _delete_archives(repository_id)  # One may have arrived meanwhile.
    for kind in workspace.KEPT_KINDS:
        # One that is in use goes with a later sweep, as do those on other workers' disks.
        workspace.remove_kept(workspace.kept_folder(kind, repository_id))
    _empty_write_ahead_log()


@transaction.atomic
def _delete_with_history(repository: Repository) -> None:
    # Locked in the workers' order, so that a history run adds no point that the cascade misses.
    Repository.objects.select_for_update(no_key=True).filter(pk=repository.pk).first()
    Job.objects.select_for_update().filter(pk=repository.pk).first()
    repository.delete()


def _delete_archives(repository_id: int) -> None:
    with suppress(StorageError):  # Housekeeping deletes them when the bucket is back.
        uploads.delete_all(repository_id)


@transaction.atomic
def _delete_some_files(repository_id: int) -> bool:
    """False once none is left."""
    batch = TestInfo.objects.filter(repository=repository_id)
    # A range of an index, since lists of ids cost more to build than their rows to delete.
    last_path = batch.order_by("path").values_list("path", flat=True)[FILES_PER_BATCH:].first()
    delete_files(batch if last_path is None else batch.filter(path__lte=last_path))
    return last_path is not None


def _empty_write_ahead_log() -> None:
    """SQLite's log holds earlier versions of pages."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Writers wait while this waits for readers.
        cursor.execute("PRAGMA busy_timeout = 500")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")
