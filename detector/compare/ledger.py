"""The tests of both reports while they are being matched. They lie in a temporary database, so any number fits."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from msgspec import msgpack

from detector.compare.entries import Entry, body_of, order_of_row
from detector.compare.names import words_of_test
from detector.report import TestRow
from detector.spill import temporary_database

_SCHEMA = """
CREATE TABLE files (start INTEGER PRIMARY KEY, middle, stop);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, partner, is_new, suite_size,
    has_rare_body DEFAULT 0, has_rare_body_and_name DEFAULT 0, has_rare_name DEFAULT 0, body, words, place, row
);
CREATE TABLE bystanders (body, words, place);
CREATE VIEW written AS
    SELECT NOT is_new AS in_old, is_new AS in_new, body, words, place FROM entries
    UNION ALL SELECT 1, 1, body, words, place FROM bystanders;
"""
_ENTRY = "row, number, partner, is_new, suite_size, has_rare_body, has_rare_body_and_name, has_rare_name"
_PAIRING = "UPDATE entries SET partner = ? WHERE number = ? AND partner IS NULL"
_ONE_ON_EACH_SIDE = "sum(in_old) = 1 AND sum(in_new) = 1"
# Inheriting a test adds no place where its name is written.
_ONE_PLACE_ON_EACH_SIDE = " AND ".join(
    f"count(DISTINCT CASE WHEN {side} THEN place END) = 1" for side in ("in_old", "in_new")
)
# Each flag of an entry: what it is about, and when that is rare.
_RARITIES = {
    "has_rare_body": ("body", f"body != '' AND {_ONE_ON_EACH_SIDE}"),
    "has_rare_body_and_name": ("body, words", f"body != '' AND {_ONE_ON_EACH_SIDE}"),
    "has_rare_name": ("words", _ONE_PLACE_ON_EACH_SIDE),
}
_HASH_BUCKETS = 2**18

_decode_row = msgpack.Decoder(TestRow).decode


class File(NamedTuple):
    """The tests that one path has in each report."""

    olds: list[Entry]
    news: list[Entry]

    @property
    def entries(self) -> list[Entry]:
        return self.olds + self.news


class Bystander(NamedTuple):
    """A test of a file that did not change. It matters only in that it makes a body or a name less rare."""

    name: str
    fingerprint: str
    declared_path: str
    line: int


def numbered(files: Iterable[tuple[Iterable[TestRow], Iterable[TestRow]]]) -> Iterator[File]:
    """The entries of a file, and those of each of its suites, have consecutive numbers."""
    count = 0
    for sides in files:
        file = File([], [])
        for entries, rows in zip(file, sides, strict=True):
            in_order = sorted(rows, key=order_of_row)
            sizes = Counter(row.suite for row in in_order)
            is_new = entries is file.news
            entries += (Entry(row, at, None, is_new, sizes[row.suite]) for at, row in enumerate(in_order, count))
            count += len(entries)
        yield file


class Ledger:
    """It hands out copies, so a pair counts once it is saved. Close it with `contextlib.closing`."""

    def __init__(self) -> None:
        self._database = temporary_database()
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def add(self, file: File) -> None:
        if not (entries := file.entries):
            return
        start = entries[0].number
        self._database.execute(
            "INSERT INTO files VALUES (?, ?, ?)", (start, start + len(file.olds), start + len(entries))
        )
        self._database.executemany(
            "INSERT INTO entries (number, partner, is_new, suite_size, body, words, place, row)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            map(_stored, entries),
        )

    def mark_rarities(self, bystanders: Iterable[Bystander]) -> None:
        """Of the unpaired entries, once all files are added."""
        self._database.executemany("INSERT INTO bystanders VALUES (?, ?, ?)", self._marks_of_rivals(bystanders))
        for flag, (subject, is_rare) in _RARITIES.items():
            rare = f"SELECT {subject} FROM written GROUP BY {subject} HAVING {is_rare}"
            self._database.execute(f"UPDATE entries SET {flag} = 1 WHERE partner IS NULL AND ({subject}) IN ({rare})")

    def _marks_of_rivals(self, bystanders: Iterable[Bystander]) -> Iterator[tuple[str, str, str]]:
        """Passes over nearly all that share neither body nor name with an unpaired entry, since they do not matter."""
        seen = bytearray(_HASH_BUCKETS)
        for body, words in self._database.execute("SELECT body, words FROM entries WHERE partner IS NULL"):
            seen[hash(body) % _HASH_BUCKETS] = seen[hash(words) % _HASH_BUCKETS] = True
        for body, words, place in starmap(_marks, bystanders):
            if (body and seen[hash(body) % _HASH_BUCKETS]) or seen[hash(words) % _HASH_BUCKETS]:
                yield body, words, place

    def pair(self, old: int, new: int) -> None:
        self._database.executemany(_PAIRING, [(new, old), (old, new)])

    def save(self, entries: Iterable[Entry]) -> None:
        paired = [(entry.partner, entry.number) for entry in entries if entry.partner is not None]
        self._database.executemany(_PAIRING, paired)

    @property
    def is_open(self) -> bool:
        """Whether both reports still have an unpaired test."""
        query = "SELECT 1 FROM entries WHERE partner IS NULL AND is_new = ? LIMIT 1"
        return all(self._database.execute(query, (is_new,)).fetchone() for is_new in (False, True))

    def __getitem__(self, number: int) -> Entry:
        return self.between(number, number + 1)[0]

    def between(self, start: int, stop: int) -> list[Entry]:
        return list(self._entries("number >= ? AND number < ?", start, stop))

    def unpaired(self) -> Iterator[Entry]:
        return self._entries("partner IS NULL")

    def open_files(self) -> Iterator[File]:
        """Those with an unpaired test."""
        unpaired = "SELECT 1 FROM entries WHERE number >= start AND number < stop AND partner IS NULL"
        for start, middle, stop in self._database.execute(f"SELECT * FROM files WHERE EXISTS ({unpaired})"):
            yield File(self.between(start, middle), self.between(middle, stop))

    def outcome(self) -> Iterator[tuple[Entry | None, Entry | None]]:
        """Each old test with what it became, and then the new ones that none became."""
        for old in self._entries("NOT is_new"):
            yield old, None if old.partner is None else self[old.partner]
        for new in self._entries("is_new AND partner IS NULL"):
            yield None, new

    def _entries(self, condition: str, *values: int) -> Iterator[Entry]:
        found = self._database.execute(f"SELECT {_ENTRY} FROM entries WHERE {condition} ORDER BY number", values)
        return (
            Entry(_decode_row(row), number, partner, bool(is_new), suite_size, *map(bool, flags))
            for row, number, partner, is_new, suite_size, *flags in found
        )


def _stored(entry: Entry) -> tuple[object, ...]:
    row, place = entry.row, entry.row.declared_at
    marks = _marks(row.name, row.fingerprint, place.path, place.line)
    return entry.number, entry.partner, int(entry.is_new), entry.suite_size, *marks, msgpack.encode(row)


def _marks(name: str, fingerprint: str, declared_path: str, line: int) -> tuple[str, str, str]:
    """No word holds a space."""
    return body_of(fingerprint), " ".join(words_of_test(name)), f"{line}:{declared_path}"
