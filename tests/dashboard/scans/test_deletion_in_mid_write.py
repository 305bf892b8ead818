"""On PostgreSQL a cascade does not see the rows of a worker's open transaction. SQLite has one writer at a time."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from dashboard.curation.removal import remove_repository
from dashboard.history.models import Job, Point
from dashboard.history.slices import Slice
from dashboard.repositories.models import Repository
from dashboard.scans.attempts import Attempt
from dashboard.scans.models import Module
from tests.support.scans import queue
from tests.support.services import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="runs under scripts/test --postgres"),
]


def delete_during(repository, hold, add_row):
    has_written = Event()

    def someone_waits():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

    def work():
        try:
            with transaction.atomic():
                hold.write()
                add_row()
                has_written.set()
                wait_for(someone_waits, "the deletion to meet this transaction")
        finally:
            has_written.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        worker = pool.submit(work)
        has_written.wait()
        remove_repository(repository)
        worker.result()


def test_a_repository_is_deleted_while_its_scan_saves(repository):
    attempt = Attempt.claim(queue(repository).pk)
    delete_during(repository, attempt, lambda: Module.objects.create(scan=attempt.scan, path="core"))
    assert (Repository.objects.count(), Module.objects.count()) == (0, 0)


def test_a_repository_is_deleted_while_its_history_saves(repository):
    work, now = Slice(Job.objects.create(repository=repository, status="running")), timezone.now()
    point = Point(repository=repository, key="abc", date=now, measured_at=now, totals={}, module_totals={})
    delete_during(repository, work, point.save)
    assert (Repository.objects.count(), Point.objects.count()) == (0, 0)
