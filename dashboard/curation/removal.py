"""Deletes a repository of any size, with all that was stored of its source.

It is first withdrawn, in one short transaction. Its scans and files are then erased in batches, which nobody sees.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from secrets import token_hex
from time import monotonic

from auditlog.context import disable_auditlog
from auditlog.diff import model_instance_diff
from auditlog.models import LogEntry
from django.db import connection, transaction
from django.db.models import ForeignObjectRel
from django.db.models.deletion import Collector
from django.utils import timezone

from dashboard.history.models import Job
from dashboard.repositories.models import Repository
from dashboard.scans import dispatch, workspace
from dashboard.scans.deleting import TEXTS_PER_BATCH, Pace, delete_files, delete_in_batches
from dashboard.scans.models import Blame, Derived, Scan, ScanFile, SourceText, TestInfo
from dashboard.storage import uploads
from dashboard.storage.errors import StorageError

FILES_PER_BATCH = 2000
LINKS_PER_BATCH = 10_000
# With more files than this in all its scans together, a repository is left to a worker.
MAX_FILES_IN_A_REQUEST = 20_000
SLICE_SECONDS = 10
_BULKY = (Scan, TestInfo, SourceText, Derived)


def remove_repository(repository: Repository) -> None:
    """All of it, before it returns. Call it outside a transaction."""
    _withdraw(repository)
    _erase(repository.pk)


def begin_removal(repository: Repository) -> None:
    """For a request, which must not take long. It may be in a transaction."""
    from dashboard.curation.tasks import erase  # It imports this module.

    _withdraw(repository)
    if ScanFile.objects.filter(scan__repository=repository)[MAX_FILES_IN_A_REQUEST:].exists():
        transaction.on_commit(partial(dispatch.deliver, erase, repository.pk, f"The removal of {repository}"))
    else:
        transaction.on_commit(partial(_erase, repository.pk))


def erase_for_a_while(repository_id: int | None = None) -> bool:
    """Of that withdrawn repository, or of all. True if more is left."""
    withdrawn = Repository.objects.exclude(deleted_at=None).order_by("pk").values_list("pk", flat=True)
    ends_at, pace = monotonic() + SLICE_SECONDS, Pace()
    for pk in list(withdrawn.filter(pk=repository_id) if repository_id else withdrawn):
        for _ in _erasing(pk):
            pace()
            if monotonic() >= ends_at:
                return True
    return False


@transaction.atomic
def _withdraw(repository: Repository) -> None:
    """Afterwards nothing leads to it, nothing acts for it, and its name is free."""
    now = timezone.now()
    # Scan, repository, job: the order in which workers lock them. A worker stops at its next write.
    repository.scans.unfinished().update(status=Scan.Status.CANCELLED, finished_at=now)
    row = Repository.objects.present().filter(pk=repository.pk)
    if row.select_for_update(no_key=True).first() is None:
        return
    Job.objects.select_for_update().filter(pk=repository.pk).first()
    collector = Collector(row.db, origin=repository)
    for relation in Repository._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model not in _BULKY:
            collector.collect(relation.field.model._base_manager.filter(**{relation.field.name: repository}))
    collector.delete()
    # Now, while the request still says who did it.
    changes = model_instance_diff(repository, None)
    LogEntry.objects.log_create(repository, action=LogEntry.Action.DELETE, changes=changes)
    row.update(deleted_at=now, current_scan=None, name=f"{repository.name[:150]} (being deleted, {token_hex(4)})")


def _erase(repository_id: int) -> None:
    pace = Pace()
    for _ in _erasing(repository_id):
        pace()


def _erasing(repository_id: int) -> Iterator[None]:
    """Yields between transactions. It can be stopped there, and begun again."""
    _delete_archives(repository_id)
    scans = Scan.objects.filter(repository=repository_id)
    while scan_id := scans.order_by("pk").values_list("pk", flat=True).last():
        for model in (ScanFile, Blame):
            yield from delete_in_batches(model.objects.filter(scan=scan_id), LINKS_PER_BATCH)
        with transaction.atomic():
            scans.select_for_update().filter(pk=scan_id).first()  # Or its worker adds rows that the cascade misses.
            scans.filter(pk=scan_id).delete()
        yield
    while _delete_some_files(repository_id):
        yield
    yield from delete_in_batches(SourceText.objects.filter(repository=repository_id), TEXTS_PER_BATCH)
    _delete_with_history(repository_id)
    _delete_archives(repository_id)  # One may have arrived meanwhile.
    for kind in workspace.KEPT_KINDS:
        # One that is in use goes with a later sweep, as do those on other workers' disks.
        workspace.remove_kept(workspace.kept_folder(kind, repository_id))
    _empty_write_ahead_log()


@transaction.atomic
def _delete_with_history(repository_id: int) -> None:
    # Locked in the workers' order, so that a history run adds no point that the cascade misses.
    if repository := Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).first():
        Job.objects.select_for_update().filter(pk=repository_id).first()
        Repository.objects.select_for_update().filter(pk=repository_id).first()  # Holds back every other new row.
        with disable_auditlog():  # The withdrawal is in it.
            repository.delete()


def _delete_archives(repository_id: int) -> None:
    with suppress(StorageError):  # Housekeeping deletes them when the bucket is back.
        uploads.delete_all(repository_id)


@transaction.atomic
def _delete_some_files(repository_id: int) -> bool:
    """False once none is left."""
    # Under this lock, no file gets its SearchText between the two being deleted.
    Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).exists()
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
