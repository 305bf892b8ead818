"""Follows `mod` and `include!` from each target, to learn which files are compiled, and how."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from detector.languages.rust.attributes import is_compiled
from detector.languages.rust.facts import Attribute, Item, MacroCall, Module, Target
from detector.languages.rust.tokens import string_value
from detector.project.modules import folder_of
from detector.project.rust.packages import Package, Packages, path_from

_IN_PACKAGE_FOLDER = re.compile(
    r'\s*concat\s*!\s*\(\s*env\s*!\s*\(\s*"CARGO_MANIFEST_DIR"\s*\)\s*,\s*"/([^"]+)"[\s,]*\)\s*'
)
_LISTS_A_FOLDER = re.compile(r"mod|dir")


class Route(NamedTuple):
    """One way in which a file is part of a target."""

    manifest_path: str
    kind: str
    is_tested: bool
    under_test: bool = True
    in_production: bool = True

    def through(self, attributes: tuple[Attribute, ...]) -> "Route":
        return self._replace(
            under_test=self.under_test and is_compiled(attributes, under_test=True),
            in_production=self.in_production and is_compiled(attributes, under_test=False),
        )


class _Visit(NamedTuple):
    path: str
    # Where its `mod name;` are looked for.
    folder: str
    route: Route


class ModuleTree:
    def __init__(self, packages: Packages, files: Mapping[str, Module]) -> None:
        self._files = files
        self._in_folder: defaultdict[str, list[str]] = defaultdict(list)
        for path in files:
            self._in_folder[folder_of(path)].append(path)
        self._waiting: list[_Visit] = []
        self.routes: dict[str, set[Route]] = {}
        # By folder, the file whose `mod name;` would reach a file there.
        self.owners: dict[str, str] = {}
        # Something that cannot be read may declare any file below these.
        self.uncertain_folders: set[str] = set()
        for package in packages.by_folder.values():
            for target in package.targets:
                self._start(package, target)
        seen = set()
        while self._waiting:
            if (visit := self._waiting.pop()) not in seen:
                seen.add(visit)
                self._visit(visit)

    def _start(self, package: Package, target: Target) -> None:
        is_tested = target.is_tested and target.kind != "build"
        route = Route(package.manifest_path, target.kind, is_tested, in_production=target.kind != "test")
        self._enter([target.path], route, is_folder_root=True)

    def _enter(self, choices: list[str], route: Route, *, is_folder_root: bool) -> None:
        path = next((path for path in choices if path in self._files), choices[0])
        folder = folder_of(path) if is_folder_root or path.endswith("/mod.rs") else path.removesuffix(".rs")
        if path in self._files:
            self._waiting.append(_Visit(path, folder, route))
        else:  # Generated, too large, or made by the build.
            self.uncertain_folders.add(folder)

    def _visit(self, visit: _Visit) -> None:
        file = self._files[visit.path]
        route = visit.route.through(file.attributes)
        self.routes.setdefault(visit.path, set()).add(route)
        self._follow(file.items or (), visit._replace(route=route), folder_of(visit.path))

    def _follow(self, items: Iterable[Item], visit: _Visit, base: str) -> None:
        """`base` is where a `#[path]` starts."""
        self.owners.setdefault(visit.folder, visit.path)
        for item in items:
            if isinstance(item, Module):
                self._module(item, visit._replace(route=visit.route.through(item.attributes)), base)
            elif isinstance(item, MacroCall):
                self._macro(item, visit._replace(route=visit.route.through(item.attributes)))

    def _module(self, module: Module, visit: _Visit, base: str) -> None:
        given = [each for each in module.attributes if each.name == "path"]
        paths = [string_value(each.arguments) for each in given]
        if None in paths:
            self.uncertain_folders.add(folder_of(visit.route.manifest_path))
        places = [path_from(base, path) for path in paths if path is not None]
        by_name = [path_from(visit.folder, module.name)] if all(each.condition for each in given) else []
        if module.items is not None:
            for folder in (places + by_name)[: len(places) or 1]:
                self._follow(module.items, visit._replace(folder=folder), folder)
            return
        for place in places:
            self._enter([place], visit.route, is_folder_root=True)
        for place in by_name:
            self._enter([f"{place}.rs", f"{place}/mod.rs"], visit.route, is_folder_root=False)

    def _macro(self, call: MacroCall, visit: _Visit) -> None:
        package_folder = folder_of(visit.route.manifest_path)
        named = string_value(call.arguments.strip().removeprefix("pub").strip(" ,\n"))
        if call.name.rpartition("::")[2] == "include":
            if named is not None:
                self._enter([path_from(folder_of(visit.path), named)], visit.route, is_folder_root=True)
            elif inside := _IN_PACKAGE_FOLDER.fullmatch(call.arguments):
                self._enter([path_from(package_folder, inside[1])], visit.route, is_folder_root=True)
            else:
                self.uncertain_folders.add(package_folder)
        elif call.name == "automod::dir" and named is not None:
            for path in self._in_folder[path_from(package_folder, named)]:
                if not path.endswith(("/mod.rs", "/lib.rs", "/main.rs")):
                    self._enter([path], visit.route, is_folder_root=False)
        elif _LISTS_A_FOLDER.search(call.name):
            self.uncertain_folders.add(path_from(package_folder, named) if named else visit.folder)
