"""The paths that CI files, scripts and Composer hand to PHPUnit. They only ever make a rule quieter."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from detector.languages.php.phpunit_config import DEFAULT_SUFFIX
from detector.project.commands import command_lines
from detector.project.paths import name_of
from detector.project.php.classes import PhpFile
from detector.project.php.packages import Packages
from detector.project.project import Project

_RUNNER = re.compile(
    r"(?:(?:phpunit|paratest|\bpest|artisan test)(?:\.phar|\.bat)?|\$[({]?\w{0,20}(?:PHPUNIT|PARATEST)\w*+[)}]?)"
    r"[\"']?(?=(\s.{0,2000}))"
)
_OTHER_CONFIG = re.compile(r"(?:\s-c|--configuration)[= ]++[\"']?(\S++)")
_VALUED_OPTIONS = re.compile(
    r"\s(?:-[cd]|--(?:configuration|bootstrap|filter|testsuite|(?:exclude-)?group|log-\w++|coverage-(?!text)\w++))"
    r"[= ]++(?:\$\{\{[^}]*+\}\}|\S)++"
)
_END_OF_COMMAND = re.compile(r"&&|[|;>]")
_VARIABLE = re.compile(r"\$\{\{[^}]*+\}\}|\$[({]?\w++[)}]?")
_ANY_PLACE = "*"
_LONGEST_LINE = 10_000


class Commands:
    def __init__(self, project: Project, packages: Packages, config_names: set[str]) -> None:
        self._project = project
        self._packages = packages
        self._config_names = config_names

    def name(self, file: PhpFile) -> bool:
        """Whether one may run the file, by its path or by a folder above it."""
        for place in self._places:
            if place.endswith(".php"):
                if fnmatchcase(f"/{file.path}", f"*/{place}"):
                    return True
            elif file.name.endswith(self._suffixes) and fnmatchcase(f"/{file.path}", f"*/{place}/*"):
                return True
        return False

    @cached_property
    def _arguments(self) -> list[str]:
        """What follows each start of the runner."""
        lines = list(command_lines(self._project))
        lines += [line for manifest in self._packages.manifests.values() for line in manifest.scripts]
        return [arguments for line in lines for arguments in _RUNNER.findall(line, 0, _LONGEST_LINE)]

    @cached_property
    def _suffixes(self) -> tuple[str, ...]:
        return (".php",) if any("--test-suffix" in line for line in self._arguments) else (DEFAULT_SUFFIX,)

    @cached_property
    def _places(self) -> set[str]:
        """With `*` for a variable. The folder in which a command runs is not known, so each may begin anywhere."""
        places = {place for arguments in self._arguments for place in _places_in(arguments)}
        configs = {name_of(path.strip("\"'")) for line in self._arguments for path in _OTHER_CONFIG.findall(line)}
        # A configuration with a name that is not read may select any test.
        if any(".xml" in name and "phpunit" not in name for name in configs - self._config_names):
            places.add(_ANY_PLACE)
        return places


def _places_in(arguments: str) -> Iterator[str]:
    positional = _END_OF_COMMAND.split(_VALUED_OPTIONS.sub("", arguments))[0]
    for word in (word.strip("\"'") for word in _VARIABLE.sub("*", positional).split()):
        names = [name for name in word.split("/") if name not in ("", ".", "..")]
        if word in (".", "./"):
            yield _ANY_PLACE
        elif word.startswith("/"):  # In a container, the repository may begin at any of its folders.
            yield from ("/".join(names[at:]) for at in range(len(names)) if names[at] != "*")
        elif (place := "/".join(names)).strip("*") and not word.startswith("-"):
            yield place.removeprefix("*/")
