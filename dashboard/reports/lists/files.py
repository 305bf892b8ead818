from typing import Any

from django.db.models import BooleanField, Case, ExpressionWrapper, F, IntegerField, Q, QuerySet, Value, When

from dashboard.reports.counts import take_census
from dashboard.reports.lists.base import Filter, RowList, one_of
from dashboard.reports.lists.shared_filters import FAMILY, framework_filter, module_filter
from dashboard.reports.sorting import Column
from dashboard.reports.vocabulary import EXCLUDED, INLINE, ROLES, Term, framework_term, labels
from dashboard.scans.models import Scan, TestInfo
from dashboard.scans.tallies import WITH_INLINE_TESTS

ONLY = {
    "mixed": ("Mixed imports", Q(imported_frameworks__contains=" ")),
    INLINE.id: (INLINE.label, Q(is_inline=True)),
    "overridden": ("Overridden", Q(is_overridden=True)),
}


def files_as_shown(scan: Scan) -> QuerySet[Any]:
    """Excluded files too, each with `state` (its role, or excluded) and the `counted_tests` that curation leaves it."""
    keeps_tests = Q(excluded=False, curated_role__in=["", "test"])
    as_detected = Q(curated_role="", curated_framework="", excluded=F("excluded_by_config"))
    return TestInfo.objects.in_scan(scan).annotate(
        state=Case(When(excluded=True, then=Value(EXCLUDED)), default=F("shown_role")),
        is_inline=ExpressionWrapper(WITH_INLINE_TESTS, BooleanField()),
        is_overridden=ExpressionWrapper(~as_detected, BooleanField()),
        counted_tests=Case(When(keeps_tests, then=F("test_count")), default=0, output_field=IntegerField()),
    )


class FileList(RowList):
    page_name = "files"
    noun = "file"
    search_hint = "Search path or class"
    searched_fields = ("path", "class_name")
    columns = (
        Column("File", "path"),
        Column("Module", "module"),
        Column("Role", "role"),
        Column("Framework", "framework"),
        Column("Tests", "tests", is_number=True),
    )
    sorted_fields = {
        "path": "path",
        "module": "module",
        "role": "state",
        "framework": "shown_framework",
        "tests": "counted_tests",
    }
    filtered_fields = ("imported_frameworks", "is_inline", "is_overridden", "excluded")
    tie_breakers = ("path",)
    default_sort = "-tests"
    charted_field = "state"
    charted_filter = "role"
    csv_columns = {
        "File": lambda file: file.path,
        "Module": lambda file: file.module,
        "Class": lambda file: file.class_name,
        "Language": lambda file: file.language,
        "Role": lambda file: (INLINE if file.is_inline else ROLES[file.state]).label,
        "Framework": lambda file: file.shown_framework and framework_term(file.shown_framework).label,
        "Tests": lambda file: file.counted_tests,
        "Owners": lambda file: file.owners,
        "Overridden": lambda file: file.is_overridden,
    }

    @classmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        return files_as_shown(scan).defer("verbatim", "class_uses")

    def shown_by_default(self) -> Q:
        wants_excluded = self.chosen.get("role") == EXCLUDED or self.chosen.get("only") == "overridden"
        return Q() if wants_excluded else Q(excluded=False)

    def filters(self) -> list[Filter]:
        census = take_census(self.report.scan)
        return [
            Filter("role", "Role", lambda role: Q(state=role), labels(ROLES.values())),
            framework_filter([*sorted(census.whole.files_by_framework), ""]),
            module_filter("module", census.modules),
            one_of("only", "Show only", ONLY),
            FAMILY,
            Filter("path", "File", lambda path: Q(path=path)),
        ]

    def charted_term(self, value: str) -> Term:
        return ROLES[value]
