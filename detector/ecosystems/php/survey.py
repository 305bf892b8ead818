"""PHP's part of a report."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from detector.ecosystems.php.files import describe_file
from detector.ecosystems.sketched import file_rows
from detector.findings.base import apply_rules
from detector.findings.php import RULES
from detector.frameworks.php import FRAMEWORKS
from detector.frameworks.php.census import PhpCensus
from detector.project.project import Project
from detector.project.samples import is_sample
from detector.report import ModuleRow, Report

_PEST = "pestphp/pest"


def survey(project: Project, report: Report) -> None:
    census = PhpCensus(project)
    report.findings += apply_rules(RULES, census, is_sample)
    report.tests += [test.row for test in census.tests]
    report.files += file_rows(project, census.files, report.tests, partial(describe_file, census))
    report.modules += _modules(census)


def _modules(census: PhpCensus) -> Iterator[ModuleRow]:
    packages = census.packages
    in_use: defaultdict[str, set[str]] = defaultdict(set)
    for cls in census.tests_by_class:
        in_use[cls.file.module].add(census.test_classes[cls].id)
    for module in sorted({file.module for file in census.files}):
        manifest = packages.manifests.get(module)
        if manifest is None:
            yield ModuleRow(module, unknown="There is no composer.json.")
            continue
        build_file = f"{module}/composer.json".removeprefix("./")
        if not manifest.is_readable:
            yield ModuleRow(module, build_file, "composer", unknown=f"{build_file} is not valid JSON.")
            continue
        versions = {
            framework.id: packages.version_of(framework.packages[0], module) or ""
            for framework in FRAMEWORKS
            if any(packages.version_of(package, module) is not None for package in framework.packages)
        }
        if _PEST in manifest.packages:
            unknown = "It uses Pest, whose tests are not counted."
            yield ModuleRow(module, build_file, "composer", unknown=unknown, versions=versions)
            continue
        # Composer runs no tests: each framework brings its own runner.
        yield ModuleRow(module, build_file, "composer", sorted(versions.keys() | in_use[module]), versions=versions)
