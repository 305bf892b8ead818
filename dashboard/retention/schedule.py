"""Gives each repository its daily turn, in slices that leave the worker to scans in between."""

import logging
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.retention.models import Turn
from dashboard.retention.pruning import prune_repository
from dashboard.scans.deleting import Pace

logger = logging.getLogger(__name__)

SLICE_SECONDS = 10
# After an upgrade, the operator has this long to choose other periods.
FIRST_TURN_AFTER = timedelta(days=7)
BETWEEN_TURNS = timedelta(days=1)
# A turn that fails, or whose worker dies, comes again after this.
RETRY_AFTER = timedelta(minutes=50)


class _SliceIsOver(Exception):
    pass


def prune_what_is_due() -> bool:
    """True if more is due."""
    now, pace, ends_at = timezone.now(), Pace(), monotonic() + SLICE_SECONDS

    def between() -> None:
        pace()
        if monotonic() >= ends_at:
            raise _SliceIsOver

    for pk in list(Repository.objects.exclude(pk__in=Turn.objects.values("pk")).values_list("pk", flat=True)):
        Turn.objects.get_or_create(pk=pk, defaults={"due_at": now + FIRST_TURN_AFTER})
    due = Turn.objects.filter(due_at__lte=now)
    for pk in list(due.order_by("due_at", "pk").values_list("pk", flat=True)):
        if not due.filter(pk=pk).update(due_at=now + RETRY_AFTER):
            continue
        try:
            if _take_turn(pk, between):
                Turn.objects.filter(pk=pk).update(due_at=now + BETWEEN_TURNS)
        except _SliceIsOver:
            Turn.objects.filter(pk=pk).update(due_at=now)
            return True
        except Exception:
            logger.exception("Repository %s: pruning failed", pk)
        if monotonic() >= ends_at:
            return True
    return False


def _take_turn(repository_id: int, between: Callable[[], None]) -> bool:
    """False if something is left for a later try."""
    if (repository := Repository.objects.filter(pk=repository_id).first()) is None:
        return True
    pruned = prune_repository(repository, timezone.now(), between)
    if pruned.scan_ids or pruned.archive_sizes:
        counts = len(pruned.scan_ids), len(pruned.archive_sizes)
        logger.info("Repository %s: pruned %s scans and %s archives", repository_id, *counts)
    return not pruned.must_return
