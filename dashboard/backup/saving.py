"""Writes a backup, while the server may be running."""

from collections import deque
from collections.abc import Iterable
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import FileField, Model
from django.utils import timezone

from dashboard.backup import archive, rows, schema, sequences
from dashboard.scans import deltas
from dashboard.scans.snapshot import snapshot
from detector.errors import InputError


def back_up(target: IO[bytes]) -> list[str]:
    """Returns the uploads that a row names and the storage does not have."""
    with snapshot():
        migrations = _migrations()
        models = schema.models_after(migrations)
        with archive.writing(target, _manifest(migrations, models)) as writer:
            # Uploads first, which leaves the server the least time to delete one that the snapshot names.
            missing = _add_uploads(writer, _uploads(models.values()))
            for table, model in models.items():
                for number, batch in enumerate(rows.batches(model)):
                    writer.add(f"{archive.ROWS}{table}/{number:06}.jsonl", batch)
    return missing


def _migrations() -> list[tuple[str, str]]:
    if not (migrations := schema.applied()):
        raise InputError(
            "nothing-to-back-up",
            f"The database {connection.settings_dict['NAME']} holds no installation.",
            "Give this command the server's TESTCENSUS_DATA_DIR and DATABASE_URL.",
        )
    if not schema.are_known(migrations):
        raise InputError(
            "database-too-new", "A newer TestCensus has migrated this database.", "Back it up with that version."
        )
    return migrations


def _manifest(migrations: list[tuple[str, str]], models: dict[str, type[Model]]) -> archive.Manifest:
    return archive.Manifest(
        format=archive.FORMAT,
        version=archive.this_version(),
        made_at=f"{timezone.now():%Y-%m-%d %H:%M:%S} UTC",
        migrations=migrations,
        tables={
            table: archive.Table(list(rows.fields_of(model)), sequences.last_id(model))
            for table, model in models.items()
        },
        keys=archive.Keys(settings.SECRET_KEY, settings.ENCRYPTION_KEYS),
    )


def _uploads(models: Iterable[type[Model]]) -> list[str]:
    names: set[str] = set()
    for model in models:
        for field in rows.fields_of(model).values():
            if isinstance(field, FileField):
                names.update(model._base_manager.order_by().values_list(field.name, flat=True).distinct())
    return sorted(filter(None, names))


def _add_uploads(writer: archive.Writer, names: list[str]) -> list[str]:
    """Returns those that are gone."""
    left, known, missing = deque(names), set(names), []
    while left:
        try:
            file = default_storage.open(name := left.popleft())
        except FileNotFoundError:
            missing.append(name)
            continue
        with file:
            size = file.seek(0, 2)  # Asking by name would fail if it has been deleted since it was opened.
            # It may have become a delta since the snapshot, which then need not name its base.
            if (base := deltas.base_in(file, name)) and base not in known:
                known.add(base)
                left.appendleft(base)
            writer.add_file(archive.UPLOADS + name, file, size)
    return missing
