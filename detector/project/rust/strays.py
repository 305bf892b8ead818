"""What a file is that no target reaches: forgotten code, data for a test, or something that cannot be told."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, cached_property

from detector.languages import OTHER_BUILD
from detector.languages.rust import RUST
from detector.languages.rust.facts import Item, MacroCall, Module
from detector.project.commands import command_lines
from detector.project.modules import folder_of
from detector.project.paths import name_of
from detector.project.project import Project, ProjectFile
from detector.project.rust.packages import Package, Packages
from detector.project.rust.tree import ModuleTree
from detector.project.samples import in_fixtures
from detector.report import ROOT_MODULE


class Stray(Enum):
    FORGOTTEN = auto()
    DATA = auto()
    UNKNOWN = auto()


class Strays:
    def __init__(self, project: Project, packages: Packages, tree: ModuleTree, unfinished: set[str]) -> None:
        self._project = project
        self._packages = packages
        self._tree = tree
        self._paths = {file.path for file in project.files_in(RUST)}
        # Bazel names its own roots.
        other_builds = {folder_of(file.path) for file in project.files_in(OTHER_BUILD)}
        self._uncertain = {packages.module_of(path) for path in unfinished} | tree.uncertain_folders
        self._uncertain |= other_builds & packages.by_folder.keys()
        self._path_parts = cache(self._path_parts_in)
        self._macro_words = cache(self._macro_words_in)

    def kind_of(self, path: str) -> Stray:
        package = self._packages.package_of(path)
        if package is None or not package.targets:
            return Stray.DATA if in_fixtures(path) else Stray.UNKNOWN
        inside = package.relative(path)
        folders = list(_folders_between(path, package))
        name = name_of(path)
        loose = [name_of(folder) for folder in folders[:-1] if not self._holds_modules(folder)]
        is_beside_code = inside.startswith(("src/", "tests/")) or any(each in self._tree.owners for each in folders)
        if in_fixtures(inside) or not is_beside_code:
            return Stray.DATA
        if not self._uncertain.isdisjoint([*folders, package.folder]):
            return Stray.UNKNOWN
        if not self._path_parts(package.folder).isdisjoint(loose):
            return Stray.DATA
        unreached = [name_of(each) for each in folders if each not in self._tree.owners]
        if name in self._path_parts(package.folder) and name not in ("mod.rs", "lib.rs", "main.rs"):
            return Stray.UNKNOWN
        if not self._macro_words(package.folder).isdisjoint([name.removesuffix(".rs"), *unreached]):
            return Stray.UNKNOWN
        return Stray.UNKNOWN if any(inside in line for line in self._commands) else Stray.FORGOTTEN

    def _holds_modules(self, folder: str) -> bool:
        return folder in self._tree.owners or f"{folder}/mod.rs" in self._paths

    @cached_property
    def _commands(self) -> list[str]:
        return [line for line in command_lines(self._project) if ".rs" in line]

    @cached_property
    def _compiled(self) -> dict[str, list[ProjectFile]]:
        by_package = defaultdict(list)
        for file in self._project.files_in(RUST):
            if file.path in self._tree.routes:
                by_package[self._packages.module_of(file.path)].append(file)
        return by_package

    def _path_parts_in(self, package_folder: str) -> set[str]:
        return {part for file in self._compiled[package_folder] for part in self._project.read_whole(file).path_parts}

    def _macro_words_in(self, package_folder: str) -> set[str]:
        """A macro from outside may declare a module by a name that it is given."""
        return {word for file in self._compiled[package_folder] for word in _given_to_macros(file.facts.items)}


def _folders_between(path: str, package: Package) -> Iterator[str]:
    """From the file's own folder upwards, without the package's."""
    while (path := folder_of(path)) not in (package.folder, ROOT_MODULE):
        yield path


def _given_to_macros(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Module):
            yield from _given_to_macros(item.items or ())
        elif isinstance(item, MacroCall) and "fn " not in item.arguments:
            yield from re.findall(r"\w+", item.arguments)
