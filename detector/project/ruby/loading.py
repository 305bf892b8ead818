"""Whether anything in the repository loads a file that a runner's default pattern misses."""

import re
from fnmatch import fnmatchcase
from functools import cached_property

from detector.languages.ruby import TASKS
from detector.project.commands import command_lines
from detector.project.folders import is_inside
from detector.project.modules import folder_of
from detector.project.project import Project
from detector.project.ruby.files import RubyFile
from detector.report import ROOT_MODULE

_BRACES = re.compile(r"\{([^{}]*+)\}")
_WORD = re.compile(r"[\w./*{},-]++")
_PATH = re.compile(r"\.rb\b|(?:spec|test)/[\w/]*+\*")
_LONGEST_COMMAND = 4000
_MOST_ALTERNATIVES = 32


class Loading:
    def __init__(self, project: Project, files: list[RubyFile]) -> None:
        self._project = project
        self._files = files

    def may_load(self, file: RubyFile) -> bool:
        """By a `require`, a glob, a task or a CI command. A task whose list of files is computed may load anything."""
        tasks = self._project.files_in(TASKS)
        if any(task.facts.is_computed and is_inside(file.path, _home_of(task.path)) for task in tasks):
            return True
        names, globs = self._loads
        return file.name.removesuffix(".rb") in names or any(
            fnmatchcase(f"/{file.path}", glob) for path, glob in globs if path != file.path
        )

    def has_task_for(self, module: str, ending: str) -> bool:
        tasks = (task for task in self._project.files_in(TASKS) if _home_of(task.path) == module)
        return any(load.endswith(ending) for task in tasks for load in task.facts.loads)

    @cached_property
    def _loads(self) -> tuple[set[str], set[tuple[str, str]]]:
        loads = [(file.path, load) for file in self._files if file.may_hold_tests for load in file.facts.loads]
        loads += [(task.path, load) for task in self._project.files_in(TASKS) for load in task.facts.loads]
        lines = (line[:_LONGEST_COMMAND] for line in command_lines(self._project) if "spec" in line or "test" in line)
        loads += [("", word) for line in lines for word in _WORD.findall(line) if _PATH.search(word)]
        names, globs = set(), set()
        for path, load in loads:
            for pattern in _alternatives(load):
                name = pattern.rpartition("/")[2].removesuffix(".rb")
                if "*" in name:
                    globs.add((path, _anchored(pattern, path)))
                else:
                    names.add(name)
        return names, globs


def _home_of(task_path: str) -> str:
    return folder_of(re.sub(r"(?<![^/])(?:lib/)?(?:tasks|rakelib)/.*", "Rakefile", task_path))


def _alternatives(glob: str) -> list[str]:
    done: list[str] = []
    waiting = [glob[:_LONGEST_COMMAND]]
    while waiting and len(done) < _MOST_ALTERNATIVES:
        pattern = waiting.pop()
        if match := _BRACES.search(pattern):
            waiting += [pattern[: match.start()] + choice + pattern[match.end() :] for choice in match[1].split(",")]
        else:
            done += pattern.split(",")
    return done


def _anchored(glob: str, path: str) -> str:
    """A glob that names a folder counts wherever that folder is. One that names none counts below its own file."""
    parts = [part for part in glob.split("/") if part not in ("", ".", "..")]
    pattern = "/".join(parts).replace("**/", "*")
    if not pattern.endswith(("*", ".rb")):
        pattern += ".rb"
    if any("*" not in part for part in parts) or folder_of(path) == ROOT_MODULE:
        return f"*/{pattern.removeprefix('*/')}"
    return f"/{folder_of(path)}/{pattern.removeprefix('*/')}"
