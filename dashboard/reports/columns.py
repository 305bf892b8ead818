"""A list's rows as columns of small numbers, so that any filter, search, order and count takes a few milliseconds.

No index of a database could do that: scans share their rows, curation lies over them, and filters combine freely.
"""

import os
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from typing import Any, Generic, Self, TypeVar, overload

import msgspec

# Nothing here multiplies matrices, and each of that library's threads reserves memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")
# One flag for each row, and the places of some rows.
Mask = NDArray[np.bool_]
Places = NDArray[np.intp]

ID = "pk"
_ROWS_AT_A_TIME = 2000


class Values(msgspec.Struct, dict=True):
    """One column: its distinct values in order, and for each row the place of its own among them."""

    packed_values: bytes
    packed_codes: bytes
    code_type: str

    @cached_property
    def distinct(self) -> list[Any]:
        values = msgspec.msgpack.decode(self.packed_values)
        return [tuple(value) if isinstance(value, list) else value for value in values]

    @property
    def codes(self) -> NDArray[Any]:
        return np.frombuffer(self.packed_codes, self.code_type)

    def where(self, holds: Callable[[Any], object]) -> Mask:
        return np.fromiter(map(holds, self.distinct), np.bool_, len(self.distinct)).take(self.codes)

    def equal_to(self, value: object) -> Mask:
        code = self._code_by_value.get(value)
        return np.zeros(len(self.codes), np.bool_) if code is None else np.equal(self.codes, code)

    def containing(self, word: str) -> Mask:
        """Whatever the case of ASCII letters."""
        text, ends, frequencies = self._searched
        wanted = np.frombuffer(word.encode(errors="replace").lower(), np.uint8)
        # The two rarest letters are compared everywhere, and the others only where those fit.
        first, *others = np.argsort(frequencies[wanted]).tolist()
        room = max(len(text) - len(wanted) + 1, 0)
        fits = text[first:][:room] == wanted[first]
        for offset in others[:1]:
            fits &= text[offset:][:room] == wanted[offset]
        starts = np.flatnonzero(fits)
        for offset in others[1:]:
            starts = starts[text[offset:].take(starts) == wanted[offset]]
        found = np.zeros(len(ends), np.bool_)
        found[np.searchsorted(ends, starts)] = True
        return found.take(self.codes)

    def counts(self, places: Places) -> dict[Any, int]:
        counts = np.bincount(self.codes.take(places)).tolist()
        return {value: rows for value, rows in zip(self.distinct, counts, strict=False) if rows}

    def at(self, places: Places) -> list[Any]:
        return [self.distinct[code] for code in self.codes.take(places).tolist()]

    def in_order(self, places: Places, *, descending: bool = False, rank: Callable[[Any], int] | None = None) -> Places:
        """Ties keep the order that they have."""
        codes = self.codes.take(places)
        if rank:
            codes = np.array([rank(value) for value in self.distinct], np.uint32).take(codes)
        codes = ~codes if descending else codes
        # NumPy sorts 16 bits by counting, in linear time.
        order = np.argsort(codes.astype(np.uint16), kind="stable")
        if codes.itemsize > 2:
            order = order.take(np.argsort((codes >> 16).astype(np.uint16).take(order), kind="stable"))
        return places.take(order)

    @cached_property
    def _code_by_value(self) -> dict[Any, int]:
        return {value: code for code, value in enumerate(self.distinct)}

    @cached_property
    def _searched(self) -> tuple[NDArray[np.uint8], Places, Places]:
        """All values as one text, where each ends, and how common each byte is. No stored text holds a NUL."""
        values = msgspec.msgpack.decode(self.packed_values)
        text = np.frombuffer("".join([f"{value or ''}\0" for value in values]).encode().lower(), np.uint8)
        return text, np.flatnonzero(text == 0), np.bincount(text[::7], minlength=256)


class Columns(msgspec.Struct, dict=True):
    packed_ids: bytes
    by_name: dict[str, Values]

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        rows: Iterable[Sequence[Any]],
        order: Sequence[str] = (),
        readers: dict[str, Callable[[Any], Any]] | None = None,
    ) -> Self:
        """Each row is its id, then a hashable value for each name. A reader converts its column's distinct values.

        `order` names the columns that settle ties. After them, the ids do.
        """
        ids, codes = array("q"), {name: array("I") for name in names}
        seen: dict[str, defaultdict[Any, int]] = {name: defaultdict(count().__next__) for name in names}
        rows = iter(rows)
        while batch := list(islice(rows, _ROWS_AT_A_TIME)):
            batch_ids, *columns = zip(*batch, strict=True)
            ids.extend(batch_ids)
            for name, column in zip(names, columns, strict=True):
                codes[name].extend(map(seen[name].__getitem__, column))
        ranked = {name: _ranked(list(seen.pop(name)), codes.pop(name)) for name in names}
        places = np.lexsort([np.array(ids), *(ranked[name][1] for name in reversed(order))])
        by_name = {}
        for name, (values, ranks) in ranked.items():
            plain = list(map(readers[name], values)) if readers and name in readers else values
            by_name[name] = Values(msgspec.msgpack.encode(plain), ranks[places].tobytes(), ranks.dtype.str)
        return cls(np.array(ids, "<i8")[places].tobytes(), by_name)

    def __getitem__(self, name: str) -> Values:
        return self.by_name[name]

    @property
    def ids(self) -> NDArray[np.int64]:
        return np.frombuffer(self.packed_ids, "<i8")

    def every_row(self) -> Mask:
        return np.ones(len(self.ids), np.bool_)

    def with_ids(self, ids: Iterable[int]) -> Mask:
        return np.isin(self.ids, np.fromiter(ids, np.int64))


def places_of(mask: Mask) -> Places:
    return np.flatnonzero(mask)


def _ranked(values: list[Any], codes: "array[int]") -> tuple[list[Any], NDArray[Any]]:
    """The values in order, None first, and the codes renumbered to match."""
    absent = [code for code, value in enumerate(values) if value is None]
    order = absent + sorted((code for code, value in enumerate(values) if value is not None), key=values.__getitem__)
    ranks = np.argsort(order).astype(np.min_scalar_type(len(values)))
    return [values[code] for code in order], ranks.take(codes)


class Listed(Sequence[Row], Generic[Row]):
    """Rows in order, of which only those are loaded that someone looks at."""

    def __init__(self, places: Places, load: Callable[[Places], list[Row]]) -> None:
        self._places = places
        self._load = load

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        return self._load(self._places[index]) if isinstance(index, slice) else self._load(self._places[[index]])[0]

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, len(self), _ROWS_AT_A_TIME):
            yield from self[start : start + _ROWS_AT_A_TIME]
