"""A focus mark that was committed, in a project whose runs obey it."""

from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.frameworks.ruby.census import RubyCensus
from detector.frameworks.ruby.rspec import RSPEC
from detector.languages.ruby import TASKS
from detector.project.modules import folder_of


def check(census: RubyCensus) -> Iterator[Fault]:
    filtering = {file.module for file in census.settings[RSPEC.id].focus_filters}
    filtering |= {
        folder_of(task.path) for task in census.project.files_in(TASKS) if _filters(task.path, task.facts.tags)
    }
    for test in census.tests_of(RSPEC):
        if test.focus and not filtering.isdisjoint(census.gems.modules.outwards(test.file.module)):
            subject = test.row.name if test.focus.at == test.written.at else test.row.suite[0]
            yield Fault(
                path=test.focus.at.path,
                line=test.focus.at.line,
                subject=subject,
                message=f'A focus mark in "{subject}" makes RSpec leave out every example of the run that has none.',
                fix="Remove the `f` prefix or the `focus` metadata.",
                rows=[test.row],
            )


def _filters(path: str, tags: tuple[str, ...]) -> bool:
    return path.endswith(RSPEC.options_file) and "focus" in tags


RULE = Rule(id="ruby-focused-example", title="Committed focus mark", stops_tests=False, check=check)
