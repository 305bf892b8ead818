"""Sorts, groups and looks up any number of values in constant memory.

Each use has a temporary SQLite database. It gets a file only once it outgrows its cache, and SQLite unlinks that file
as it opens it, so not even a killed process leaves one. Values are packed, so what comes back is a copy, of the
type that `kind` names.
"""

import sqlite3
from collections.abc import Hashable, Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, Generic, TypeVar

from msgspec import msgpack

Value = TypeVar("Value")
SortKey = tuple[float | str | bytes, ...]

_CACHE_KILOBYTES = 256


def temporary_database() -> sqlite3.Connection:
    # A generator that was given up half way is closed by whichever thread collects it.
    database = sqlite3.connect("", check_same_thread=False)
    database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KILOBYTES}")
    return database


def in_order(keyed: Iterable[tuple[SortKey, Value]], kind: Any, *, descending: bool = False) -> Iterator[Value]:
    """By their keys, which have one length. Text sorts by code point, and ties keep their order."""
    return (value for _, value in _sorted(keyed, kind, descending))


def in_groups(keyed: Iterable[tuple[Hashable, Value]], kind: Any) -> Iterator[Iterator[Value]]:
    """The values of each key, which is plain data. A group can be read only until the next is asked for."""
    packed = (((msgpack.encode(key),), value) for key, value in keyed)
    return (map(itemgetter(1), group) for _, group in groupby(_sorted(packed, kind), itemgetter(0)))


def _sorted(
    keyed: Iterable[tuple[SortKey, Value]], kind: Any, descending: bool = False
) -> Iterator[tuple[object, Value]]:
    """Each value with the first part of its key. All the input is read before the first comes."""
    keyed = iter(keyed)
    if (first := next(keyed, None)) is None:
        return
    columns = [f"key{at}" for at in range(len(first[0]))]
    order = ", ".join(f"{column} DESC" if descending else column for column in columns)
    decode = msgpack.Decoder(kind).decode
    with closing(temporary_database()) as database:
        database.execute(f"CREATE TABLE spilled (value, {', '.join(columns)})")
        rows = ((msgpack.encode(value), *key) for key, value in chain([first], keyed))
        database.executemany(f"INSERT INTO spilled VALUES (?{', ?' * len(columns)})", rows)
        for key, value in database.execute(f"SELECT key0, value FROM spilled ORDER BY {order}, rowid"):
            yield key, decode(value)


class Shelf(Generic[Value]):
    """A dictionary whose keys are plain data. Close it with `contextlib.closing`."""

    def __init__(self, kind: type[Value]) -> None:
        self._decode = msgpack.Decoder(kind).decode
        self._database = temporary_database()
        self._database.execute("CREATE TABLE shelf (key PRIMARY KEY, value)")

    def __setitem__(self, key: Hashable, value: Value) -> None:
        self._database.execute("REPLACE INTO shelf VALUES (?, ?)", (msgpack.encode(key), msgpack.encode(value)))

    def __getitem__(self, key: Hashable) -> Value:
        if (packed := self._find(key)) is None:
            raise KeyError(key)
        return self._decode(packed)

    def __contains__(self, key: object) -> bool:
        return self._find(key) is not None

    def get(self, key: Hashable) -> Value | None:
        return None if (packed := self._find(key)) is None else self._decode(packed)

    def pop(self, key: Hashable) -> Value:
        value = self[key]
        self._database.execute("DELETE FROM shelf WHERE key = ?", (msgpack.encode(key),))
        return value

    def values(self) -> Iterator[Value]:
        return (self._decode(value) for (value,) in self._database.execute("SELECT value FROM shelf"))

    def close(self) -> None:
        self._database.close()

    def _find(self, key: object) -> bytes | None:
        found = self._database.execute("SELECT value FROM shelf WHERE key = ?", (msgpack.encode(key),)).fetchone()
        return found[0] if found else None
