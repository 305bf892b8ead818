"""Joins two sorted streams, so that neither is held in memory and no row costs a query."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import F
from django.db.models.functions import Collate

Row = TypeVar("Row")


def by_code_point(field: str) -> F | Collate:
    """Sorts a text as Python does, whatever PostgreSQL's locale."""
    return Collate(field, "C") if connection.vendor == "postgresql" else F(field)


class InStep(Generic[Row]):
    """Rows in the order of their keys, for someone who asks in that order too. None is read before it is needed."""

    def __init__(self, rows: Iterable[Row], key: Callable[[Row], Any]) -> None:
        self._groups = groupby(rows, key)
        self._ahead: tuple[Any, Iterator[Row]] | None = None

    def of(self, key: Any) -> Iterator[Row]:
        while self._ahead is None or self._ahead[0] < key:
            self._ahead = next(self._groups, None)
            if self._ahead is None:
                return
        if self._ahead[0] == key:
            yield from self._ahead[1]
