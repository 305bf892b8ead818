"""Many queries that must all see the same moment, as those of a download do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from dashboard.scans.models import Scan


class ScanIsGone(Exception):
    """Raised in the middle of a download. That breaks the connection, so no client takes a part for the whole."""


def require_stored(scan: Scan) -> None:
    if not Scan.objects.done().filter(pk=scan.pk, repository__deleted_at=None).exists():
        raise ScanIsGone(f"{scan} was deleted while it was being sent.")


@contextmanager
def snapshot() -> Iterator[None]:
    """For reading only. No writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not `atomic`, which takes SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
