"""Every way in which a repository starts its runners: configuration files, package scripts and CI commands."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from detector.frameworks.javascript import FRAMEWORKS
from detector.frameworks.javascript.base import JsFramework, Launch, names
from detector.project.folders import folders_above
from detector.project.javascript.commands import Arguments, Command, commands_in, program_of
from detector.project.javascript.configuration import ConfigReader
from detector.project.javascript.resolver import joined
from detector.project.javascript.selection import Selection
from detector.project.javascript.workspace import Package, Workspace

_RUNNER = re.compile("|".join(sorted(name for framework in FRAMEWORKS for name in framework.programs)) + "|test")
_INSTALLS = frozenset({"install", "add", "i", "echo", "update", "upgrade", "remove", "uninstall", "rm", "name:", "why"})


_OTHER_FOLDERS = names("lerna foreach workspace --workspace --workspaces -ws -r --recursive --filter -F --cwd --prefix")


def _runs_elsewhere(command: Command, framework: JsFramework) -> bool:
    """As in `lerna exec mocha`."""
    before = takewhile(lambda word: program_of(word) not in framework.programs, command.words)
    return command.words[0] != "node" and any(word.partition("=")[0] in _OTHER_FOLDERS for word in before)


@dataclass(frozen=True, eq=False)
class Run:
    framework: JsFramework
    # The configuration file, or the file that holds the command or the dependency.
    source: str
    folder: str
    selection: Selection
    # False for what only may be a run: a dependency, a CI line, or a configuration that nothing names.
    is_certain: bool
    # False where only its types or a plugin are installed.
    is_direct: bool = True


class Runs:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._reader = ConfigReader(workspace)
        self._seen: set[object] = set()
        self.all = [run for framework in FRAMEWORKS for run in self._runs_of(framework)]
        self._by_folder: defaultdict[str, list[Run]] = defaultdict(list)
        for run in self.all:
            for folder in dict.fromkeys((run.folder, *run.selection.roots)):
                self._by_folder[folder].append(run)

    def around(self, path: str) -> list[Run]:
        """Those that start or search in a folder above the file, nearest first."""
        return list(dict.fromkeys(run for folder in folders_above(path) for run in self._by_folder.get(folder, ())))

    @cached_property
    def setup_files(self) -> dict[str, Run]:
        file_at = self.workspace.resolver.file_at
        return {found: run for run in self.all for path in run.selection.setup if (found := file_at(path))}

    def started_in(self, package: Package) -> list[Run]:
        return self._by_package.get(package.path, [])

    @cached_property
    def _by_package(self) -> dict[str, list[Run]]:
        by_package: dict[str, list[Run]] = {}
        for run in self.all:
            for package in self.workspace.packages_above(joined(run.folder, "file"))[:1]:
                by_package.setdefault(package.path, []).append(run)
        return by_package

    @cached_property
    def script_commands(self) -> list[tuple[str, str, Command]]:
        """Each with its package.json and the name of its script."""
        return [
            (package.path, name, command)
            for package in self.workspace.packages.values()
            for name, line in package.scripts.items()
            for command in commands_in(line, package.folder, package.scripts)
        ]

    @cached_property
    def ci_commands(self) -> list[tuple[str, Command]]:
        root = self.workspace.packages.get("")
        return [
            (path, command)
            for path, lines in self.workspace.ci_lines.items()
            for line in lines
            if _RUNNER.search(line)
            for command in commands_in(line, "", root.scripts if root else {})
            if _INSTALLS.isdisjoint(command.words)
        ]

    def _runs_of(self, framework: JsFramework) -> Iterator[Run]:
        runs = [*self._commanded(framework)]
        named = {run.source for run in runs if run.is_certain}
        runs += self._configured(framework, named)
        yield from runs
        started = {run.folder for run in runs if run.is_certain}
        for package in self.workspace.packages.values():
            is_unexplained = package.folder not in started and framework.is_installed_in(package)
            if not framework.launchers.isdisjoint(package.dependencies):
                yield Run(framework, package.path, package.folder, Selection(roots=[package.folder]), False)
            elif is_unexplained:
                nothing = Selection(roots=[package.folder], include=[])
                yield Run(
                    framework,
                    package.path,
                    package.folder,
                    nothing,
                    False,
                    not package.dependencies.keys().isdisjoint(framework.packages[:2]),
                )

    def _commanded(self, framework: JsFramework) -> Iterator[Run]:
        commands = [(path, command, True) for path, _, command in self.script_commands]
        commands += [(path, command, False) for path, command in self.ci_commands]
        for path, command, is_script in commands:
            arguments = framework.arguments_in(command.words)
            if arguments is None or (is_script and not _INSTALLS.isdisjoint(command.words)):
                continue
            if is_script and _runs_elsewhere(command, framework):
                yield Run(framework, path, command.folder, Selection(roots=[command.folder]), False)
                continue
            config = self._config_for(framework, command.folder, arguments)
            # A CI step's folder is not known, so it counts only where the root has what it needs.
            root = self.workspace.packages.get("")
            fits_root = (
                self.workspace.has_file(config)
                if config
                else root and (framework.is_installed_in(root) or not framework.packages)
            )
            if is_script or ((arguments.options or arguments.places) and fits_root):
                yield from self._launched(framework, Launch(command.folder, config, arguments), path, is_script)

    def _config_for(self, framework: JsFramework, folder: str, arguments: Arguments) -> str | None:
        if given := arguments.last(*framework.config_options):
            path = joined(folder, given)
            return path if self.workspace.has_file(path) else framework.config_in(path, self._reader) or path
        for above in folders_above(joined(folder, "file")) if framework.looks_upwards else (folder,):
            if config := framework.config_in(above, self._reader):
                return config
            if framework.stops_at_package and above in self.workspace.packages:
                break
        return None

    def _configured(self, framework: JsFramework, named: set[str]) -> Iterator[Run]:
        defaults = tuple(f"/{name}" for name in framework.default_configs)
        other = re.compile(framework.other_configs or "(?!)")
        paths = [
            path
            for path in (*self.workspace.sources, *self.workspace.settings)
            if f"/{path}".endswith(defaults) or other.fullmatch(path, path.rfind("/") + 1)
        ]
        packages = self.workspace.packages.values()
        paths += [package.path for package in packages if framework.package_key in (package.manifest or ())]
        for path in paths:
            if path not in named and framework.is_configured_by(path, self._reader):
                launch = Launch(framework.folder_for(path), path, Arguments())
                yield from self._launched(framework, launch, path, f"/{path}".endswith((*defaults, "/package.json")))

    def _launched(self, framework: JsFramework, launch: Launch, holder: str, is_certain: bool) -> Iterator[Run]:
        source = launch.config if launch.config and self.workspace.has_file(launch.config) else holder
        for selection in framework.selections(launch, self._reader):
            key = framework.id, source, launch.folder, is_certain, repr(selection.roots), selection.has_globals
            patterns = tuple(selection.include), tuple(selection.exclude), tuple(selection.setup)
            if (key, patterns) not in self._seen:
                self._seen.add((key, patterns))
                yield Run(framework, source, launch.folder, selection, is_certain)
