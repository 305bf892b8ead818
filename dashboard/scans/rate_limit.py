"""How many scans one user may start in a minute. Each is a row, so every process counts the same ones."""

import math
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from dashboard.accounts.models import Try
from dashboard.scans.models import Scan
from dashboard.storage.errors import StorageError
from detector.errors import InputError

WINDOW = timedelta(minutes=1)
_PURPOSE = "submission"


class TooManySubmissions(InputError):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            "too-many-submissions",
            f"You have reached the limit on submissions, which is {settings.MAX_SUBMISSIONS_PER_MINUTE:,} a minute.",
            f"Try again in {seconds} second{'' if seconds == 1 else 's'}, "
            "or ask an admin to raise TESTCENSUS_MAX_SUBMISSIONS_PER_MINUTE.",
        )
        self.seconds = seconds


def submit_counted(user: User, submit: Callable[[], Scan]) -> Scan:
    """Runs `submit` in a transaction. A submission that is refused, here or there, is not counted."""
    _check(user)  # First, so that a flood stores no archive.
    archive = None
    try:
        with transaction.atomic():
            scan = submit()
            archive = scan.archive.name
            # Parallel requests all pass the first check. They take turns only now, so no upload waits for another.
            User.objects.select_for_update(no_key=True).get(pk=user.pk)
            _check(user)
            Try.objects.create(purpose=_PURPOSE, source=str(user.pk))
    except TooManySubmissions:
        if archive and not Scan.objects.filter(archive=archive).exists():
            with suppress(StorageError):  # Then housekeeping does it.
                default_storage.delete(archive)
        raise
    return scan


def _check(user: User) -> None:
    start = timezone.now() - WINDOW
    limit = settings.MAX_SUBMISSIONS_PER_MINUTE
    recent = Try.objects.filter(purpose=_PURPOSE, source=str(user.pk), at__gt=start).order_by("-at")
    for next_to_expire in recent[limit - 1 : limit]:
        raise TooManySubmissions(math.ceil((next_to_expire.at - start).total_seconds()))
