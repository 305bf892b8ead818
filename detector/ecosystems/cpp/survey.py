"""C++'s part of a report."""

import re
from collections import defaultdict

from detector.findings.base import apply_rules
from detector.findings.cpp import RULES
from detector.frameworks.cpp import FRAMEWORKS
from detector.frameworks.cpp.base import CppTest
from detector.frameworks.cpp.census import CppCensus
from detector.frameworks.cpp.reach import framework_of_header
from detector.languages.cpp import HEADER_SUFFIXES
from detector.project.cpp.builds import BAZEL, Builds
from detector.project.paths import name_of
from detector.project.project import Project, ProjectFile
from detector.project.samples import is_sample
from detector.report import FileRow, ModuleRow, Report, Skipped
from detector.roles import file_row, main_frameworks
from detector.signals import FILE_NAME_PREFIX, Signal, is_test_name, own_folder_signals, path_signals
from detector.sources.layout import VENDORED

_TEST_STEM = re.compile(r"(?:unit_?)?tests?(?:[_.-].*)?|.*[_.-](?:unit|browser)?tests?")


def survey(project: Project, report: Report) -> None:
    census = CppCensus(project)
    report.findings += apply_rules(RULES, census, _is_exempt)
    # A pattern that gets no finding for want of an instantiation is still no test.
    tests = [test for test in census.tests if not test.lacks or test.row.stopped_by]
    report.tests += [test.row for test in tests]
    by_path = defaultdict(list)
    for test in tests:
        by_path[test.row.path].append(test)
    frameworks = main_frameworks(report.tests)
    for file in census.sources:
        row = _file_row(file, census.builds.module_of(file.path), by_path[file.path], project)
        row.framework = frameworks.get(file.path) or next(iter(row.imported_frameworks), None)
        report.files.append(row)
    report.skipped += [Skipped(folder, VENDORED) for folder in census.copies]
    report.modules += [_module_row(module, census.builds) for module in sorted({file.module for file in report.files})]


def _is_exempt(path: str) -> bool:
    """A public header offers its patterns for other repositories to instantiate."""
    return is_sample(path) or (path.endswith(HEADER_SUFFIXES) and "/include/" in f"/{path}")


def _file_row(file: ProjectFile, module: str, tests: list[CppTest], project: Project) -> FileRow:
    name = name_of(file.path)
    stem = name.rpartition(".")[0]
    imports = [(each, framework) for each in file.facts.includes if (framework := framework_of_header(each.name))]
    calls: dict[str, int | None] = {}
    for test in tests:
        calls.setdefault(test.use.written_as, None if test.row.inherited else test.use.at.line)
    signals = [
        *path_signals(file.path),
        *([Signal(FILE_NAME_PREFIX + name)] if is_test_name(stem) or _TEST_STEM.fullmatch(stem) else []),
        *(Signal(f"import:{include.name}", include.line) for include, _ in imports),
        *(Signal(f"call:{macro}", line) for macro, line in calls.items()),
        *own_folder_signals(file.path, project.conventions.test_folders),
    ]
    row = file_row(file, module, "", signals)
    row.imported_frameworks = sorted({framework.id for _, framework in imports})
    return row


def _module_row(module: str, builds: Builds) -> ModuleRow:
    if module not in builds.files:
        return ModuleRow(module, unknown="no CMake, Meson or Bazel file covers these files")
    build_file, tool = builds.files[module]
    if tool == BAZEL:
        return ModuleRow(module, build_file, tool, unknown="Bazel builds are not followed")
    libraries = builds.libraries_of(module)
    versions = {
        framework.id: max(named)
        for framework in FRAMEWORKS
        if (named := [libraries[name] for name in framework.libraries if name in libraries])
    }
    if not versions:
        return ModuleRow(module, build_file, tool, unknown="its build files name no test library that is read")
    return ModuleRow(module, build_file, tool, sorted(versions), versions=versions)
