"""The health of the whole installation, as against that of one process."""

import logging

from django.conf import settings
from django.db import Error

from dashboard.monitoring import queues, roster
from dashboard.storage import uploads

OK = "ok"
DOWN = "down"
STALLED = "stalled"
# What would tell is itself down.
UNKNOWN = "unknown"

logger = logging.getLogger(__name__)


def examine() -> dict[str, str]:
    """States only: anyone may read them, and the reasons name hosts, so those go to the log."""
    return _database() | _broker() | _storage()


def is_healthy(states: dict[str, str]) -> bool:
    return all(state == OK for state in states.values())


def _database() -> dict[str, str]:
    try:
        return {"database": OK, "queue": STALLED if queues.is_stalled() else OK}
    except Error as error:
        logger.warning("The database does not answer: %s", error)
        return {"database": DOWN, "queue": UNKNOWN}


def _broker() -> dict[str, str]:
    try:
        alive = roster.count_alive()
    except roster.BrokerDown as error:
        logger.warning("The broker does not answer: %s", error)
        return {"broker": DOWN, "workers": UNKNOWN, "scheduler": UNKNOWN}
    return {"broker": OK, "workers": OK if alive["worker"] else DOWN, "scheduler": OK if alive["scheduler"] else DOWN}


def _storage() -> dict[str, str]:
    return {"storage": OK if uploads.bucket_answers() else DOWN} if settings.BUCKET else {}
