"""A scan's files, and those that it passed over."""

from typing import Any

from django.db.models import prefetch_related_objects
from ninja import Field, Router

from dashboard.api.filters import Paging, choice, framework, order, search, text
from dashboard.api.routing import Answer, ApiReport, Linked, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.reports.lists.files import ONLY, FileList
from dashboard.reports.lists.passed_over import PassedOverList
from dashboard.reports.vocabulary import ANY_FRAMEWORK, NO_FRAMEWORK, ROLES
from detector.frameworks.registry import FRAMEWORKS
from detector.report import Role

router = Router(tags=["Results"])


class FileTrait(Shape):
    kind: str
    name: str
    line: int


class FileItem(Linked):
    path: str
    language: str
    module: str
    class_name: str
    is_test: bool
    role: Role
    framework: str | None
    signals: list[str] = Field(description="What was detected, whatever an override says.")
    signal_lines: list[int | None]
    traits: list[FileTrait]
    imported_frameworks: list[str]
    owners: list[str]
    test_count: int
    overridden: bool = Field(description="By an admin, and not by testcensus.toml.")
    excluded: bool = Field(description="Such a file is listed only for `role=excluded` and `only=overridden`.")


class FilePage(ScanPage):
    files: list[FileItem]


class FileFilters(Paging):
    q: str = search("the path or the class's name")
    role: str = choice(ROLES)
    framework: str = framework(NO_FRAMEWORK.id, ANY_FRAMEWORK.id)
    family: str = choice(each.family for each in FRAMEWORKS.values())
    module: str = text("A module's path. The root's is `.`.")
    path: str = text("One file's path.")
    only: str = choice(ONLY, "Files that import several frameworks, hold code and tests, or have an override.")
    sort: str = order(FileList.columns, "path")


class PassedOver(Shape):
    path: str = Field(description="A folder's ends in `/`.")
    reason: str


class PassedOverPage(ScanPage):
    skipped: list[PassedOver]


class PassedOverFilters(Paging):
    q: str = search("the path or the reason")
    reason: str = text("The exact reason.")
    sort: str = order(PassedOverList.columns, PassedOverList.default_sort)


class _FilesByPath(FileList):
    default_sort = "path"


@report_route(router, "files", FilePage)
def list_files(report: ApiReport, filters: FileFilters) -> Answer:
    """Every source file, tests or not."""
    files, page = report.page_of(_FilesByPath(report).listed, filters)
    prefetch_related_objects(files, "signals")
    return page | {"files": [_file(report, file) for file in files]}


@report_route(router, "passed-over", PassedOverPage)
def list_passed_over(report: ApiReport, filters: PassedOverFilters) -> Answer:
    """The files and folders that the scan did not read."""
    rows, page = report.page_of(PassedOverList(report).listed, filters)
    return page | {"skipped": rows}


def _file(report: ApiReport, file: Any) -> Answer:
    signals = file.signals.all()
    return {
        **{name: getattr(file, name) for name in ("path", "language", "module", "class_name", "traits", "owners")},
        "is_test": file.curated_role != "production" if file.curated_role else file.is_test,
        "role": file.shown_role,
        "framework": file.shown_framework or None,
        "signals": [signal.text for signal in signals],
        "signal_lines": [signal.line for signal in signals],
        "imported_frameworks": file.imported_frameworks.split(),
        "test_count": file.counted_tests,
        "overridden": bool(file.curated_role or file.curated_framework or file.excluded != file.excluded_by_config),
        "excluded": file.excluded,
        **report.links_to(file.path),
    }
