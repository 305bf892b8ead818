"""Deletes the uploads that an outage, a kill or a refused request has left in storage."""

from contextlib import suppress
from datetime import timedelta
from time import time
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.retention.models import Delta
from dashboard.scans.models import Scan
from dashboard.storage import uploads
from dashboard.storage.models import Removal

# Longer than it takes to write one upload to storage.
IN_FLIGHT = timedelta(minutes=30)


def note_removal(instance: Repository, **kwargs: Any) -> None:
    if settings.BUCKET:
        Removal.objects.get_or_create(pk=instance.pk)


def delete_leftovers() -> None:
    """Raises StorageError, and the next call does the rest."""
    _delete_those_of_deleted_repositories()
    _delete_those_that_got_no_scan()


def _delete_those_of_deleted_repositories() -> None:
    for removal in Removal.objects.order_by("pk"):
        is_last_time = removal.deleted_at < timezone.now() - IN_FLIGHT
        uploads.delete_all(removal.pk)
        if is_last_time:
            removal.delete()


def _delete_those_that_got_no_scan() -> None:
    for note in uploads.unconfirmed_folder().glob("*"):
        with suppress(FileNotFoundError):
            if time() - note.stat().st_mtime < IN_FLIGHT.total_seconds():
                continue
            name = uploads.name_in(note)
            if not (Scan.objects.filter(archive=name).exists() or Delta.objects.filter(base=name).exists()):
                default_storage.delete(name)
            note.unlink()
