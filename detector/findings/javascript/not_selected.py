"""A file with tests that no configuration, script or CI command selects."""

from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.findings.javascript.other_ways import OtherWays
from detector.frameworks.javascript.census import JsCensus
from detector.frameworks.javascript.declarations import FileTests
from detector.frameworks.javascript.runs import Run
from detector.project.paths import name_of


def check(census: JsCensus) -> Iterator[Fault]:
    other_ways = OtherWays(census)
    for path, rows in census.rows.items():
        runs = _runs_for(census, census.files[path])
        if any(run.selection.takes(path) is not False for run in runs):
            continue
        own = [run for run in runs if run.is_certain and run.framework.id == rows[0].framework]
        if own and not other_ways.may_run(path, own):
            run = own[0]
            yield Fault(
                path=path,
                line=min((row.declared_at.line for row in rows if not row.inherited), default=1),
                subject=name_of(path),
                message=f"This file is not selected by the {run.framework.label} configuration in {run.source}, "
                "nor by any other configuration or script that was found.",
                fix=f"Rename or move the file, or change {run.framework.selecting_settings}.",
                rows=rows,
            )


def _runs_for(census: JsCensus, file: FileTests) -> list[Run]:
    """Those that could run it: a file that imports its `test` is of no use to another runner."""
    frameworks = [test.framework for test in file.tests if test.framework]
    is_free = not file.imported and not frameworks[0].is_told_by_helpers
    return [
        run
        for run in census.runs.around(file.path)
        if run.framework is frameworks[0]
        or run.framework.id in file.imported
        or (is_free and run.framework.has_globals and not run.framework.is_told_by_helpers)
    ]


RULE = Rule(id="js-not-selected", title="The runner's patterns miss the file", check=check)
