"""A scan's counts, as a whole and by module."""

from ninja import Field, Router

from dashboard.api.filters import Paging
from dashboard.api.routes.repositories import TestTotals, totals_of
from dashboard.api.routing import Answer, ApiReport, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.reports.causes import Causes
from dashboard.reports.counts import Counts, take_census
from dashboard.repositories.totals import Totals
from dashboard.scans.models import Module
from detector.report import ROLES

router = Router(tags=["Results"])


class AllTotals(TestTotals):
    inherited_tests: int
    files: int = Field(description="Without the excluded ones.")
    files_by_role: dict[str, int]
    files_by_framework: dict[str, int]
    excluded_files: int
    findings: int = Field(description="Without the dismissed ones.")
    findings_by_rule: dict[str, int]
    dismissed_findings: int


class LanguageWithoutReader(Shape):
    language: str
    files: int


class ScanSummary(Shape):
    scan: int
    repository_id: int
    commit: str | None
    totals: AllTotals
    unread_languages: list[LanguageWithoutReader] = Field(description="Their tests are in no count.")
    url: str = Field(description="The Overview page.")


class ModuleItem(Shape):
    path: str
    build_file: str | None
    build_tool: str | None
    engines: list[str] | None = Field(description="The frameworks that its build runs. Null is: cannot tell.")
    unknown: str = Field(description="Why `engines` is null.")
    versions: dict[str, str]
    totals: AllTotals


class ModulePage(ScanPage):
    modules: list[ModuleItem]


@report_route(router, "summary", ScanSummary)
def get_summary(report: ApiReport) -> Answer:
    """The numbers of the Overview page."""
    return {
        "scan": report.scan.pk,
        "repository_id": report.repository.pk,
        "commit": report.scan.commit or None,
        "totals": _all_totals(report, take_census(report.scan).whole),
        "unread_languages": report.scan.unread_languages,
        "url": report.absolute(report.links.to("overview")),
    }


@report_route(router, "modules", ModulePage)
def list_modules(report: ApiReport, filters: Paging) -> Answer:
    """The modules that have a file or a finding, by path, each with its build and its counts."""
    rows, page = report.page_of(list(take_census(report.scan).modules.items()), filters)
    builds = {build.path: build for build in report.scan.modules.filter(path__in=[path for path, _ in rows])}
    return page | {"modules": [_module(report, builds.get(path) or Module(path=path), counts) for path, counts in rows]}


def _module(report: ApiReport, build: Module, counts: Counts) -> Answer:
    return {
        "path": build.path,
        "build_file": build.build_file or None,
        "build_tool": build.build_tool or None,
        "engines": build.engines,
        "unknown": build.unknown,
        "versions": build.versions,
        "totals": _all_totals(report, counts),
    }


def _all_totals(report: ApiReport, counts: Counts) -> Answer:
    causes = Causes(counts.findings_by_rule, report.links)
    return totals_of(Totals(counts.tests_by_framework, counts.tests_by_status, causes.unlisted)) | {
        "inherited_tests": counts.tests_by_origin["inherited"],
        "files": counts.files,
        "files_by_role": {role: counts.files_by_role[role] for role in ROLES},
        "files_by_framework": dict(sorted(counts.files_by_framework.items())),
        "excluded_files": counts.excluded_files,
        "findings": causes.findings,
        "findings_by_rule": {cause.term.id: cause.findings.count for cause in causes.open},
        "dismissed_findings": causes.dismissed,
    }
