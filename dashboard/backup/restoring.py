"""Fills an empty installation from a backup: all of it, or nothing."""

from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from dashboard.backup import archive, files, keys, rows, schema, sequences, vacancy
from dashboard.storage import probe
from detector.errors import InputError


def check(source: IO[bytes]) -> archive.Manifest:
    """Raises InputError unless the file is whole, and this version can read it."""
    manifest = archive.verify(source)
    if not schema.are_known(manifest.migrations):
        raise archive.too_new(manifest)
    return manifest


def restore(source: IO[bytes], manifest: archive.Manifest) -> list[str]:
    """`manifest` is what `check` gave. Returns what the operator should know."""
    vacancy.require_empty()
    vacancy.require_stopped()
    if settings.BUCKET:
        probe.require_private_bucket()
    with ExitStack() as undo:
        # SQLite can change tables in a transaction only if its checks were switched off before it began.
        with connection.constraint_checks_disabled(), transaction.atomic():
            schema.rebuild(manifest.migrations)
            bases = _load(source, manifest, undo)
            schema.bring_up_to_date()
            _advance_sequences(manifest)  # Again, since SQLite forgets the counter of a table that it alters.
            files.keep_bases(bases)
            notes = keys.adopt(manifest.keys, undo)
        undo.pop_all()
    return notes


def _load(source: IO[bytes], manifest: archive.Manifest, undo: ExitStack) -> dict[str, str]:
    """Returns the base of each upload that is a delta."""
    models, bases = schema.models_after(manifest.migrations), {}
    for member, content in archive.members(source):
        if member.name.startswith(archive.UPLOADS):
            name = member.name.removeprefix(archive.UPLOADS)
            if base := files.put_upload(name, content, undo):
                bases[name] = base
        elif member.name.startswith(archive.ROWS):
            table = member.name.split("/")[1]
            _insert(models[table], manifest.tables[table].columns, content.read())
    connection.check_constraints()
    _advance_sequences(manifest)
    if connection.vendor == "postgresql":  # Without statistics, the first pages would get slow plans.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, models))}")
    return bases


def _insert(model: type[Model], columns: list[str], batch: bytes) -> None:
    try:
        rows.insert(model, columns, batch)
    except (DataError, IntegrityError) as error:
        # SQLite holds text of any length, and NUL; PostgreSQL does not. Later lines would quote the row.
        raise InputError(
            "row-refused",
            f"The database refuses a row of {model._meta.db_table} ({str(error).splitlines()[0]}).",
            "Correct or delete that row in the old installation, and back it up again.",
        ) from None


def _advance_sequences(manifest: archive.Manifest) -> None:
    for table, model in schema.models_after(schema.applied()).items():
        if table in manifest.tables:
            sequences.advance(model, manifest.tables[table].last_id)
