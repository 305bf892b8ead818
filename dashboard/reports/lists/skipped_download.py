"""The skipped tests as CSV, in constant memory: it reads none of the list's columns."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q

from dashboard.reports.exports import Row, Table
from dashboard.reports.lists.skipped import SkippedList, age_of, dating
from detector.spill import in_order


class SkippedDownload(SkippedList):
    """The database filters and sorts, except by the date, which only history knows."""

    # All rows have one status, so the query leaves them in the order of their ties.
    sorted_fields = SkippedList.sorted_fields | {"since": "shown_status"}

    def owners(self) -> Iterable[str]:
        return ()

    def of_age(self, key: str) -> Q:
        return Q()

    def csv_rows(self) -> Iterator[Any]:
        age = self.chosen.get("age")
        with dating(self.report.scan) as since_of:
            for test in self.rows().iterator(chunk_size=500):
                test.since = since_of((test.info.path, test.suite, test.name))
                if not age or age_of(test.since, self.now).id == age:
                    yield test

    def table(self) -> Table:
        return Table(list(self.csv_columns), self._by_date()) if self.sorting.key == "since" else super().table()

    def _by_date(self) -> Iterator[Row]:
        cells = self.csv_columns.values()
        keyed = (((test.since.date.timestamp(),), [cell(test) for cell in cells]) for test in self.csv_rows())
        return in_order(keyed, list, descending=self.sorting.descending)
