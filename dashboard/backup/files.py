"""Puts a backup's uploads into storage, and sees that each delta among them keeps its base."""

import shutil
import tempfile
from contextlib import ExitStack, suppress
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from dashboard.retention.models import Delta
from dashboard.scans import deltas
from dashboard.storage import uploads
from dashboard.storage.errors import StorageError
from detector.errors import InputError


def put_upload(name: str, content: IO[bytes], undo: ExitStack) -> str | None:
    """Returns its base, if what is then in storage is a delta."""
    with tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as copy:  # A storage wants to seek.
        shutil.copyfileobj(content, copy)
        base = deltas.base_in(copy, name)
        if default_storage.exists(name):  # A new database may be given the old one's folder or bucket.
            return _base_of_stored(name, copy)
        undo.callback(_take_back, name)
        default_storage.save(name, File(copy, name))
    return base


def keep_bases(bases: dict[str, str]) -> None:
    """An upload that became a delta after the backup's snapshot has no row in it, and pruning would take its base."""
    for name, base in bases.items():
        Delta.objects.update_or_create(name=name, defaults={"base": base, "repository_id": int(name.split("/")[0])})


def _base_of_stored(name: str, content: IO[bytes]) -> str | None:
    with default_storage.open(name) as stored:
        # A delta holds its own random name, so it is this upload, even if the backup has that whole.
        if (base := deltas.base_in(stored, name)) or uploads.are_equal(stored, content):
            return base
    raise InputError(
        "installation-not-empty",
        f"The upload {name} exists already, and differs from the backup's.",
        "Move it away, or restore into a new TESTCENSUS_DATA_DIR or bucket.",
    )


def _take_back(name: str) -> None:
    with suppress(StorageError):  # The next restore finds it, and takes it for its own.
        default_storage.delete(name)
