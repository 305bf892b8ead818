"""A list that the address searches, filters, sorts and pages, for the frame in reports/list.html.

Unlike a RowList's, its columns are made from Python's objects, since the database knows no exemptions or readiness.
A download takes the same objects as they are read, filters them a batch at a time, and sorts them on disk.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial, reduce
from operator import methodcaller, or_
from typing import Any, ClassVar, Generic, TypeVar

from django.core.paginator import Page

from dashboard.migration.lists.facets import Facet, FacetControl
from dashboard.migration.standing import Standing
from dashboard.reports.charts import Segment
from dashboard.reports.columns import Columns, Listed, Places, places_of
from dashboard.reports.exports import Row as CsvRow
from dashboard.reports.lists.base import MAX_SEARCH_LENGTH, MAX_SEARCH_WORDS, PAGE_SIZE
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report
from dashboard.reports.sorting import Column, Sorting
from dashboard.reports.vocabulary import Term
from dashboard.scans import derived
from dashboard.scans.batches import batches
from dashboard.scans.snapshot import snapshot
from detector.spill import in_order

Row = TypeVar("Row")
Readers = Mapping[str, Callable[[Any], Any]]

_ROWS_AT_A_TIME = 1000


class StandingList(ABC, Generic[Row]):
    page_name: ClassVar[str]
    noun: ClassVar[str]
    search_hint: ClassVar[str]
    columns: ClassVar[Sequence[Column]]
    sort_keys: ClassVar[Mapping[str, Callable[[Any], Any]]]
    # Each gives a part of the text that is searched.
    searched: ClassVar[Sequence[Callable[[Any], str]]]
    # Those that join two of them by a dot, and so matter only to a word with one.
    searched_for_dots: ClassVar[Sequence[Callable[[Any], str]]] = ()
    default_sort: ClassVar[str]
    csv_columns: ClassVar[Sequence[str]]
    # The chart divides the rows by this facet.
    charted_facet: ClassVar[str]
    charted_terms: ClassVar[Mapping[str, Term]]

    def __init__(self, report: Report, standing: Standing) -> None:
        self.report = report
        self.standing = standing
        self.search = report.parameter("q").strip()[:MAX_SEARCH_LENGTH]
        self.sorting = Sorting(self.columns, report.parameter("sort"), self.default_sort)
        self._facets = {facet.name: facet for facet in self.facets(standing)}
        self.chosen = {name: value for name in self._facets if (value := report.parameter(name))}

    @classmethod
    @abstractmethod
    def all_rows(cls, standing: Standing) -> Iterable[tuple[int, Row]]:
        """Each with the number that `load` knows it by, and that settles ties."""

    @classmethod
    @abstractmethod
    def streamed_rows(cls, standing: Standing) -> Iterable[tuple[int, Row]]:
        """The same, in constant memory."""

    @abstractmethod
    def load(self, numbers: list[int]) -> list[Row]: ...

    @classmethod
    @abstractmethod
    def facets(cls, standing: Standing) -> list[Facet[Row]]: ...

    @abstractmethod
    def csv_row(self, row: Row) -> CsvRow: ...

    @classmethod
    def columns_for(cls, standing: Standing) -> Columns:
        def make() -> Columns:
            sorts = {f"sort:{name}": key for name, key in cls.sort_keys.items()}
            readers = {**_facet_readers(cls.facets(standing)), **sorts, **cls._text_readers()}
            return _columns_of(cls.all_rows(standing), readers)

        return derived.stored(standing.key(cls.page_name), Columns, make)

    @classmethod
    def _text_readers(cls) -> Readers:
        texts = [*cls.searched, *cls.searched_for_dots]
        return {f"text:{at}": partial(_as_searched, text_of) for at, text_of in enumerate(texts)}

    @cached_property
    def indexed(self) -> Columns:
        return self.columns_for(self.standing)

    @cached_property
    def places(self) -> Places:
        """Of the rows that match."""
        return self._matching(self.indexed)

    def _matching(self, columns: Columns) -> Places:
        found = columns.every_row()
        for name, value in self.chosen.items():
            found &= columns[name].where(methodcaller("__contains__", value))
        for word in _plain(self.search).split()[:MAX_SEARCH_WORDS]:
            texts = len(self.searched) + (len(self.searched_for_dots) if "." in word else 0)
            found &= reduce(or_, (columns[f"text:{at}"].containing(word) for at in range(texts)))
        return places_of(found)

    @cached_property
    def rows(self) -> Listed[Row]:
        ordered = self.indexed[f"sort:{self.sorting.key}"].in_order(self.places, descending=self.sorting.descending)
        return Listed(ordered, lambda places: self.load(self.indexed.ids[places].tolist()))

    def csv_rows(self) -> Iterator[CsvRow]:
        key_of, descending = self.sort_keys[self.sorting.key], self.sorting.descending
        with snapshot():
            keyed = (
                # Ties keep their order in both directions.
                ((*_as_sort_key(key_of(row)), -number if descending else number), self.csv_row(row))
                for number, row in self._streamed_matches()
            )
            yield from in_order(keyed, list, descending=descending)

    def _streamed_matches(self) -> Iterator[tuple[int, Row]]:
        chosen = _facet_readers(self._facets[name] for name in self.chosen)
        readers = {**chosen, **(self._text_readers() if self.search else {})}
        for batch in batches(self.streamed_rows(self.standing), lambda _: 1, _ROWS_AT_A_TIME):
            columns, rows = _columns_of(batch, readers), dict(batch)
            yield from ((number, rows[number]) for number in columns.ids[self._matching(columns)].tolist())

    @property
    def is_narrowed(self) -> bool:
        return bool(self.search or self.chosen)

    @property
    def is_empty(self) -> bool:
        return not (self.is_narrowed or self.rows)

    @cached_property
    def page(self) -> Page[Any]:
        return page_of(self.rows, self.report.parameter("page"), PAGE_SIZE)

    @cached_property
    def segments(self) -> list[Segment]:
        counts: Counter[str] = Counter()
        for values, rows in self.indexed[self.charted_facet].counts(self.places).items():
            counts.update(dict.fromkeys(values, rows))
        terms = self.charted_terms.values()
        return [Segment(term, counts[term.id], self.url(**{self.charted_facet: term.id})) for term in terms]

    def controls(self) -> list[FacetControl]:
        return [
            FacetControl(facet, self.chosen.get(name, ""), self.url(**{name: ""}))
            for name, facet in self._facets.items()
        ]

    def url(self, **changes: str) -> str:
        parameters = {"q": self.search, **self.chosen, "sort": self.sorting.asked, **changes}
        return self.report.links.to(self.page_name, **{name: value for name, value in parameters.items() if value})


def _columns_of(rows: Iterable[tuple[int, Row]], readers: Readers) -> Columns:
    return Columns.of(list(readers), ((number, *[read(row) for read in readers.values()]) for number, row in rows))


def _facet_readers(facets: Iterable[Facet[Row]]) -> Readers:
    return {each.name: partial(_as_tuple, each.values_of) for each in facets}


def _as_sort_key(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def _as_tuple(values_of: Callable[[Row], Iterable[str]], row: Row) -> tuple[str, ...]:
    return tuple(values_of(row))


def _as_searched(text_of: Callable[[Row], str], row: Row) -> str:
    return _plain(text_of(row))


def _plain(text: str) -> str:
    """People paste Windows paths, and names as runners print them: Cart$Empty#total()."""
    return text.casefold().replace("\\", "/").replace("#", ".").replace("$", ".").replace("()", "")
