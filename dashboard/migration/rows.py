"""The files and classes of a scan that a goal bears on, under curation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Count, Q

from dashboard.migration.aims import Aim
from dashboard.migration.vocabulary import NO_OWNER, READINESS, STATES
from dashboard.reports.vocabulary import Term
from dashboard.scans.models import Scan, Test, TestInfo
from detector.migration import Blocker, Obstacle, RemainingClass, assess, class_rows, imports_old_framework
from detector.report import ClassUses, Use

Suite = tuple[str, ...]
# Tests by file id, then by suite and framework.
Counts = dict[int, Counter[tuple[Suite, str]]]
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


class Held(msgspec.Struct):
    """An obstacle, and how much it holds up."""

    obstacle: Obstacle
    classes: int = 0
    tests: int = 0
    # Those that nothing else blocks.
    tests_freed: int = 0


class Rows(msgspec.Struct, dict=True):
    # In the order of their paths.
    files: list[File]
    classes: list[Remaining]
    blockers: list[Held]
    rewrites: list[Held]

    @cached_property
    def file_by_id(self) -> dict[int, File]:
        return {file.id: file for file in self.files}

    @cached_property
    def class_by_place(self) -> dict[tuple[int, Suite, str], Remaining]:
        """By file id, suite and framework."""
        return {(each.file.id, each.assessed.suite, each.framework): each for each in self.classes}


def suite_of(joined: str) -> Suite:
    return tuple(joined.split(Test.SUITE_SEPARATOR)) if joined else ()


def rows_of(scan: Scan, aim: Aim) -> Rows:
    counts = _counts(scan)
    files = list(_files(scan, aim, counts))
    uses = dict(_class_uses(scan))
    rows = [
        row
        for file in files
        if not file.exemption_id and (file.old or file.id in uses)
        for row in class_rows(file.path, file.module, file.owners, counts.get(file.id, {}), uses.get(file.id, ()))
    ]
    assessments = [assess(source, aim.target, rows) for source in aim.sources]
    by_path = {file.path: file for file in files}
    return Rows(
        files,
        [Remaining(by_path[one.path], each.source, one) for each in assessments for one in each.classes],
        blockers=_merged(each.blockers for each in assessments),
        rewrites=_merged(each.rewrites for each in assessments),
    )


def _counts(scan: Scan) -> Counts:
    tests: Any = Test.objects.counted_in(scan)
    counts: Counts = {}
    for file_id, suite, framework, count in tests.values_list("info", "suite", "shown_framework").annotate(Count("pk")):
        counts.setdefault(file_id, Counter())[suite_of(suite), framework] += count
    return counts


def _files(scan: Scan, aim: Aim, counts: Counts) -> Iterator[File]:
    candidates = TestInfo.objects.counted_in(scan).exclude(test_count=0, imported_frameworks="")
    rows = candidates.values_list("path", "pk", "module", "owners", "imported_frameworks")
    for path, pk, module, owners, imported in sorted(rows):
        tests = counts.get(pk, Counter()).items()
        old = sum(count for (_, framework), count in tests if framework in aim.sources)
        new = sum(count for (_, framework), count in tests if framework == aim.target)
        imports_old = any(imports_old_framework(source, aim.target, imported.split()) for source in aim.sources)
        if old or new or imports_old:
            exemption = aim.exemption_of(path)
            yield File(pk, path, module, tuple(owners), old, new, imports_old, exemption.pk if exemption else None)


def _class_uses(scan: Scan) -> Iterator[tuple[int, list[ClassUses]]]:
    files = TestInfo.objects.keeping_their_tests(scan).filter(~Q(class_uses=[]))
    for pk, curated, stored in files.values_list("pk", "curated_framework", "class_uses"):
        uses = msgspec.convert(stored, list[ClassUses])
        yield pk, _as_framework(uses, curated) if curated else uses


def _as_framework(uses: list[ClassUses], framework: str) -> list[ClassUses]:
    """An override changes the framework of a class's tests, and not what they rely on."""
    by_suite: defaultdict[Suite, tuple[Use, ...]] = defaultdict(tuple)
    for each in uses:
        by_suite[each.suite] += each.uses
    return [ClassUses(suite, framework, used) for suite, used in by_suite.items()]


def _merged(rankings: Iterable[list[Blocker]]) -> list[Held]:
    """One obstacle can hold up tests of several old frameworks."""
    by_key: dict[str, Held] = {}
    for ranking in rankings:
        for each in ranking:
            total = by_key.setdefault(each.obstacle.key, Held(each.obstacle))
            total.classes += len(each.classes)
            total.tests += each.tests
            total.tests_freed += each.tests_freed
    return sorted(by_key.values(), key=lambda each: (-each.tests, each.obstacle.name, each.obstacle.key))
