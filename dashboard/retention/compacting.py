"""Replaces a scanned upload by its difference from an earlier one, where that saves most of its bytes."""

import logging
import zlib
from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from dashboard.repositories.models import Repository
from dashboard.retention.models import Delta
from dashboard.scans import deltas, workspace
from dashboard.scans.models import Scan
from dashboard.storage import uploads
from dashboard.storage.errors import StorageError

logger = logging.getLogger(__name__)

SMALLEST_ARCHIVE = 64 * 1024
# An upload that has drifted further from the base stays whole, and is the base of those after it.
LARGEST_SHARE = 0.2


def compact_after_commit(scan: Scan, **kwargs: Any) -> None:
    if scan.kind == Scan.Kind.ARCHIVE:
        transaction.on_commit(partial(_compact_or_leave_whole, scan))


def _compact_or_leave_whole(scan: Scan) -> None:
    try:
        compact(scan)
    except (deltas.Unfit, StorageError, FileNotFoundError, EOFError, zlib.error):
        logger.debug("Scan %s: its archive stays whole", scan.pk)
    except Exception:
        logger.exception("Scan %s: its archive stays whole", scan.pk)


def compact(scan: Scan) -> None:
    if not (name := scan.archive.name) or default_storage.size(name) < SMALLEST_ARCHIVE:
        return
    tried = None
    # Another worker may meanwhile have made the base a delta, whose own base then serves.
    while (base_name := _base_for(scan)) and base_name != tried:
        if _may_depend(name, base_name) and _replace_by_delta(scan.repository_id, name, base_name):
            return
        tried = base_name


def _replace_by_delta(repository_id: int, name: str, base_name: str) -> bool:
    with workspace.scratch() as folder:
        archive, base_archive = uploads.fetch(name, folder / "archive"), uploads.fetch(base_name, folder / "earlier")
        if deltas.base_of(archive, name) or deltas.base_of(base_archive, base_name):
            return False
        base, delta = deltas.content_of(base_archive, folder / "base"), folder / "delta"
        deltas.write_delta(deltas.content_of(archive, folder / "content"), name, base, base_name, delta)
        if delta.stat().st_size > archive.stat().st_size * LARGEST_SHARE:
            return False
        deltas.apply_delta(delta, base, folder / "proof")
        if not _keep_base(repository_id, name, base_name):
            return False
        uploads.replace(name, delta)
    if not Delta.objects.filter(name=name).exists():  # Pruned or deleted meanwhile, and now back in storage.
        default_storage.delete(name)
    return True


@transaction.atomic
def _keep_base(repository_id: int, name: str, base_name: str) -> bool:
    # Pruning deletes archives under this lock.
    is_there = Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).first()
    if not (is_there and _may_depend(name, base_name) and all(map(default_storage.exists, (name, base_name)))):
        return False
    Delta.objects.create(repository_id=repository_id, name=name, base=base_name)
    return True


def _base_for(scan: Scan) -> str | None:
    """That of the upload before it. The default branch's is the likelier to resemble it."""
    earlier = Scan.objects.done().filter(repository=scan.repository_id, kind=Scan.Kind.ARCHIVE, pk__lt=scan.pk)
    last: str | None = earlier.order_by("on_mainline", "pk").values_list("archive", flat=True).last()
    return Delta.objects.filter(name=last or "").values_list("base", flat=True).first() or last


def _may_depend(name: str, base: str) -> bool:
    """No delta is the base of another."""
    return name != base and not (Delta.objects.filter(name__in=[name, base]) | Delta.objects.filter(base=name)).exists()
