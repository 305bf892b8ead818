"""The classes, files and tests that a migration bears on."""

from typing import Any

from ninja import Field, Router

from dashboard.api.filters import Paging, choice, framework, order, row_id, search, text
from dashboard.api.routes.migration import ObstacleItem, required_aim
from dashboard.api.routes.tests import Place
from dashboard.api.routing import Answer, ApiReport, ScanPage, report_route
from dashboard.api.schemas import Shape
from dashboard.migration.lists.base import StandingList
from dashboard.migration.lists.classes import ClassList
from dashboard.migration.lists.files import FileList
from dashboard.migration.lists.tests import GoalTest, TestList
from dashboard.migration.rows import File, Remaining
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import READINESS, STATES
from detector.migration import Readiness
from detector.report import Status

router = Router(tags=["Migration"])


class _InFile(Shape):
    path: str
    module: str
    owners: list[str]


class RemainingClassItem(_InFile):
    suite: list[str]
    framework: str
    tests: int
    readiness: Readiness
    obstacles: list[ObstacleItem]


class RemainingClassPage(ScanPage):
    classes: list[RemainingClassItem]


class MigrationFile(_InFile):
    state: str = Field(json_schema_extra={"enum": list(STATES)})
    old_tests: int
    new_tests: int
    imports_old_framework: bool


class MigrationFilePage(ScanPage):
    files: list[MigrationFile]


class MigrationTest(_InFile):
    class_name: str = Field(description="The suite's names, joined by dots. The path, for a test outside any suite.")
    name: str
    framework: str
    status: Status
    declared_at: Place
    state: str = Field(json_schema_extra={"enum": list(TestList.charted_terms)})
    readiness: Readiness | None = Field(description="Of a test that is left.")


class MigrationTestPage(ScanPage):
    tests: list[MigrationTest]


class _PlaceFilters(Paging):
    q: str = search("the path or the names")
    module: str = text("A module's path. The root's is `.`.")
    owner: str = text("An owner as CODEOWNERS writes it, or `none`.")
    path: str = text("One file's path.")


class _ReadinessFilters(_PlaceFilters):
    framework: str = framework()
    readiness: str = choice(READINESS)
    obstacle: str = text("An obstacle's key.")
    only_blocker: str = text("The key of the one obstacle that blocks it.")


class ClassFilters(_ReadinessFilters):
    sort: str = order(ClassList.columns, ClassList.default_sort)


class MigrationFileFilters(_PlaceFilters):
    state: str = choice(STATES)
    exemption: int = row_id("An exemption's id.")
    only: str = choice(["imports"], "Files with only old imports left.")
    sort: str = order(FileList.columns, FileList.default_sort)


class MigrationTestFilters(_ReadinessFilters):
    state: str = choice(TestList.charted_terms)
    exemption: int = row_id("An exemption's id.")
    only: str = choice(["old", "new"])
    sort: str = order(TestList.columns, TestList.default_sort)


@report_route(router, "migration/classes", RemainingClassPage)
def list_remaining_classes(report: ApiReport, filters: ClassFilters) -> Answer:
    """The classes that are left, each with what is in its way."""
    rows, page = _page_of(ClassList, report, filters)
    return page | {"classes": [_class(row) for row in rows]}


@report_route(router, "migration/files", MigrationFilePage)
def list_migration_files(report: ApiReport, filters: MigrationFileFilters) -> Answer:
    """The files with a test under the goal, or an import of an old framework."""
    rows, page = _page_of(FileList, report, filters)
    return page | {"files": [_file(row) for row in rows]}


@report_route(router, "migration/tests", MigrationTestPage)
def list_migration_tests(report: ApiReport, filters: MigrationTestFilters) -> Answer:
    """The tests in the goal's old and new frameworks."""
    rows, page = _page_of(TestList, report, filters)
    return page | {"tests": [_test(row) for row in rows]}


def _page_of(kind: type[StandingList[Any]], report: ApiReport, paging: Paging) -> tuple[list[Any], Answer]:
    return report.page_of(kind(report, Standing(report.scan, required_aim(report))).rows, paging)


def _place(file: File) -> Answer:
    return {"path": file.path, "module": file.module, "owners": file.owners}


def _class(row: Remaining) -> Answer:
    assessed = {name: getattr(row.assessed, name) for name in ("suite", "tests", "readiness", "obstacles")}
    return _place(row.file) | assessed | {"framework": row.framework}


def _file(file: File) -> Answer:
    counts = {"old_tests": file.old, "new_tests": file.new}
    return _place(file) | counts | {"state": file.state, "imports_old_framework": file.imports_old}


def _test(test: GoalTest) -> Answer:
    return _place(test.file) | {
        **{name: getattr(test, name) for name in ("class_name", "name", "framework", "status", "state")},
        "declared_at": {"path": test.declared_path or test.file.path, "line": test.line},
        "readiness": test.remaining and test.remaining.assessed.readiness,
    }
