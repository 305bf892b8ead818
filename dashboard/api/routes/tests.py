"""A scan's tests, and the skipped ones with their age."""

from datetime import datetime
from typing import Any

from ninja import Field, Router

from dashboard.api.filters import Paging, choice, framework, order, row_id, search, text
from dashboard.api.routing import Answer, ApiReport, Linked, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.reports.lists.skipped import AGE_TERMS, REASONS, SkippedList
from dashboard.reports.lists.tests import ONLY, ORIGIN, TestList
from detector.findings.registry import RULES
from detector.frameworks.registry import FRAMEWORKS
from detector.report import STATUSES, Status

router = Router(tags=["Results"])


class Place(Shape):
    path: str
    line: int


class TestCore(Shape):
    path: str
    suite: list[str]
    name: str
    framework: str
    status: Status
    parameterized: bool
    declared_at: Place
    inherited: bool
    reason: str = Field(description="Why it is skipped (the author's words) or unreachable (the finding's rule).")


class TestItem(Linked, TestCore):
    display_name: str
    tags: list[str]
    traits: list[str]
    module: str
    owners: list[str]
    finding: int | None = Field(description="The id of the finding that stops it, or did until it was dismissed.")


class TestPage(ScanPage):
    tests: list[TestItem]


class _SharedFilters(Paging):
    q: str = search("the name, suite, path or reason")
    framework: str = framework()
    module: str = text("A module's path. The root's is `.`.")


class TestFilters(_SharedFilters):
    status: str = choice(STATUSES)
    family: str = choice(each.family for each in FRAMEWORKS.values())
    path: str = text("The tests that this file runs.")
    inherited_from: str = text("The tests of other files that are written in this one.")
    origin: str = choice(ORIGIN)
    only: str = choice(ONLY)
    cause: str = choice(RULES, "The tests that a finding of this rule stops.", alias="rule")
    finding: int = row_id("The tests that this finding stops.")
    tag: str = text("An exact tag.")
    trait: str = text("An exact trait, such as `@Nested`.")
    sort: str = order(TestList.columns, TestList.default_sort)


class SkippedSince(Shape):
    date: datetime
    commit: str | None
    is_lower_bound: bool = Field(description="History reaches no further back, so the skip may be much older.")


class SkippedTest(TestItem):
    since: SkippedSince
    age: str = Field(json_schema_extra={"enum": list(AGE_TERMS)})


class SkippedTestPage(ScanPage):
    tests: list[SkippedTest]


class SkippedFilters(_SharedFilters):
    age: str = choice(AGE_TERMS, "Over a year, 3 to 12 months, under 3 months, or unknown.")
    owner: str = text("An owner as CODEOWNERS writes it, or `none`.")
    reason: str = choice(REASONS, "Whether the author gave one.")
    sort: str = order(SkippedList.columns, SkippedList.default_sort)


@report_route(router, "tests", TestPage)
def list_tests(report: ApiReport, filters: TestFilters) -> Answer:
    """One row for each test that is written down, before parameters multiply it."""
    tests, page = report.page_of(TestList(report).listed, filters)
    return page | {"tests": [_test(report, test) for test in tests]}


@report_route(router, "skipped-tests", SkippedTestPage)
def list_skipped_tests(report: ApiReport, filters: SkippedFilters) -> Answer:
    """The skipped tests, each with the date since which history knows it to be skipped."""
    tests, page = report.page_of(SkippedList(report).listed, filters)
    return page | {"tests": [_skip(report, test) for test in tests]}


def _skip(report: ApiReport, test: Any) -> Answer:
    since = test.since._asdict() | {"commit": test.since.commit or None}
    return _test(report, test) | {"since": since, "age": test.age.id}


def _test(report: ApiReport, test: Any) -> Answer:
    written_in = test.declared_path or test.info.path
    return {
        **{
            name: getattr(test, name)
            for name in ("name", "parameterized", "inherited", "display_name", "tags", "traits")
        },
        "path": test.info.path,
        "suite": test.suite_names,
        "framework": test.shown_framework,
        "status": test.shown_status,
        "declared_at": {"path": written_in, "line": test.line},
        "reason": _reason(test),
        "module": test.info.module,
        "owners": test.info.owners,
        "finding": test.finding_id,
        **report.links_to(written_in, test.line),
    }


def _reason(test: Any) -> str:
    """As in the report: a dismissal gives back the author's reason with the author's status, or else gives its own."""
    if test.dismissal_reason is None:
        return str(test.reason)
    before = test.stopped_by or {}
    return str(before["reason"] if before.get("status") == test.shown_status else test.dismissal_reason)
