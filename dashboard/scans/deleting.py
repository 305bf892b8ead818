"""Deletes stored results in short transactions. Django's own cascade would load every row, in one long one."""

from collections.abc import Iterator
from time import monotonic, sleep
from typing import Any

from django.db.models import ForeignObjectRel, QuerySet

from dashboard.scans.models import TestInfo

TEXTS_PER_BATCH = 500
WORK_SECONDS = 0.15
# SQLite has no queue for its lock: a waiting writer looks again every tenth of a second.
PAUSE_SECONDS = 0.11


class Pace:
    """Call it between transactions, to let other writers in."""

    def __init__(self) -> None:
        self._paused_at = monotonic()

    def __call__(self) -> None:
        if monotonic() - self._paused_at >= WORK_SECONDS:
            sleep(PAUSE_SECONDS)
            self._paused_at = monotonic()


def delete_in_batches(rows: QuerySet[Any], size: int) -> Iterator[None]:
    """For rows that nothing points to. It yields after each batch."""
    while rows.model._base_manager.filter(pk__in=rows.values("pk")[:size]).delete()[0]:
        yield


def delete_files(batch: QuerySet[TestInfo]) -> int:
    """With their signals, tests and findings. Call it in a transaction."""
    for relation in TestInfo._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": batch}).delete()
    return batch._raw_delete(batch.db)
