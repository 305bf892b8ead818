"""Go's `testing` package. Testify and its like run inside its tests, so they are no frameworks of their own."""

import re
from collections import defaultdict
from dataclasses import dataclass

from detector.frameworks.base import Framework
from detector.languages.go.facts import Function, GoFile
from detector.project.go.packages import Package, qualified
from detector.project.project import ProjectFile
from detector.report import Location, TestRow

TESTIFY = "github.com/stretchr/testify"
_OUTPUT = re.compile(r"(?:unordered )?output:", re.IGNORECASE)
_SKIPS = ("Skip", "Skipf", "SkipNow")


@dataclass(frozen=True, kw_only=True)
class GoTesting(Framework):
    # Import paths that only test code has a use for, with the packages below them.
    libraries: tuple[str, ...]
    # Functions of libraries that start subtests.
    subtest_runners: frozenset[str]

    def prefix_of(self, function: Function) -> str:
        """`Test`, `Fuzz` or `Example` if the function has that prefix and the shape that goes with it."""
        if function.receiver or function.takes is None:
            return ""
        if not function.takes:
            return "Example" if function.name.startswith("Example") and _OUTPUT.match(function.last_comment) else ""
        prefix = {"T": "Test", "F": "Fuzz"}.get(_simple_type(function), "")
        return prefix if function.name.startswith(prefix) else ""

    def is_main(self, function: Function) -> bool:
        return function.name == "TestMain" and not function.receiver and _simple_type(function) == "M"

    def is_library(self, import_path: str) -> bool:
        return any(f"{import_path}/".startswith(f"{library}/") for library in self.libraries)

    def parents_in(self, package: Package) -> set[tuple[str, int]]:
        """Path and line of the functions that start subtests, themselves or through helpers in their folder."""
        callers = defaultdict(list)
        pending = []
        for file in package.files:
            for function in file.facts.functions:
                if self._starts_subtests(function, file.facts):
                    pending.append((file.path, function))
                for callee in function.passes_to:
                    qualifier, _, name = callee.rpartition(".")
                    if not (qualifier and qualified(callee, file.facts)):
                        callers[bool(qualifier), name].append((file.path, function))
        parents = set()
        while pending:
            path, function = pending.pop()
            parents.add((path, function.line))
            pending += callers.pop((bool(function.receiver), function.name), ())
        return parents

    def _starts_subtests(self, function: Function, facts: GoFile) -> bool:
        return not {"Run", "Fuzz"}.isdisjoint(function.methods_called) or any(
            callee.endswith("Run") and qualified(callee, facts) & self.subtest_runners for callee in function.passes_to
        )

    def row(self, file: ProjectFile, function: Function, has_subtests: bool) -> TestRow:
        skip = None
        for call in function.opening_calls:
            if call.method in _SKIPS or call.method == "Run":
                skip = call if call.method in _SKIPS else None
                break
        constraint = file.facts.constraint
        return TestRow(
            path=file.path,
            suite=(),
            name=function.name,
            framework=self.id,
            status="skipped" if skip else "active",
            parameterized=has_subtests,
            declared_at=Location(file.path, function.line),
            reason=skip.text if skip else "",
            tags=(constraint.expression,) if constraint else (),
            fingerprint=function.fingerprint,
        )


def _simple_type(function: Function) -> str:
    """Like the go tool, this does not ask which package the type is from."""
    return (function.takes or "").lstrip("*").rpartition(".")[2]


def continues_in_lower_case(name: str, prefix: str) -> bool:
    return name[len(prefix) : len(prefix) + 1].islower()


GO_TESTING = GoTesting(
    id="go-testing",
    label="Go testing",
    family="Go testing",
    colour=6,
    libraries=(TESTIFY, "github.com/onsi/ginkgo", "github.com/onsi/gomega", "gopkg.in/check.v1"),
    subtest_runners=frozenset({f"{TESTIFY}/suite.Run"}),
)
