"""The skipped tests, each with its owners and the date since which history knows it to be skipped."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.core.paginator import Page
from django.db.models import Q, QuerySet
from django.utils import timezone

from dashboard.history.child.census import IDLE_STATUSES
from dashboard.history.models import Job, Point
from dashboard.history.series import version_of_line
from dashboard.history.skips import Since, TestKey, skipped_since
from dashboard.reports.charts import Segment
from dashboard.reports.columns import Columns, Places
from dashboard.reports.lists.base import Filter, one_of
from dashboard.reports.lists.shared_filters import framework_filter, module_filter
from dashboard.reports.lists.tests import IDENTITY_COLUMNS, TestList, reason_of
from dashboard.reports.sorting import Column
from dashboard.reports.vocabulary import Term
from dashboard.scans import derived
from dashboard.scans.models import Scan
from detector.spill import Shelf

NO_OWNER = "none"
REASONS = {"given": ("With a reason", ~Q(reason="")), "none": ("No reason given", Q(reason=""))}


@dataclass(frozen=True)
class Age:
    term: Term
    at_least: timedelta


# Oldest first. A young skip whose start history does not reach may be of any age.
AGES = (
    Age(Term("year", "Over a year", paint="warn"), timedelta(days=365)),
    Age(Term("quarter", "3 to 12 months", paint="strong"), timedelta(days=91)),
    Age(Term("recent", "Under 3 months", paint="medium"), timedelta.min),
)
UNKNOWN_AGE = Term("unknown", "Age unknown", paint="faint")
AGE_TERMS = {term.id: term for term in (*(age.term for age in AGES), UNKNOWN_AGE)}


def age_of(since: Since, now: datetime) -> Term:
    age = next(age for age in AGES if now - since.date >= age.at_least)
    return UNKNOWN_AGE if since.is_lower_bound and age is not AGES[0] else age.term


@contextmanager
def dating(scan: Scan) -> Iterator[Callable[[TestKey], Since]]:
    """Tells since when each of the scan's skipped tests is skipped."""
    seen = Since(scan.committed_at or scan.input_at, scan.commit, is_lower_bound=True)
    with closing(Shelf(Since)) as known:
        for test, since in skipped_since(scan.repository) if scan.on_mainline else ():
            # A run of skips that began after an older scan says nothing about that scan.
            if scan.pk == scan.repository.current_scan_id or since.date <= seen.date:
                known[test] = since
        yield lambda test: known.get(test) or seen


class SkippedList(TestList):
    """History is not in the tests' table, so only the columns know the age."""

    page_name = "skipped"
    noun = "skipped test"
    columns = (Column("Test", "name"), Column("Reason", "reason"), Column("Owner"), Column("Skipped since", "since"))
    sorted_fields = {"name": "name", "reason": "reason", "since": "since_date"}
    filtered_fields = ("info__module", "info__owners")
    default_sort = "since"
    csv_columns = {
        **IDENTITY_COLUMNS,
        "Reason": reason_of,
        "Since": lambda test: timezone.localdate(test.since.date),
        "At least": lambda test: test.since.is_lower_bound,
        "Since commit": lambda test: test.since.commit,
    }

    @classmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        # The first condition spares most tests the subqueries of the second.
        return super().rows_of(scan).filter(status__in=IDLE_STATUSES, shown_status="skipped")

    @classmethod
    def columns_for(cls, scan: Scan) -> Columns:
        is_current = scan.pk == scan.repository.current_scan_id
        key = derived.key_of_scan(scan, cls.page_name, is_current, version_of_line(scan.repository))
        fields = [name for name in cls.fields() if name != "since_date"]
        names = [*fields, "since_date", "since"]
        return derived.stored(key, Columns, lambda: Columns.of(names, cls._dated(scan, fields), cls.tie_breakers))

    @classmethod
    def _dated(cls, scan: Scan, fields: list[str]) -> Iterator[tuple[Any, ...]]:
        with dating(scan) as since_of:
            for row in cls.rows_of(scan).values("pk", *fields):
                since = since_of((row["info__path"], row["suite"], row["name"]))
                row["info__owners"] = tuple(row["info__owners"])
                yield row["pk"], *(row[name] for name in fields), since.date, since

    def owners(self) -> Iterable[str]:
        """Those that the menu offers."""
        return {owner for each in self.indexed["info__owners"].distinct for owner in each}

    def filters(self) -> list[Filter]:
        census = self.census
        owners = self.owners()
        options = {**{owner: owner for owner in sorted(owners, key=str.casefold)}, NO_OWNER: "No owner"}
        ages = {key: term.label for key, term in AGE_TERMS.items()}
        return [
            Filter("age", "Age", self.of_age, ages),
            Filter("owner", "Owner", _owned_by, options if owners else {}, lambda key: options.get(key, key)),
            one_of("reason", "Reason", REASONS),
            module_filter(
                "info__module", (path for path, counts in census.modules.items() if counts.tests_by_status["skipped"])
            ),
            framework_filter([]),
        ]

    @cached_property
    def now(self) -> datetime:
        return timezone.now()

    def of_age(self, key: str) -> Q:
        found = self.indexed["since"].where(lambda since: age_of(Since(*since), self.now).id == key)
        return Q(pk__in=self.indexed.ids[found])

    def load(self, places: Places) -> list[Any]:
        dates = dict(zip(self.indexed.ids[places].tolist(), self.indexed["since"].at(places), strict=True))
        tests = super().load(places)
        for test in tests:
            test.since = Since(*dates[test.pk])
            test.age = age_of(test.since, self.now)
        return tests

    @cached_property
    def page(self) -> Page[Any]:
        page = super().page
        tests = page.object_list
        points = Point.objects.line_of(self.report.repository).filter(date__in={test.since.date for test in tests})
        urls = {(point.date, point.commit): point.get_absolute_url() for point in points.light()}
        for test in tests:
            test.since_url = urls.get((test.since.date, test.since.commit), "")
        return page

    @cached_property
    def segments(self) -> list[Segment]:
        counts: Counter[Term] = Counter()
        for since, tests in self.indexed["since"].counts(self.places).items():
            counts[age_of(Since(*since), self.now)] += tests
        return [Segment(term, counts[term], self.url(age=key)) for key, term in AGE_TERMS.items()]

    @property
    def history_is_unfinished(self) -> bool:
        job = Job.objects.filter(repository=self.report.repository).defer("pending").first()
        return job is not None and job.is_unfinished


def _owned_by(owner: str) -> Q:
    return Q(info__owners=()) if owner == NO_OWNER else Q(info__owners__holds=owner)
