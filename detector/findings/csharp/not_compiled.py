"""A file in a project's folder that no project compiles."""

from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.frameworks.csharp.census import CSharpCensus
from detector.project.csharp.types import CSharpFile
from detector.project.paths import name_of


def is_left_out(census: CSharpCensus, file: CSharpFile) -> bool:
    return not census.solution.projects_of[file] and bool(census.solution.builds.projects_in(file.module))


def check(census: CSharpCensus) -> Iterator[Fault]:
    for test in census.tests():
        file = test.home.file
        if is_left_out(census, file):
            project, name = census.solution.builds.projects_in(file.module)[0].path, name_of(file.path)
            yield Fault(
                path=file.path,
                line=test.home.declaration.line,
                subject=".".join(test.row.suite),
                message=f"{name} is not selected by the Compile items of {project}, so its tests are never built.",
                fix=f"Let {name_of(project)} compile the file, or delete it.",
                rows=[test.row],
            )


RULE = Rule(id="csharp-not-compiled", title="File is left out of its project", check=check)
