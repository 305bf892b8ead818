"""Everything in a repository that is written as a Go test, whether or not it runs."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from detector.frameworks.go.testing import GO_TESTING, continues_in_lower_case
from detector.languages.go import GO
from detector.languages.go.facts import Function
from detector.project.go.constraints import needs_ignore_tag
from detector.project.go.modules import GoModules
from detector.project.go.packages import Package, is_test_file, packages_of, qualified
from detector.project.modules import folder_of
from detector.project.paths import name_of
from detector.project.project import Project, ProjectFile
from detector.report import TestRow

# By custom, such a package offers tests for other repositories to call: `fstest`, `testsuite`.
_OFFERS_TESTS = re.compile(r".+(?<!_)test(?:s|ing)?|testing|test(?:util|helper|kit|lib)s?|.*(?:suites?|conformance)")


class GoTest(NamedTuple):
    row: TestRow
    prefix: str


class GoCensus:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.modules = GoModules(project)
        self.sources = project.files_in(GO)
        self.packages = packages_of(file for file in self.sources if not self.modules.is_passed_over(file.path))
        self.files: list[tuple[ProjectFile, list[GoTest]]] = [
            found for package in self.packages.values() for found in self._tests_in(package)
        ]

    def _tests_in(self, package: Package) -> Iterator[tuple[ProjectFile, list[GoTest]]]:
        parents = GO_TESTING.parents_in(package)
        for file in package.files:
            tests = [
                GoTest(GO_TESTING.row(file, function, (file.path, function.line) in parents), prefix)
                for function in file.facts.functions
                if (prefix := GO_TESTING.prefix_of(function)) and not self._is_helper(function, prefix, file, package)
            ]
            if tests:
                yield file, tests

    def _is_helper(self, function: Function, prefix: str, file: ProjectFile, package: Package) -> bool:
        """Whether a function that the go tool will not take for a test may be meant for other code to call."""
        is_misnamed = continues_in_lower_case(function.name, prefix)
        if is_test_file(file.path):
            return is_misnamed and function.name in package.mentions
        # Fuzzing services build their targets from ordinary files, and an ignored one is a generator's template.
        return (
            is_misnamed
            or "testing.T" not in qualified((function.takes or "").lstrip("*"), file.facts)
            or _OFFERS_TESTS.fullmatch(file.facts.package) is not None
            or function.name in self._mentions
            or self.has_unread_neighbour(file.path)
            or needs_ignore_tag(file.facts.constraint)
            or self.is_named_by_command(file.path)
        )

    @cached_property
    def _mentions(self) -> set[str]:
        return {name for file in self.sources for name in file.facts.mentions}

    def has_unread_neighbour(self, path: str) -> bool:
        """A test file that was passed over, such as a generated one, may use anything in its folder."""
        return folder_of(path) in self._folders_with_unread_tests

    @cached_property
    def _folders_with_unread_tests(self) -> set[str]:
        return {folder_of(path) for path in self.project.passed_over if is_test_file(path)}

    def is_named_by_command(self, path: str) -> bool:
        """A script may copy the file, or hand it to the go tool, which then disregards its build constraint."""
        name = re.escape(name_of(path))
        return re.search(rf"{name}(?<![\w.-]{name})\b", self.modules.commands) is not None
