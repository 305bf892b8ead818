"""A list that the address searches, filters, sorts and pages, for the frame in reports/list.html.

Unlike a RowList's, its columns are made from Python's objects, since the database knows no exemptions or readiness.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from operator import methodcaller, or_
from typing import Any, ClassVar, Generic, TypeVar

from django.core.paginator import Page

from dashboard.migration.rows import File, Remaining
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import READINESS, owner_label
from dashboard.reports.charts import Segment
from dashboard.reports.columns import Columns, Listed, Places, places_of
from dashboard.reports.exports import Row as CsvRow
from dashboard.reports.lists.base import MAX_SEARCH_LENGTH, MAX_SEARCH_WORDS, PAGE_SIZE
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report
from dashboard.reports.sorting import Column, Sorting
from dashboard.reports.vocabulary import Term, module_label
from dashboard.scans import derived

Row = TypeVar("Row")


@dataclass(frozen=True)
class Facet(Generic[Row]):
    """One parameter of the address. A row matches if the value is among its own, so an unknown one matches nothing."""

    name: str
    label: str
    values_of: Callable[[Row], Iterable[str]]
    # The menu's labels by value. A facet without any is reached by links alone.
    options: Mapping[str, str] = field(default_factory=dict)
    label_of: Callable[[str], str] = str


@dataclass(frozen=True)
class FacetControl:
    filter: Facet[Any]
    value: str
    url_without: str

    @property
    def value_label(self) -> str:
        return self.filter.options.get(self.value) or self.filter.label_of(self.value)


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
            texts = [*cls.searched, *cls.searched_for_dots]
            readers: dict[str, Callable[[Row], Any]] = {
                **{each.name: partial(_as_tuple, each.values_of) for each in cls.facets(standing)},
                **{f"sort:{name}": key for name, key in cls.sort_keys.items()},
                **{f"text:{at}": partial(_as_searched, text_of) for at, text_of in enumerate(texts)},
            }
            rows = ((number, *[read(row) for read in readers.values()]) for number, row in cls.all_rows(standing))
            return Columns.of(list(readers), rows)

        return derived.stored(standing.key(cls.page_name), Columns, make)

    @cached_property
    def indexed(self) -> Columns:
        return self.columns_for(self.standing)

    @cached_property
    def places(self) -> Places:
        """Of the rows that match."""
        found = self.indexed.every_row()
        for name, value in self.chosen.items():
            found &= self.indexed[name].where(methodcaller("__contains__", value))
        for word in _plain(self.search).split()[:MAX_SEARCH_WORDS]:
            texts = len(self.searched) + (len(self.searched_for_dots) if "." in word else 0)
            found &= reduce(or_, (self.indexed[f"text:{at}"].containing(word) for at in range(texts)))
        return places_of(found)

    @cached_property
    def rows(self) -> Listed[Row]:
        in_order = self.indexed[f"sort:{self.sorting.key}"].in_order(self.places, descending=self.sorting.descending)
        return Listed(in_order, lambda places: self.load(self.indexed.ids[places].tolist()))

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


def facets_of_place(
    standing: Standing, file_of: Callable[[Row], File], modules: Iterable[str], owner_keys: Iterable[str]
) -> list[Facet[Row]]:
    """The menus offer `modules` and `owner_keys`."""
    labels = {path: module_label(path) for path in modules}
    owners = {key: owner_label(key) for key in owner_keys}
    patterns = {str(each.pk): each.pattern for each in standing.aim.exemptions}

    def exemptions_of(row: Row) -> list[str]:
        exemption_id = file_of(row).exemption_id
        return [str(exemption_id)] if exemption_id else []

    return [
        Facet("module", "Module", lambda row: [file_of(row).module], labels, module_label),
        Facet("owner", "Owner", lambda row: file_of(row).owner_keys, owners if len(owners) > 1 else {}, owner_label),
        Facet("path", "File", lambda row: [file_of(row).path]),
        Facet("exemption", "Exempt path", exemptions_of, label_of=lambda key: patterns.get(key, key)),
    ]


def facets_of_readiness(standing: Standing, class_of: Callable[[Row], Remaining | None]) -> list[Facet[Row]]:
    sums = standing.sums
    labels = {key: term.label for key, term in READINESS.items()}
    names = {each.obstacle.key: each.obstacle.name for each in (*sums.blockers, *sums.rewrites)}

    def readiness_of(row: Row) -> list[str]:
        return [found.assessed.readiness] if (found := class_of(row)) else []

    def obstacles_of(row: Row) -> list[str]:
        return [each.key for each in found.assessed.obstacles] if (found := class_of(row)) else []

    def only_blocker_of(row: Row) -> list[str]:
        keys = [each.key for each in found.assessed.obstacles if each.blocks] if (found := class_of(row)) else []
        return keys if len(keys) == 1 else []

    offered = {key: label for key, label in labels.items() if key in sums.whole.classes_by_readiness}
    return [
        Facet("readiness", "Readiness", readiness_of, offered, lambda key: labels.get(key, key)),
        Facet("obstacle", "In the way", obstacles_of, names),
        Facet("only_blocker", "Blocked only by", only_blocker_of, label_of=lambda key: names.get(key, key)),
    ]


def _as_tuple(values_of: Callable[[Row], Iterable[str]], row: Row) -> tuple[str, ...]:
    return tuple(values_of(row))


def _as_searched(text_of: Callable[[Row], str], row: Row) -> str:
    return _plain(text_of(row))


def _plain(text: str) -> str:
    """People paste Windows paths, and names as runners print them: Cart$Empty#total()."""
    return text.casefold().replace("\\", "/").replace("#", ".").replace("$", ".").replace("()", "")
