"""Ruby's part of a report."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from detector.ecosystems.ruby.files import describe_file
from detector.ecosystems.sketched import file_rows
from detector.findings.base import apply_rules
from detector.findings.ruby import RULES
from detector.frameworks.ruby import FRAMEWORKS
from detector.frameworks.ruby.census import RubyCensus
from detector.project.project import Project
from detector.project.samples import is_sample
from detector.report import ModuleRow, Report


def survey(project: Project, report: Report) -> None:
    census = RubyCensus(project)
    report.findings += apply_rules(RULES, census, is_sample)
    report.tests += [test.row for test in census.tests]
    report.files += file_rows(project, census.files, report.tests, partial(describe_file, census))
    report.modules += _modules(census)


def _modules(census: RubyCensus) -> Iterator[ModuleRow]:
    gems = census.gems
    in_use: defaultdict[str, set[str]] = defaultdict(set)
    for test in census.tests:
        in_use[test.file.module].add(test.row.framework)
    for module in sorted({file.module for file in census.files}):
        if module not in gems.build_files:
            yield ModuleRow(module, unknown="There is no Gemfile or gemspec.")
            continue
        versions: dict[str, str] = {}
        for outer in gems.modules.outwards(module):
            declared, locked = gems.declared_in(outer), gems.locked_in(outer)
            for framework in FRAMEWORKS:
                # Rails brings Minitest to every lock file, so a gem that is only locked counts where it has tests.
                if framework.id in in_use[module] or not declared.keys().isdisjoint(framework.gems):
                    known = [(declared | locked)[gem] for gem in framework.gems[:2] if gem in declared | locked]
                    if known or not declared.keys().isdisjoint(framework.gems):
                        versions.setdefault(framework.id, known[0] if known else "")
        # Bundler runs no tests: each framework brings its own runner.
        engines = sorted(versions.keys() | in_use[module])
        yield ModuleRow(module, gems.build_files[module], "bundler", engines, versions=dict(sorted(versions.items())))
