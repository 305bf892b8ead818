"""A list of rows that the address searches, filters, sorts and pages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from django.core.paginator import Page
from django.db import connection
from django.db.models import CharField, F, Q, QuerySet, TextField
from django.db.models.functions import Collate

from dashboard.reports.charts import Segment, largest_first
from dashboard.reports.columns import Columns, Listed, Places, places_of
from dashboard.reports.exports import Table
from dashboard.reports.lists.conditions import NOTHING, columns_of, field_of, matching
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report
from dashboard.reports.sorting import Column, Sorting
from dashboard.reports.vocabulary import Term
from dashboard.scans import derived
from dashboard.scans.models import Scan

PAGE_SIZE = 50
# Each word is a condition, and databases limit their number and length.
MAX_SEARCH_LENGTH = 500
MAX_SEARCH_WORDS = 20
UNSHOWN_OF_FILE = ("info__verbatim", "info__class_uses", "info__traits")


@dataclass(frozen=True)
class Filter:
    """One parameter of the address. A value that it does not know matches nothing, so no list shows wrong rows."""

    name: str
    label: str
    condition: Callable[[str], Q]
    # The menu's labels by value. A filter without any is reached by links alone.
    options: Mapping[str, str] = field(default_factory=dict)
    label_of: Callable[[str], str] = str


def one_of(name: str, label: str, choices: Mapping[str, tuple[str, Q]]) -> Filter:
    """A filter whose every value has its own label and condition."""
    options = {value: choice[0] for value, choice in choices.items()}
    return Filter(name, label, lambda value: choices[value][1] if value in choices else NOTHING, options)


def with_id(field: str, text: str) -> Q:
    return Q((field, int(text))) if text.isascii() and text.isdigit() and len(text) < 19 else NOTHING


@dataclass(frozen=True)
class Control:
    filter: Filter
    value: str
    url_without: str

    @property
    def value_label(self) -> str:
        return self.filter.options.get(self.value) or self.filter.label_of(self.value)


class RowList(ABC):
    """Pages are cut from the list's columns. Downloads stream from the database, by the same conditions."""

    page_name: ClassVar[str]
    noun: ClassVar[str]
    search_hint: ClassVar[str]
    searched_fields: ClassVar[Sequence[str]]
    columns: ClassVar[Sequence[Column]]
    # The field behind each column's key, and those that settle ties.
    sorted_fields: ClassVar[Mapping[str, str]]
    tie_breakers: ClassVar[Sequence[str]]
    # Those that only the filters read.
    filtered_fields: ClassVar[Sequence[str]] = ()
    default_sort: ClassVar[str]
    # The chart divides the rows by this field, and links each part through this filter.
    charted_field: ClassVar[str]
    charted_filter: ClassVar[str]
    # The download's headings, each with what it takes from a row.
    csv_columns: ClassVar[Mapping[str, Callable[[Any], object]]] = {}

    def __init__(self, report: Report) -> None:
        self.report = report
        self.search = report.parameter("q").strip()[:MAX_SEARCH_LENGTH]
        self.sorting = Sorting(self.columns, report.parameter("sort"), self.default_sort)
        self._filters = self.filters()
        self.chosen = {each.name: value for each in self._filters if (value := report.parameter(each.name))}

    @classmethod
    @abstractmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        """All that any filter can show."""

    @abstractmethod
    def filters(self) -> list[Filter]: ...

    @abstractmethod
    def charted_term(self, value: str) -> Term: ...

    def rows_with(self, ids: list[int]) -> QuerySet[Any]:
        """A list whose rows hang on files leaves out the scan's conditions, or SQLite would walk all its files."""
        return self.rows_of(self.report.scan).filter(pk__in=ids)

    def searched_for(self, word: str) -> Sequence[str]:
        return self.searched_fields

    def shown_by_default(self) -> Q:
        """Leaves out the rows that only certain filters bring in."""
        return Q()

    @classmethod
    def columns_for(cls, scan: Scan) -> Columns:
        key = derived.key_of_scan(scan, cls.page_name)
        return derived.stored(key, Columns, lambda: columns_of(cls.rows_of(scan), cls.fields(), cls.tie_breakers))

    @classmethod
    def fields(cls) -> list[str]:
        read = [*cls.searched_fields, *cls.sorted_fields.values(), *cls.tie_breakers, *cls.filtered_fields]
        return sorted({*read, cls.charted_field})

    @cached_property
    def indexed(self) -> Columns:
        return self.columns_for(self.report.scan)

    def all_rows(self) -> QuerySet[Any]:
        return self.rows_of(self.report.scan).filter(self.shown_by_default())

    @property
    def is_narrowed(self) -> bool:
        return bool(self.search or self.chosen)

    @property
    def is_empty(self) -> bool:
        """There is nothing to search or filter."""
        return not (self.is_narrowed or self.page.paginator.count)

    def rows(self) -> QuerySet[Any]:
        """All that match, in order, as a query."""
        rows = self.all_rows().filter(*self.conditions(), *map(self._condition_of_word, self._words))
        first, *others = (_bytewise(rows, name) for name in (self.sorted_fields[self.sorting.key], *self.tie_breakers))
        return rows.order_by(first.desc() if self.sorting.descending else first.asc(), *others, "pk")

    @cached_property
    def listed(self) -> Listed[Any]:
        """The same rows, for counting and for cutting out a page."""
        return Listed(self.in_order(self.places), self.load)

    def conditions(self) -> list[Q]:
        return [each.condition(self.chosen[each.name]) for each in self._filters if each.name in self.chosen]

    @cached_property
    def places(self) -> Places:
        """Of the rows that match."""
        searches = (self._search_in_columns(word) for word in self._words)
        return places_of(matching(self.indexed, Q(self.shown_by_default(), *self.conditions(), *searches)))

    def in_order(self, places: Places) -> Places:
        return self.indexed[self.sorted_fields[self.sorting.key]].in_order(places, descending=self.sorting.descending)

    def load(self, places: Places) -> list[Any]:
        ids = self.indexed.ids[places].tolist()
        rows = {row.pk: row for row in self.rows_with(ids)}
        # An override can have been saved since the columns were read.
        return [rows[pk] for pk in ids if pk in rows]

    def csv_rows(self) -> Iterable[Any]:
        return self.rows().iterator()

    def table(self) -> Table:
        cells = self.csv_columns.values()
        return Table(list(self.csv_columns), ([cell(row) for cell in cells] for row in self.csv_rows()))

    @cached_property
    def page(self) -> Page[Any]:
        return page_of(self.listed, self.report.parameter("page"), PAGE_SIZE)

    @cached_property
    def segments(self) -> list[Segment]:
        counts = self.indexed[self.charted_field].counts(self.places)
        terms = {value: self.charted_term(value) for value in largest_first(counts)}
        return [
            Segment(term, counts[value], self.url(**{self.charted_filter: term.id})) for value, term in terms.items()
        ]

    def controls(self) -> list[Control]:
        return [Control(each, self.chosen.get(each.name, ""), self.url(**{each.name: ""})) for each in self._filters]

    def parameters(self, **changes: str) -> dict[str, str]:
        """Those of the first page, without the empty ones."""
        parameters = {"q": self.search, **self.chosen, "sort": self.sorting.asked, **changes}
        return {name: value for name, value in parameters.items() if value}

    def url(self, **changes: str) -> str:
        return self.report.links.to(self.page_name, **self.parameters(**changes))

    @property
    def _words(self) -> list[str]:
        return self.search.split()[:MAX_SEARCH_WORDS]

    def _condition_of_word(self, word: str) -> Q:
        spellings = sorted(_spellings(word))
        lookups = ((f"{name}__icontains", each) for each in spellings for name in self.searched_for(each))
        return Q(*lookups, _connector=Q.OR)

    def _search_in_columns(self, word: str) -> Q:
        """Whether É finds é depends on the database, and a page must agree with its download."""
        condition = self._condition_of_word(word)
        if all(letter.isascii() or letter.lower() == letter.upper() for letter in word):
            return condition
        return Q(pk__in=list(self.rows_of(self.report.scan).filter(condition).values_list("pk", flat=True)))


def _bytewise(rows: QuerySet[Any], name: str) -> F | Collate:
    """The order of the columns, whatever PostgreSQL's locale."""
    is_text = isinstance(field_of(rows, name), CharField | TextField)
    return Collate(name, "C") if is_text and connection.vendor == "postgresql" else F(name)


def _spellings(word: str) -> set[str]:
    """People paste Windows paths, and names as runners print them: Cart$Empty#total."""
    return {word, word.replace("\\", "/"), word.replace("#", ".").replace("$", ".").removesuffix("()") or word}
