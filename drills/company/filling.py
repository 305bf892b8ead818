"""Puts the company together, one repository after another."""

from collections.abc import Callable
from datetime import datetime
from functools import cache

from django.contrib.auth.models import User
from django.utils import timezone

from dashboard.curation.search.indexing import index_for_a_while
from dashboard.history import runner as history_runner
from dashboard.history.models import Job
from dashboard.repositories.models import Repository
from dashboard.scans.tallies import fresh_tallies
from detector.errors import InputError
from drills.company import LARGE_FILES, LARGE_REPOSITORY, REPOSITORIES, USERS, curating, scanning
from drills.company.codebase import NOUNS, Codebase
from drills.company.people import create_people
from drills.company.recording import Recording

# The small repositories take turns among this many codebases, of 20 to 140 files.
SMALL_CODEBASES = 13


def fill(fraction: float, seed: int, report: Callable[[str], None]) -> None:
    if Repository.objects.exists() or User.objects.exists():
        next_step = "Name an empty one with TESTCENSUS_DATA_DIR or DATABASE_URL."
        raise InputError("database-in-use", "The database already has users or repositories.", next_step)
    now = timezone.now()
    admin, teams = create_people(round(USERS * fraction))
    size = max(round(LARGE_FILES * fraction), 10)
    large = teams[0].repositories.create(name=LARGE_REPOSITORY)
    _fill_repository(large, Recording(Codebase(size, seed)), 0, admin, now)
    report(f"{LARGE_REPOSITORY}: {size:,} files")

    @cache
    def small(kind: int) -> Recording:
        return Recording(Codebase(20 + 10 * kind, seed + 1 + kind, files_in_a_module=20))

    count = max(round(REPOSITORIES * fraction), 2)
    for number in range(1, count):
        name = f"{NOUNS[number * 7 % len(NOUNS)].lower()}-service-{number}"
        repository = teams[number % len(teams)].repositories.create(name=name)
        _fill_repository(repository, small(number % SMALL_CODEBASES), number, admin, now)
        if (number + 1) % 50 == 0 or number + 1 == count:
            report(f"{number + 1} of {count} repositories")
    while index_for_a_while():
        report("indexing for the admin's searches")


def _fill_repository(repository: Repository, recording: Recording, number: int, admin: User, now: datetime) -> None:
    scanning.store_scans(repository, recording, admin, now)
    if number % 3 == 0:
        curating.curate(repository, admin)
    if number % 4 == 0:
        curating.set_goal(repository, admin, recording.codebase.modules[0], now)
    if number % 17 == 1:
        scanning.store_failed_scan(repository, admin, now)
    scanning.store_past(repository, recording, now)
    _settle(repository)


def _settle(repository: Repository) -> None:
    """Does what workers and first visitors would have done since."""
    while Job.objects.filter(pk=repository.pk, status=Job.Status.QUEUED).exists():
        history_runner.run(repository.pk)
    for scan in repository.scans.done():
        fresh_tallies(scan)
