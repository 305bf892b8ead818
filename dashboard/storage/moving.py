"""Moves the uploads of the data folder into the bucket."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage

from dashboard.server.bucket_settings import URL
from dashboard.storage import probe, uploads
from detector.errors import InputError


def left_on_disk() -> Iterator[Path]:
    return (file for file in Path(settings.MEDIA_ROOT).glob("*/*") if file.is_file())


def move_all() -> int:
    """A file leaves the disk only once the bucket has given the same bytes back."""
    if not settings.BUCKET:
        raise InputError("no-bucket", "No bucket is set.", f"Set {URL} and its keys.")
    probe.require_private_bucket()
    files = sorted(left_on_disk())
    for file in files:
        name = file.relative_to(settings.MEDIA_ROOT).as_posix()
        if not default_storage.exists(name):
            uploads.replace(name, file)
        with file.open("rb") as here, default_storage.open(name) as there:
            if not uploads.are_equal(there, here):
                raise InputError(
                    "upload-differs", f"The bucket holds {name} with other content.", "Delete the wrong one of the two."
                )
        file.unlink()
        with suppress(OSError):  # Not yet empty.
            file.parent.rmdir()
    return len(files)
