"""Rust's part of a report."""

import re

from detector.findings.base import apply_rules
from detector.findings.rust import RULES
from detector.findings.rust.subjects import line_in_own_file
from detector.frameworks.rust.cargo_test import CARGO_TEST
from detector.frameworks.rust.census import RustCensus
from detector.languages.rust import RUST
from detector.project.paths import name_of
from detector.project.project import Project, ProjectFile
from detector.project.rust.packages import Package
from detector.project.samples import is_sample
from detector.report import FileRow, ModuleRow, Report
from detector.roles import file_row
from detector.signals import (
    ANNOTATION,
    CONVENTION_PREFIX,
    FILE_NAME_PREFIX,
    INLINE_PREFIX,
    Signal,
    own_folder_signals,
    path_signals,
)

_TEST_FILE_NAME = re.compile(r"(?:\w+_)?tests?\.rs")


def survey(project: Project, report: Report) -> None:
    census = RustCensus(project)
    report.findings += apply_rules(RULES, census, is_sample)
    report.tests += [test.row for tests in census.tests.values() for test in tests]
    report.files += [_file_row(census, source) for source in project.files_in(RUST)]
    used = {file.module for file in report.files}
    report.modules += [_module_row(folder, census.packages.by_folder.get(folder)) for folder in used]


def _file_row(census: RustCensus, source: ProjectFile) -> FileRow:
    path, name = source.path, name_of(source.path)
    signals = path_signals(path)
    is_only_for_tests = census.is_only_for_tests(path)
    # The build knows better than a name: `test.rs` may be a tool's `test` command.
    is_production = path in census.tree.routes and not is_only_for_tests
    if _TEST_FILE_NAME.fullmatch(name) and not is_production:
        signals.append(Signal(FILE_NAME_PREFIX + name))
    if is_only_for_tests:
        signals.append(Signal(f"{CONVENTION_PREFIX}compiled only for tests"))
    signals += own_folder_signals(path, census.project.conventions.test_folders)
    if path in census.tests:
        line = min(map(line_in_own_file, census.rows_in(path)))
        inline = [Signal(f"{INLINE_PREFIX}#[test]", line)] if source.facts.has_own_code and not signals else []
        signals = [Signal(ANNOTATION, line), *signals, *inline]
    row = file_row(source, census.packages.module_of(path), name.removesuffix(".rs"), signals)
    row.framework = CARGO_TEST.id if path in census.tests else None
    return row


def _module_row(folder: str, package: Package | None) -> ModuleRow:
    if package is None:
        return ModuleRow(folder, unknown="No Cargo.toml stands above its Rust files.")
    if not package.manifest.is_readable:
        return ModuleRow(folder, package.manifest_path, "cargo", unknown=f"{package.manifest_path} is not valid TOML.")
    return ModuleRow(folder, package.manifest_path, "cargo", [CARGO_TEST.id])
