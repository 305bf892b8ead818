"""The row of a C# file, with its signals."""

import re
from collections.abc import Iterator

from detector.frameworks.csharp import FRAMEWORKS
from detector.frameworks.csharp.base import Mark
from detector.frameworks.csharp.census import CSharpCensus
from detector.languages.csharp.facts import Using
from detector.options import Conventions
from detector.project.csharp.builds import CSharpProject
from detector.project.csharp.types import CSharpFile, Part, without_arity
from detector.project.paths import name_of
from detector.report import FileRow, TestRow
from detector.roles import file_row, main_frameworks
from detector.signals import ANNOTATION, CONVENTION_PREFIX, Signal, name_signals, own_folder_signals, path_signals

_KIND_OF_TESTS = re.compile(r"(?:Unit|Integration|Functional|Acceptance|E2E|UI)?Tests?")
_TEST_LIBRARIES = {"microsoft.net.test.sdk", *(name for framework in FRAMEWORKS for name in framework.libraries)}


class FileRows:
    def __init__(self, census: CSharpCensus, conventions: Conventions, tests: list[TestRow]) -> None:
        self._census, self._conventions = census, conventions
        self._main = main_frameworks(tests)

    def row(self, file: CSharpFile) -> FileRow:
        stem = name_of(file.path).partition(".")[0]
        top_level = {without_arity(each.name): each.line for each in file.facts.types[::-1] if each.outer is None}
        class_name = stem if stem in top_level or not top_level else without_arity(file.facts.types[0].name)
        marks = [mark for mark in self._marks(file) if mark.framework]
        imports = list(_imports(file))
        inherited = [found for part in file.parts for found in self._inherited(part)][:1]
        signals = [Signal(ANNOTATION, min(mark.attribute.line for mark in marks))] if marks else []
        signals += path_signals(file.path) + name_signals(class_name, top_level.get(class_name))
        if folder := next(filter(_is_test_folder, file.path.split("/")[:-1]), None):
            signals.append(Signal(f"{CONVENTION_PREFIX}{folder}/"))
        signals += [Signal(f"import:{using.target}", using.line) for _, using in imports]
        signals += [signal for _, signal in inherited]
        projects = self._census.solution.builds.projects_in(file.module)
        if projects and all(map(_is_test_project, projects)):
            signals.append(Signal(f"config:test project {name_of(projects[0].path)}"))
        signals += own_folder_signals(file.path, self._conventions.test_folders)
        row = file_row(file.source, file.module, class_name, signals)
        row.imported_frameworks = sorted({framework for framework, _ in imports})
        hints = (*(mark.framework for mark in marks), *row.imported_frameworks, *(each for each, _ in inherited))
        row.framework = self._main.get(file.path) or next(iter(hints), None)
        return row

    def _marks(self, file: CSharpFile) -> Iterator[Mark]:
        for part in file.parts:
            yield from self._census.marks.of(part.declaration.attributes, part)
            for method in part.declaration.methods:
                yield from self._census.marks.of(method.attributes, part)

    def _inherited(self, part: Part) -> Iterator[tuple[str, Signal]]:
        """For each base class that is test code, its framework and the signal."""
        index, own = self._census.index, self._conventions.base_classes
        base = index.base_of(part.type)
        if not base or base[0] is not part:
            return
        for each in index.lineage(part.type)[1:]:
            name = ".".join(each.suite)
            frameworks = {own.get(name, ""), own.get(each.name, ""), *self._census.frameworks_declared_in(each)}
            for framework in sorted(frameworks - {""}):
                yield framework, Signal(f"inherits:{name}", part.declaration.line)
        if own and (outside := index.outside_base(part.type)):
            for name in map(without_arity, (outside.name, *outside.candidates)):
                if name in own:
                    yield own[name], Signal(f"inherits:{name}", part.declaration.line)


def _imports(file: CSharpFile) -> Iterator[tuple[str, Using]]:
    """The first `using` of each framework."""
    usings = [using for namespace in file.facts.namespaces for using in namespace.usings]
    for framework in FRAMEWORKS:
        own = [using for using in usings if f"{using.target}.".startswith(f"{framework.namespace}.")]
        if own:
            yield framework.id, own[0]


def _is_test_folder(name: str) -> bool:
    first, *others = name.split(".")
    if not others:
        return _KIND_OF_TESTS.fullmatch(first) is not None
    # `Test` in the middle, as in Microsoft.NET.Test.Sdk, is a product's name.
    return _KIND_OF_TESTS.fullmatch(others[-1]) is not None or any(word.endswith("Tests") for word in others)


def _is_test_project(project: CSharpProject) -> bool:
    declared = (project.evaluation.value_of("IsTestProject") or "").lower()
    return declared == "true" or (declared != "false" and not _TEST_LIBRARIES.isdisjoint(project.certain_libraries))
