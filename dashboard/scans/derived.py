"""Keeps what pages work out from a done scan: in the database for all processes, and unpacked in each.

Nothing is ever invalidated. A key's version is a digest of all its inputs, so a change leads to another key.
"""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from pathlib import Path
from threading import Lock, RLock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from zstandard import compress, decompress

import dashboard
import detector
from dashboard.repositories.models import Repository
from dashboard.scans.models import Derived, Scan

logger = logging.getLogger(__name__)

Value = TypeVar("Value")
Name = TypeVar("Name", bound=Hashable)

# In each process, counted as packed. Unpacked, it is up to about three times as much.
REMEMBERED_BYTES = 96 * 1024 * 1024
LEAST_WEIGHT = 1024
# A page does not wait long for SQLite's lock only to spare the next one some work.
LOCK_PATIENCE_MS = 300
_KEYS_IN_A_QUERY = 10_000

_remembered: LRUCache[Hashable, tuple[Any, int]] = LRUCache(REMEMBERED_BYTES, getsizeof=lambda entry: entry[1])
_guard = Lock()
_locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


class Key(NamedTuple):
    repository_id: int
    scan_id: int | None
    name: str
    version: str


def key_of(repository_id: int, name: str, *inputs: object, scan_id: int | None = None) -> Key:
    """`inputs` are plain data, and cover all that the value depends on."""
    name = f"{scan_id}:{name}" if scan_id else name
    packed = msgspec.msgpack.encode([_code_version(), repository_id, name, inputs], order="deterministic")
    return Key(repository_id, scan_id, name, blake2b(packed, digest_size=16).hexdigest())


def key_of_scan(scan: Scan, name: str, *inputs: object) -> Key:
    """For what depends on the scan's rows under today's curation, and on `inputs`."""
    curation = Repository.objects.filter(pk=scan.repository_id).values_list("curation_version", flat=True).first()
    return key_of(scan.repository_id, name, scan.finished_at, curation, *inputs, scan_id=scan.pk)


def keys_of_scans(scans: QuerySet[Scan], name: str, inputs_of: Callable[[int], object] = int) -> list[Key]:
    """The same for many, in one query. `inputs_of` takes a scan's id."""
    rows = scans.values_list("pk", "repository", "finished_at", "repository__curation_version")
    return [key_of(repository_id, name, *state, inputs_of(pk), scan_id=pk) for pk, repository_id, *state in rows]


def remembered(key: Hashable, make: Callable[[], Value], weigh: Callable[[Value], int]) -> Value:
    """In this process alone. Threads share the value, so none may change it."""
    with _taking_turns(key):
        return remembered_many([key], lambda _: {key: make()}, weigh)[key]


def remembered_many(
    keys: Sequence[Name], make: Callable[[list[Name]], Mapping[Name, Value]], weigh: Callable[[Value], int]
) -> dict[Name, Value]:
    """`make` gets the keys that are not remembered. It may leave out those whose rows have gone."""
    found = _recall(keys)
    if missing := [key for key in keys if key not in found]:
        found |= {key: _remember(key, value, weigh(value)) for key, value in make(missing).items()}
    return found


def stored(key: Key, kind: type[Value], make: Callable[[], Value]) -> Value:
    """`kind` is a type that msgspec can read back."""
    with _taking_turns(key):
        return stored_many([key], kind, lambda _: {key: make()})[key]


def stored_many(
    keys: Sequence[Key], kind: type[Value], make: Callable[[list[Key]], Mapping[Key, Value]]
) -> dict[Key, Value]:
    """With one query to read, and one to write. `make` gets the keys that are neither remembered nor stored."""
    found = _recall(keys)
    packed = dict(_read([key for key in keys if key not in found]))
    if missing := [key for key in keys if key not in found and key not in packed]:
        made = {key: msgspec.msgpack.encode(value) for key, value in make(missing).items()}
        _write(made)
        packed |= made
    # Even what was just made, so that the first reader gets exactly what later ones do.
    for key, body in packed.items():
        found[key] = _remember(key, msgspec.msgpack.decode(body, type=kind), len(body))
    return found


def forget_all() -> None:
    """Frees this process's memory. What is stored stays."""
    with _guard:
        _remembered.clear()


def _recall(keys: Sequence[Name]) -> dict[Name, Any]:
    with _guard:
        return {key: entry[0] for key in keys if (entry := _remembered.get(key))}


def _remember(key: Hashable, value: Value, weight: int) -> Value:
    with _guard:
        # Else the largest lists would be the ones that each request has to unpack again.
        _remembered[key] = value, min(max(weight, LEAST_WEIGHT), REMEMBERED_BYTES // 2)
    return value


def _taking_turns(key: Hashable) -> Any:
    """Readers who come while one is at work wait for its result."""
    with _guard:
        return _locks.setdefault(key, RLock())


def _read(keys: Sequence[Key]) -> Iterable[tuple[Key, bytes]]:
    for start in range(0, len(keys), _KEYS_IN_A_QUERY):
        by_version = {key.version: key for key in keys[start : start + _KEYS_IN_A_QUERY]}
        for version, body in Derived.objects.filter(version__in=by_version).values_list("version", "compressed"):
            yield by_version[version], decompress(body)


def _write(packed: Mapping[Key, bytes]) -> None:
    # In one order, so that two writers cannot wait for each other's rows.
    keys = sorted(packed, key=lambda key: (key.repository_id, key.name))
    rows = [Derived(**key._asdict(), compressed=compress(packed[key], 1)) for key in keys]
    try:
        with _impatiently(), transaction.atomic():
            Derived.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["repository", "name"],
                update_fields=["version", "compressed"],
            )
    except DatabaseError as error:  # It is busy or full, or the scan has been deleted.
        logger.info("Not stored, so it will be worked out again: %s (%s)", keys[0].name, error)


@contextmanager
def _impatiently() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    database = connection.connection
    (usual,) = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_MS}")
    try:
        yield
    finally:
        database.execute(f"PRAGMA busy_timeout = {usual}")


@cache
def _code_version() -> str:
    """An upgrade may change what is worked out, or its form."""
    digest = blake2b(digest_size=16)
    for package in (dashboard, detector):
        for path in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
