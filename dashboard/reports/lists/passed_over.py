from typing import Any

from django.db.models import Q, QuerySet

from dashboard.reports.lists.base import Filter, RowList
from dashboard.reports.sorting import Column
from dashboard.reports.vocabulary import Term
from dashboard.scans.models import Scan


class PassedOverList(RowList):
    page_name = "passed_over"
    noun = "path"
    search_hint = "Search path or reason"
    searched_fields = ("path", "reason")
    columns = (Column("File or folder", "path"), Column("Reason", "reason"))
    sorted_fields = {"path": "path", "reason": "reason"}
    tie_breakers = ("path",)
    default_sort = "path"
    charted_field = "reason"
    charted_filter = "reason"
    csv_columns = {"File or folder": lambda row: row.path, "Reason": lambda row: row.reason}

    @classmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        return scan.skipped_files.all()

    def filters(self) -> list[Filter]:
        return [Filter("reason", "Reason", lambda reason: Q(reason=reason))]

    def charted_term(self, value: str) -> Term:
        return Term(value, value)
