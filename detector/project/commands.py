"""What a repository's CI configuration, Makefiles and shell scripts say."""

import re
from collections.abc import Iterator, Sequence

from detector.languages import COMMANDS
from detector.project.project import Project

_YAML = (".yml", ".yaml")
_YAML_ENTRY = re.compile(r"- |[\w.-]++:(?:\s|\Z)")
_YAML_BLOCK = re.compile(r"(?<=[:-] )([|>])[+\d-]{0,2}(?: ++#.*)?\Z")


def lines_by_script(project: Project) -> dict[str, Sequence[str]]:
    """A command that goes on over several lines is there as a whole too."""
    return {
        script.path: (*script.facts, *_folded_commands(script.facts)) if script.path.endswith(_YAML) else script.facts
        for script in project.files_in(COMMANDS)
    }


def command_lines(project: Project) -> Iterator[str]:
    return (line for lines in lines_by_script(project).values() for line in lines)


def _folded_commands(lines: Sequence[str]) -> list[str]:
    """YAML joins the lines of a value, unless it begins with `|`. With the indents gone, this may join too many."""
    commands: list[list[str]] = []
    keeps_lines = True
    for line in lines:
        if _YAML_ENTRY.match(line):
            block = _YAML_BLOCK.search(line)
            keeps_lines = block is not None and block[1] == "|"
            commands.append([line[: block.start()].rstrip() if block else line])
        elif keeps_lines:
            commands.append([line])
        else:
            commands[-1].append(line)
    return [" ".join(parts) for parts in commands if len(parts) > 1]
