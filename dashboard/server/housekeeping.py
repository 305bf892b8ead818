"""What each machine does for itself. A task would run on whichever worker took its message, and on no other disk."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from time import monotonic, sleep

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from dashboard.retention.caches import prune_caches
from dashboard.scans.sweeping import sweep_this_disk
from dashboard.storage import agreement
from dashboard.storage.errors import StorageError
from dashboard.storage.leftovers import delete_leftovers

PRUNE_SECONDS = 3600

logger = logging.getLogger(__name__)


def start() -> None:
    """Begins at once, which makes up for what was deleted while this machine was down."""
    for seconds, steps in (
        (settings.SWEEP_SECONDS, (sweep_this_disk, _compare_settings, delete_leftovers)),
        (PRUNE_SECONDS, (_prune_caches,)),
    ):
        threading.Thread(target=_repeat, args=(seconds, steps), name="housekeeping", daemon=True).start()


def _repeat(seconds: int, steps: tuple[Callable[[], None], ...]) -> None:
    while True:
        next_at = monotonic() + seconds
        for step in steps:
            _try(step)
        connection.close()
        sleep(max(1, next_at - monotonic()))


def _try(step: Callable[[], None]) -> None:
    try:
        step()
    except (Error, OSError, StorageError) as error:
        logger.warning("Housekeeping is put off: %s", error)
    except Exception:
        logger.exception("Housekeeping failed")


def _prune_caches() -> None:
    for folder, size in prune_caches(timezone.now()):
        logger.info("Pruned %s, of %s bytes", folder, size)


def _compare_settings() -> None:
    if variables := agreement.differences():
        _warn_once(str(agreement.disagreement(variables)))


@cache
def _warn_once(text: str) -> None:
    logger.error("%s", text)
