"""A worker's hold on a row that is a job, and what becomes of that row when the work goes wrong."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from django.db import InterfaceError, OperationalError, close_old_connections
from django.db.models import Model, QuerySet
from django.utils import timezone

from dashboard.scans import failures, workspace
from dashboard.scans.engine_process import Crashed
from detector.errors import InputError

logger = logging.getLogger(__name__)

# Also how long a cancelled job may run on.
SECONDS_BETWEEN_HEARTBEATS = 1.0


class Superseded(Exception):
    """The job was cancelled, deleted or given to another worker."""


def root_cause(error: InputError) -> InputError:
    """On a full disk git, SQLite and the engine fail in many ways, and most do not say why."""
    return failures.disk_full() if workspace.is_disk_full() else error


class Hold(ABC):
    def __init__(self, held: Model, row: QuerySet[Any]) -> None:
        """`row` matches `held` for as long as this worker may write."""
        self._held = held
        self._row = row
        self._written_at = monotonic()

    def write(self, **fields: Any) -> None:
        """Stamps the heartbeat too. In a transaction, it holds the row until the end."""
        fields["heartbeat_at"] = timezone.now()
        if not self._row.update(**fields):
            raise Superseded
        self._written_at = monotonic()
        for name, value in fields.items():
            setattr(self._held, name, value)

    def tick(self) -> None:
        """Call it often while waiting: it keeps the heartbeat, and raises when the work should stop."""
        if monotonic() - self._written_at >= SECONDS_BETWEEN_HEARTBEATS:
            self.write()

    @abstractmethod
    def fail(self, error: InputError) -> None: ...

    @abstractmethod
    def requeue_or_fail(self, error: InputError) -> None:
        """For a fault that may pass. `error` is what the user reads if this was the last attempt."""

    def take_back(self) -> None:
        """From a worker that has fallen silent, unless it has spoken since."""
        logger.warning("%s: its worker fell silent", self._held)
        with suppress(Superseded):
            self.requeue_or_fail(root_cause(failures.worker_lost()))

    def do_or_record_why_not(self, work: Callable[[], None]) -> None:
        """If even the failure cannot be written, the heartbeat stops and a sweep takes the job back."""
        try:
            work()
        except Superseded:
            raise
        except InputError as error:
            (self.requeue_or_fail if failures.may_pass(error) else self.fail)(root_cause(error))
        except Crashed as crash:
            logger.error("%s: the engine's process died with %s", self._held, crash)
            self.requeue_or_fail(root_cause(failures.engine_crashed()))
        except (OperationalError, InterfaceError) as error:
            logger.exception("%s: the database failed", self._held)
            close_old_connections()
            self.requeue_or_fail(root_cause(failures.database_failed(error)))
        except Exception as error:
            logger.exception("%s: unforeseen error", self._held)
            self.fail(root_cause(failures.explain(error)))
        except (SystemExit, KeyboardInterrupt):
            # The worker is being stopped. The next one need not wait for the heartbeat to grow old.
            with suppress(Superseded):
                self.requeue_or_fail(failures.worker_lost())
            raise
