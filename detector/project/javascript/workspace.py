"""A repository's scripts, packages and settings files."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from detector.languages.javascript import JAVASCRIPT, JSON_SETTINGS, OPTION_FILES, TYPESCRIPT, YAML_SETTINGS
from detector.languages.javascript.facts import Script
from detector.project.commands import lines_by_script
from detector.project.folders import folders_above
from detector.project.javascript.resolver import Resolver, table
from detector.project.paths import name_of, parent_of
from detector.project.project import Project

_DEPENDENCY_KEYS = ("peerDependencies", "dependencies", "devDependencies")


@dataclass(frozen=True)
class Package:
    path: str
    # None where package.json is broken.
    manifest: dict[str, Any] | None

    @cached_property
    def folder(self) -> str:
        return parent_of(self.path)

    @cached_property
    def scripts(self) -> dict[str, str]:
        return {name: line for name, line in table(self.manifest, "scripts").items() if isinstance(line, str)}

    @cached_property
    def dependencies(self) -> dict[str, str]:
        return {name: str(found) for key in _DEPENDENCY_KEYS for name, found in table(self.manifest, key).items()}


class Workspace:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.sources = {file.path: file for file in project.files_in(JAVASCRIPT, TYPESCRIPT)}
        self.settings = {file.path: file.facts.value for file in project.files_in(JSON_SETTINGS, YAML_SETTINGS)}
        self.option_files = {file.path: " ".join(file.facts) for file in project.files_in(OPTION_FILES)}
        self.ci_lines = lines_by_script(project)
        self.resolver = Resolver(self.sources, self.settings)
        # By folder. A package.json that only sets the module type, as `{"type": "module"}` does, is no package.
        self.packages = {
            parent_of(path): Package(path, value if isinstance(value, dict) else None)
            for path, value in self.settings.items()
            if name_of(path) == "package.json" and table(value).keys() != {"type"}
        }

    def packages_above(self, path: str) -> list[Package]:
        """Nearest first."""
        return [self.packages[folder] for folder in folders_above(path) if folder in self.packages]

    @cached_property
    def imported_files(self) -> set[str | None]:
        """By test code in any way, and by other code with `require` or a bare `import`."""
        return {self.resolver.resolve(name, path) for path in self.sources for name in self.script(path).imports}

    def script(self, path: str) -> Script:
        script: Script = self.sources[path].facts
        return script

    def whole_script(self, path: str) -> Script:
        script: Script = self._project.read_whole(self.sources[path])
        return script

    def parsed_script(self, path: str) -> Script:
        script = self.script(path)
        return script if script.body else self.whole_script(path)

    def copy_of_settings(self, path: str) -> Any:
        """Scripts may change what they import, and facts are shared with other scans."""
        try:
            return deepcopy(self.settings[path])
        except RecursionError:
            return None

    def has_file(self, path: str) -> bool:
        return path in self.sources or path in self.settings
