from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat, Replace

from dashboard.reports.charts import Segment
from dashboard.reports.counts import Census, take_census
from dashboard.reports.lists.base import UNSHOWN_OF_FILE, Filter, RowList, one_of, with_id
from dashboard.reports.lists.shared_filters import FAMILY, framework_filter, module_filter
from dashboard.reports.sorting import Column
from dashboard.reports.summary import Summary
from dashboard.reports.vocabulary import ORIGINS, TEST_STATUSES, Term, cause_term, framework_term, labels
from dashboard.scans.models import Scan, Test

ORIGIN = {origin.id: (origin.label, Q(inherited=origin.id == "inherited")) for origin in ORIGINS.values()}
ONLY = {"parameterized": ("Parameterized", Q(parameterized=True))}
IDENTITY_COLUMNS: dict[str, Callable[[Any], object]] = {
    "Test": lambda test: test.name,
    "Suite": lambda test: " > ".join(test.suite_names),
    "File": lambda test: test.info.path,
    "Inherited from": lambda test: (test.declared_path or test.info.path) if test.inherited else "",
    "Line": lambda test: test.line,
    "Module": lambda test: test.info.module,
    "Owners": lambda test: test.info.owners,
    "Framework": lambda test: framework_term(test.shown_framework).label,
}


def reason_of(test: Any) -> str:
    """Why a test from `with_findings` has its status."""
    if test.status != "unreachable":
        return str(test.reason)
    return f"Finding dismissed: {test.dismissal_reason}" if test.dismissal_reason else cause_term(test.reason).label


class TestList(RowList):
    page_name = "tests"
    noun = "test"
    search_hint = "Search name, class, path, reason"
    searched_fields = ("full_name", "suite", "name", "display_name", "reason", "dismissal_reason", "info__path")
    columns: ClassVar[Sequence[Column]] = (
        Column("Test", "name"),
        Column("File", "path"),
        Column("Framework", "framework"),
        Column("Status", "status"),
    )
    sorted_fields = {"name": "name", "path": "info__path", "framework": "shown_framework", "status": "shown_status"}
    filtered_fields: ClassVar[Sequence[str]] = (
        "info__module",
        "parameterized",
        "status",
        "finding_id",
        "tags",
        "traits",
    )
    tie_breakers = ("info__path", "inherited", "declared_path", "line")
    default_sort = "path"
    charted_field = "shown_framework"
    charted_filter = "framework"
    csv_columns: ClassVar[Mapping[str, Callable[[Any], object]]] = {
        **IDENTITY_COLUMNS,
        "Status": lambda test: TEST_STATUSES[test.shown_status].label,
        "Reason": reason_of,
        "Display name": lambda test: test.display_name,
        "Parameterized": lambda test: test.parameterized,
        "Tags": lambda test: test.tags,
        "Traits": lambda test: test.traits,
    }

    @classmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        suite = Replace("suite", Value(Test.SUITE_SEPARATOR), Value("."), output_field=TextField())
        full_name = Concat(suite, Value("."), "name", output_field=TextField())
        return _with_details(Test.objects.counted_in(scan).annotate(full_name=full_name), scan)

    def searched_for(self, word: str) -> Sequence[str]:
        """Only a word with a dot can reach across the parts of the full name, which is far more text than they are."""
        return [name for name in self.searched_fields if name != "full_name" or "." in word]

    def rows_with(self, ids: list[int]) -> QuerySet[Any]:
        return _with_details(Test.objects.filter(pk__in=ids).as_shown_in(self.report.scan), self.report.scan)

    @cached_property
    def census(self) -> Census:
        return take_census(self.report.scan)

    @property
    def skipped(self) -> Segment:
        return Summary(self.census.whole, self.report.links).by_status["skipped"]

    def filters(self) -> list[Filter]:
        census = self.census
        statuses = labels(TEST_STATUSES.values())
        present = {status: label for status, label in statuses.items() if census.whole.tests_by_status[status]}
        return [
            Filter("status", "Status", lambda key: Q(shown_status=key), present, lambda key: statuses.get(key, key)),
            framework_filter(sorted(census.whole.tests_by_framework)),
            module_filter("info__module", (path for path, counts in census.modules.items() if counts.tests)),
            one_of("origin", "Origin", ORIGIN),
            one_of("only", "Show only", ONLY),
            FAMILY,
            Filter("path", "File", lambda path: Q(info__path=path)),
            Filter("inherited_from", "Inherited from", lambda path: Q(declared_path=path)),
            Filter("cause", "Cause", _stopped_by, label_of=lambda rule: cause_term(rule).label),
            Filter("finding", "Finding", lambda text: with_id("finding_id", text)),
            Filter("tag", "Tag", lambda tag: Q(tags__holds=tag)),
            Filter("trait", "Trait", lambda trait: Q(traits__holds=trait)),
        ]

    def charted_term(self, value: str) -> Term:
        return framework_term(value)


def _with_details(tests: Any, scan: Scan) -> QuerySet[Any]:
    rows: QuerySet[Any] = tests.with_findings(scan).select_related("info").defer(*UNSHOWN_OF_FILE)
    return rows


def _stopped_by(rule: str) -> Q:
    return Q(status="unreachable", reason=rule)
