"""A repository's scans and points, as weekly pushes from CI leave them once retention has pruned the older scans.

None has a git URL, so a server on this data fetches nothing.
"""

from datetime import datetime, timedelta
from hashlib import sha1

from django.contrib.auth.models import User
from django.db import transaction

from dashboard.history.counting import Curation
from dashboard.history.models import Point
from dashboard.repositories.models import Repository
from dashboard.scans import failures
from dashboard.scans.attempts import Attempt
from dashboard.scans.models import Scan
from dashboard.scans.store import Store
from drills.company.codebase import LAST_STEP
from drills.company.recording import Recording


def store_scans(repository: Repository, recording: Recording, user: User, now: datetime) -> None:
    for step, results in recording.results.items():
        attempt = _claim(repository, user, step, date := _date_of(step, now))
        store = Store(attempt)
        for result in results:
            store.accept(result)
        store.finish()
        _backdate(attempt.scan, date)
    repository.refresh_from_db()


def store_failed_scan(repository: Repository, user: User, now: datetime) -> None:
    attempt = _claim(repository, user, LAST_STEP + 1, date := now - timedelta(hours=1))
    attempt.fail(failures.engine_crashed())
    _backdate(attempt.scan, date)


@transaction.atomic
def store_past(repository: Repository, recording: Recording, now: datetime) -> None:
    curation = Curation(repository.pk)
    Point.objects.bulk_create(
        Point(
            repository=repository,
            key=f"{repository.pk}/{_commit_of(repository, step)[:32]}",
            is_upload=True,
            subject=f"build-{step}.tar.gz",
            date=_date_of(step, now),
            measured_at=_date_of(step, now),
            files=census.files,
            idle_tests=census.idle_tests,
            **curation.counted_fields(census.files),
        )
        for step, census in recording.past()
    )


def _claim(repository: Repository, user: User, step: int, date: datetime) -> Attempt:
    scan = repository.scans.create(
        submitted_by=user,
        kind=Scan.Kind.ARCHIVE,
        archive_name=f"build-{step}.tar.gz",
        commit=_commit_of(repository, step),
        committed_at=date,
        input_at=date,
    )
    attempt = Attempt.claim(scan.pk)
    assert attempt, "A worker took the scan. Generate the company while no server runs."
    return attempt


def _backdate(scan: Scan, date: datetime) -> None:
    ended = date + timedelta(seconds=20)
    Scan.objects.filter(pk=scan.pk).update(created_at=date, started_at=date, heartbeat_at=ended, finished_at=ended)


def _date_of(step: int, now: datetime) -> datetime:
    return now - timedelta(days=1, weeks=LAST_STEP - step)


def _commit_of(repository: Repository, step: int) -> str:
    return sha1(f"{repository.name} {step}".encode(), usedforsecurity=False).hexdigest()
