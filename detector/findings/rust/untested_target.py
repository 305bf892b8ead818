"""Tests in a target with `test = false`, or in a build script."""

import re
from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.findings.rust.subjects import file_fault
from detector.frameworks.rust.census import RustCensus
from detector.project.commands import command_lines

# A target that the command line names is tested in spite of its setting.
_NAMING = {"lib": r"--(?:lib|all-targets)\b", "bin": r"--(?:bins?|all-targets)\b"}
_RUNS_TESTS = re.compile(r"\b(?:test|nextest|llvm-cov|tarpaulin|args)\b")


def check(census: RustCensus) -> Iterator[Fault]:
    commands = "\n".join(filter(_RUNS_TESTS.search, command_lines(census.project)))
    unnamed = {kind for kind, naming in _NAMING.items() if not re.search(naming, commands)}
    for path in census.tests:
        routes = sorted(census.tree.routes.get(path, ()))
        # A test target with `test = false` is the way to keep one for runs by name.
        if not routes or any(route.is_tested or route.kind not in {*unnamed, "build"} for route in routes):
            continue
        if all(route.kind == "build" for route in routes):
            message = "This file is only part of a build script, and Cargo runs no tests of those."
            fix = "Move the code to a crate that the script depends on, or reach it with #[path] from a test target."
        else:
            message = (
                "Its tests are not selected by this configuration: the file's target has test = false in"
                f" {routes[0].manifest_path}."
            )
            fix = "Remove test = false from the target."
        yield file_fault(census.rows_in(path), message, fix)


RULE = Rule(id="rust-untested-target", title="Target that cargo test leaves out", check=check)
