"""Rows as lines of JSON that mean the same on SQLite and PostgreSQL."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from django.db import connection
from django.db.models import BinaryField, CharField, Field, IntegerField, JSONField, Model, TextField
from django.db.models.functions import Cast

from dashboard.scans import bulk

BATCH_BYTES = 4 << 20


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_concrete_fields}


def batches(model: type[Model]) -> Iterator[bytes]:
    fields = fields_of(model).values()
    # JSON travels as its text, which keeps JSON's null apart from SQL's.
    columns = [Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname for field in fields]
    at_once = 20 if any(isinstance(field, BinaryField) for field in fields) else 2000
    batch = bytearray()
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(at_once):
        batch += msgspec.json.encode(row) + b"\n"
        if len(batch) >= BATCH_BYTES:
            yield bytes(batch)
            batch.clear()
    if batch:
        yield bytes(batch)


def insert(model: type[Model], columns: list[str], batch: bytes) -> None:
    """Past the models, so that no signal fires and no date is stamped anew."""
    fields = fields_of(model)
    readers = [(index, read) for index, column in enumerate(columns) if (read := _reader(fields[column]))]
    rows = msgspec.json.Decoder(list[Any]).decode_lines(batch)
    for row in rows:
        for index, read in readers:
            if row[index] is not None:
                row[index] = read(row[index])
    bulk.insert(model, columns, rows)


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    """None where the driver takes the value as JSON gives it."""
    if field.is_relation:
        return _reader(field.target_field)  # type: ignore[attr-defined]
    if isinstance(field, IntegerField | CharField | TextField | JSONField):
        return None
    if isinstance(field, BinaryField):
        return b64decode
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
