"""Stores, fetches and replaces uploads, the same way on a disk and in a bucket."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, cast
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from dashboard.scans import failures
from detector.sources.base import MEGABYTE


def store(repository_id: int, content: "File[Any]") -> str:
    """Returns its name. Raises InputError."""
    name = f"{repository_id}/{uuid4().hex}"  # Ours: an archive's kind is told by its content.
    try:
        _note_until_commit(name)
        default_storage.save(name, content)
    except OSError as error:
        with suppress(OSError):
            default_storage.delete(name)
        raise failures.explain(error) from error
    return name


def _note_until_commit(name: str) -> None:
    """The process may die before its scan is saved, and a write that seemed to fail may have reached the bucket."""
    transaction.on_commit(partial(_note(name).unlink, missing_ok=True), robust=True)


def _note(name: str) -> Path:
    note = unconfirmed_folder() / name.replace("/", "-")
    note.parent.mkdir(parents=True, exist_ok=True)
    note.touch()
    return note


def unconfirmed_folder() -> Path:
    """Has an empty file for each stored file that may have no scan. A row would be rolled back with that scan."""
    return Path(settings.DATA_DIR, "run", "unconfirmed")


def name_in(note: Path) -> str:
    return note.name.replace("-", "/")


def fetch(name: str, copy: Path, tick: Callable[[], None] = lambda: None) -> Path:
    """`copy` stays what it is when a delta replaces the stored file. Raises FileNotFoundError."""
    if not settings.BUCKET:
        with suppress(OSError):  # Another disk allows no link.
            copy.hardlink_to(default_storage.path(name))
            return copy
    with copy.open("wb") as target:
        for block in _blocks(name):
            target.write(block)
            tick()
    return copy


def replace(name: str, content: Path) -> None:
    """In one step: a reader gets all of the old file or all of the new."""
    with content.open("rb") as source:
        if settings.BUCKET:
            default_storage.save(name, File(source))
            return
        # Beside it, since the uploads may be a volume of their own.
        draft, note = Path(default_storage.path(f"{name}.draft")), _note(f"{name}.draft")
        try:
            with draft.open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
            draft.replace(default_storage.path(name))
        finally:
            draft.unlink(missing_ok=True)
            note.unlink(missing_ok=True)


def are_equal(stored: "File[bytes]", content: IO[bytes]) -> bool:
    return all(block == content.read(len(block)) for block in stored.chunks()) and not content.read(1)


def names_of(repository_id: int) -> list[str]:
    """All in the repository's folder, whether a scan names them or not."""
    try:
        return [f"{repository_id}/{name}" for name in sorted(default_storage.listdir(str(repository_id))[1])]
    except FileNotFoundError:
        return []


def delete_all(repository_id: int) -> None:
    for name in names_of(repository_id):
        default_storage.delete(name)
    with suppress(NotImplementedError, OSError):  # Only a disk has folders.
        Path(default_storage.path(str(repository_id))).rmdir()


def bucket_answers() -> bool:
    """Call it only where a bucket is set."""
    return bool(cast(Any, default_storage).answers())


def _blocks(name: str) -> Iterator[bytes]:
    if settings.BUCKET:
        yield from cast(Any, default_storage).blocks(name)
    else:
        with default_storage.open(name) as file:
            yield from file.chunks(MEGABYTE)
