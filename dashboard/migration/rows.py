"""The files and classes of a scan that a goal bears on, under curation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import Count, Q, QuerySet

from dashboard.migration.aims import Aim
from dashboard.migration.vocabulary import NO_OWNER, READINESS, STATES
from dashboard.reports.vocabulary import Term
from dashboard.scans.in_step import InStep, by_code_point
from dashboard.scans.models import Scan, Test, TestInfo
from detector.migration import Assessment, RemainingClass, assess, class_rows, imports_old_framework
from detector.report import ClassUses, Use

Suite = tuple[str, ...]
# A file's id, a suite and a framework.
Place = tuple[int, Suite, str]
_FILE = itemgetter(0, 1)
_PACKAGE = re.compile(r"([a-z][\w.]*)\.[A-Z]\w*$")


class File(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A file that the goal bears on."""

    id: int
    path: str
    module: str
    owners: tuple[str, ...]
    # Its tests in the old frameworks, and in the new one.
    old: int
    new: int
    imports_old: bool
    exemption_id: int | None

    @property
    def owner_keys(self) -> tuple[str, ...]:
        return self.owners or (NO_OWNER,)

    @property
    def state(self) -> str:
        if self.exemption_id:
            return "exempt"
        if self.old:
            return "left"
        return "done" if self.new else "helper"

    @property
    def term(self) -> Term:
        return STATES[self.state]

    @property
    def has_only_imports_left(self) -> bool:
        return self.imports_old and not (self.old or self.exemption_id)


class Remaining(msgspec.Struct, frozen=True, array_like=True, gc=False):
    file: File
    framework: str
    assessed: RemainingClass

    @property
    def package(self) -> str:
        found = _PACKAGE.match(self.assessed.suite[0]) if self.assessed.suite else None
        return found[1] if found else ""

    @property
    def short_name(self) -> str:
        return self.assessed.name.removeprefix(f"{self.package}.") if self.package else self.assessed.name

    @property
    def readiness(self) -> Term:
        return READINESS[self.assessed.readiness]


class AssessedFile(NamedTuple):
    file: File
    # One for each old framework, or none if nothing in the file has to move.
    assessments: list[Assessment]

    @property
    def classes(self) -> list[Remaining]:
        return [Remaining(self.file, each.source, one) for each in self.assessments for one in each.classes]


class Rows(msgspec.Struct, dict=True):
    # In the order of their paths.
    files: list[File]
    # By old framework first.
    classes: list[Remaining]

    @cached_property
    def file_by_id(self) -> dict[int, File]:
        return {file.id: file for file in self.files}

    @cached_property
    def class_by_place(self) -> dict[Place, Remaining]:
        return by_place(self.classes)


def by_place(classes: Iterable[Remaining]) -> dict[Place, Remaining]:
    return {(each.file.id, each.assessed.suite, each.framework): each for each in classes}


def suite_of(joined: str) -> Suite:
    return tuple(joined.split(Test.SUITE_SEPARATOR)) if joined else ()


def rows_of(scan: Scan, aim: Aim) -> Rows:
    rows = Rows([], [])
    for each in assessed_files(scan, aim):
        rows.files.append(each.file)
        rows.classes += each.classes
    rows.classes.sort(key=lambda each: aim.sources.index(each.framework))
    return rows


def assessed_files(scan: Scan, aim: Aim) -> Iterator[AssessedFile]:
    """In the order of their paths, and one at a time."""
    tests: Any = Test.objects.counted_in(scan)
    counted = by_file(tests.values_list("info__path", "info", "suite", "shown_framework").annotate(Count("pk")))
    candidates = TestInfo.objects.counted_in(scan).exclude(test_count=0, imported_frameworks="")
    with_uses = TestInfo.objects.keeping_their_tests(scan).filter(~Q(class_uses=[]))
    uses = InStep(_by_path(with_uses, "curated_framework", "class_uses"), _FILE)
    for path, pk, module, owners, imported in _by_path(candidates, "module", "owners", "imported_frameworks"):
        counts = {(suite_of(suite), framework): count for _, _, suite, framework, count in counted.of((path, pk))}
        old = sum(count for (_, framework), count in counts.items() if framework in aim.sources)
        new = sum(count for (_, framework), count in counts.items() if framework == aim.target)
        imports_old = any(imports_old_framework(source, aim.target, imported.split()) for source in aim.sources)
        if old or new or imports_old:
            exemption = aim.exemption_of(path)
            file = File(pk, path, module, tuple(owners), old, new, imports_old, exemption.pk if exemption else None)
            used = [each for _, _, curated, stored in uses.of((path, pk)) for each in _class_uses(stored, curated)]
            yield AssessedFile(file, _assessments(file, counts, used, aim))


def by_file(tests: QuerySet[Any]) -> InStep[tuple[Any, ...]]:
    """In step with `assessed_files`. Each row begins with its file's path and id, which are also its key."""
    return InStep(tests.order_by(by_code_point("info__path"), "info_id").iterator(), _FILE)


def _by_path(files: QuerySet[TestInfo], *fields: str) -> Iterator[tuple[Any, ...]]:
    return files.order_by(by_code_point("path"), "pk").values_list("path", "pk", *fields).iterator(chunk_size=500)


def _assessments(file: File, counts: dict[tuple[Suite, str], int], uses: list[ClassUses], aim: Aim) -> list[Assessment]:
    if file.exemption_id or not (file.old or uses):
        return []
    rows = list(class_rows(file.path, file.module, file.owners, counts, uses))
    return [assess(source, aim.target, rows) for source in aim.sources]


def _class_uses(stored: list[object], curated_framework: str) -> list[ClassUses]:
    uses = msgspec.convert(stored, list[ClassUses])
    return _as_framework(uses, curated_framework) if curated_framework else uses


def _as_framework(uses: list[ClassUses], framework: str) -> list[ClassUses]:
    """An override changes the framework of a class's tests, and not what they rely on."""
    by_suite: defaultdict[Suite, tuple[Use, ...]] = defaultdict(tuple)
    for each in uses:
        by_suite[each.suite] += each.uses
    return [ClassUses(suite, framework, used) for suite, used in by_suite.items()]
