"""A scan's findings."""

from datetime import datetime

from ninja import Field, Router

from dashboard.api.filters import Paging, choice, order, row_id, search, text
from dashboard.api.routing import Answer, ApiReport, Linked, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.reports.lists.findings import STATES, FindingList, Shown, shown
from dashboard.reports.vocabulary import EFFECTS
from dashboard.scans.models import ConfigDismissal, Dismissal
from detector.findings.registry import RULES

router = Router(tags=["Results"])


class DismissalItem(Shape):
    reason: str
    test_status: Dismissal.Status
    author: str | None
    date: datetime | None
    by: str = Field(description="`admin`, or `testcensus.toml`, whose dismissals have no author or date.")


class FindingItem(Linked):
    id: int = Field(description="Holds in this scan. Across scans, `rule`, `path` and `subject` name a finding.")
    rule: str
    path: str
    line: int
    message: str
    fix: str
    subject: str
    affected_tests: int
    title: str = Field(description="The rule in words.")
    effect: str = Field(json_schema_extra={"enum": list(EFFECTS)})
    module: str
    dismissal: DismissalItem | None


class FindingPage(ScanPage):
    findings: list[FindingItem]


class FindingFilters(Paging):
    q: str = search("the path, subject, rule, message or fix")
    cause: str = choice(RULES, alias="rule")
    effect: str = choice(EFFECTS, "The tests never run, or run but not as written, or the rule is gone.")
    state: str = choice(["open", *STATES], "The default is `open`.")
    module: str = text("A module's path. The root's is `.`.")
    path: str = text("One file's path.")
    finding: int = row_id("One finding's id, be it open or dismissed, unless `state` says which.")
    sort: str = order(FindingList.columns, FindingList.default_sort)


@report_route(router, "findings", FindingPage)
def list_findings(report: ApiReport, filters: FindingFilters) -> Answer:
    """Grouped by rule, the gravest first. `sort` orders the findings of each rule."""
    findings, page = report.page_of(FindingList(report).listed, filters)
    return page | {"findings": [_finding(report, each) for each in shown(findings)]}


def _finding(report: ApiReport, row: Shown) -> Answer:
    finding = row.finding
    return {
        **{name: getattr(finding, name) for name in ("id", "rule", "line", "message", "fix", "subject")},
        "path": finding.info.path,
        "affected_tests": finding.stopped_tests + finding.other_tests,
        "title": row.cause.label,
        "effect": row.effect.id,
        "module": finding.info.module,
        "dismissal": row.dismissal and _dismissal(row.dismissal),
        **report.links_to(finding.info.path, finding.line),
    }


def _dismissal(dismissal: Dismissal | ConfigDismissal) -> Answer:
    author = dismissal.author and dismissal.author.get_username()
    return {
        "reason": dismissal.reason,
        "test_status": dismissal.test_status,
        "author": author,
        "date": dismissal.date,
        "by": dismissal.by,
    }
