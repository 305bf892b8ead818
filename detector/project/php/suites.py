"""Which files PHPUnit's configurations select."""

import re
from dataclasses import dataclass
from functools import cached_property

from detector.languages.php import PHPUNIT_CONFIG
from detector.languages.php.phpunit_config import ConfigFacts, Directory
from detector.project.folders import is_inside, located, matched_lengths
from detector.project.modules import folder_of
from detector.project.paths import name_of
from detector.project.php.classes import PhpFile
from detector.project.php.commands import Commands
from detector.project.php.packages import Packages
from detector.project.project import Project

_BRACES = re.compile(r"\{[^{}/]*+\}")


@dataclass(frozen=True)
class Miss:
    """Why a configuration does not select a file."""

    config: str
    # The directory that holds the file but asks for another name.
    directory: Directory | None = None
    excluded_by: str = ""


class Config:
    def __init__(self, path: str, facts: ConfigFacts) -> None:
        self.path = path
        self.folder = folder_of(path)
        self.facts = facts
        self._suites = [
            (
                [(self._parts(directory.path), directory) for directory in suite.directories],
                [(self._parts(excluded), excluded) for excluded in suite.excludes],
            )
            for suite in facts.suites
        ]
        self.files = {"/".join(self._parts(file)) for suite in facts.suites for file in suite.files}

    def miss_of(self, path: str) -> Miss | None:
        if path in self.files:
            return None
        parts = path.split("/")
        miss = Miss(self.path)
        for directories, excludes in self._suites:
            for pattern, directory in directories:
                # `**` is one folder before PHPUnit 10, so this errs towards selected.
                if not matched_lengths(pattern, parts):
                    continue
                if not (parts[-1].startswith(directory.prefix) and parts[-1].endswith(directory.suffix)):
                    miss = miss if miss.excluded_by else Miss(self.path, directory)
                elif excluded := next((text for found, text in excludes if matched_lengths(found, parts)), None):
                    miss = Miss(self.path, excluded_by=excluded)
                else:
                    return None
        return miss

    def _parts(self, path: str) -> list[str]:
        return [part for part in located(self.folder, _BRACES.sub("*", path)).split("/") if part]


class Suites:
    def __init__(self, project: Project, packages: Packages, files: list[PhpFile]) -> None:
        self._files = files
        found = project.files_in(PHPUNIT_CONFIG)
        self.configs = [Config(file.path, file.facts) for file in found if file.facts.is_config]
        self._commands = Commands(project, packages, {name_of(config.path) for config in self.configs})
        self._by_module: dict[str, list[Config]] = {}
        for config in self.configs:
            self._by_module.setdefault(packages.modules.module_of(config.path), []).append(config)
        suites = (suite for config in self.configs for suite in config.facts.suites)
        self._suffixes = tuple({directory.suffix for suite in suites for directory in suite.directories})
        self._selected: dict[PhpFile, bool] = {}
        self._selects_in: dict[tuple[str, str], bool] = {}

    def names_like(self, file: PhpFile) -> bool:
        """Whether its name ends as some suite asks, wherever it is."""
        return file.name.endswith(self._suffixes)

    def selects(self, file: PhpFile) -> bool:
        """The nearest configurations are asked first, since in a monorepo one of them nearly always does."""
        if file not in self._selected:
            configs = (*self._by_module.get(file.module, ()), *self.configs)
            self._selected[file] = any(config.miss_of(file.path) is None for config in configs)
        return self._selected[file]

    def miss_of(self, file: PhpFile) -> Miss | None:
        """None for a file that is selected, and wherever that cannot be told."""
        if self.selects(file) or self._commands.name(file):
            return None
        responsible = [config for config in self.configs if self._is_responsible(config, file)]
        if not responsible or not all(map(self._is_complete, responsible)):
            return None
        responsible.sort(key=lambda config: (-len(config.folder), len(config.path)))
        misses = [miss for config in responsible if (miss := config.miss_of(file.path))]
        miss = next((miss for miss in misses if miss.directory or miss.excluded_by), misses[0])
        # A configuration in a subfolder says nothing of what lies beside that folder.
        is_covered = any(is_inside(file.path, config.folder) for config in responsible)
        return miss if is_covered or miss.directory or miss.excluded_by else None

    def _is_responsible(self, config: Config, file: PhpFile) -> bool:
        if config in self._by_module.get(file.module, ()):
            return True
        key = config.path, file.module
        if key not in self._selects_in:
            self._selects_in[key] = is_inside(file.path, config.folder) and any(
                other.module == file.module and config.miss_of(other.path) is None for other in self._files
            )
        return self._selects_in[key]

    def _is_complete(self, config: Config) -> bool:
        """Whether its suites are all written in it. A class with a `suite()` method gathers tests in code."""
        gathers = any(config.miss_of(file.path) is None for file in self._gatherers)
        return config.facts.is_readable and bool(config.facts.suites) and not gathers

    @cached_property
    def _gatherers(self) -> list[PhpFile]:
        return [
            file
            for file in self._files
            for found in file.sketch.declarations
            if any(method.name == "suite" and method.is_static for method in found.methods)
        ]
