"""What a repository's CI configuration, Makefiles and shell scripts say."""

from collections.abc import Iterator

from detector.languages import COMMANDS
from detector.project.project import Project


def command_lines(project: Project) -> Iterator[str]:
    return (line for script in project.files_in(COMMANDS) for line in script.facts)
