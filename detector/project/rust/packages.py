"""Cargo's packages, and the files at which their targets begin."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import msgspec

from detector.languages.rust.facts import Manifest, Target
from detector.project.folders import located
from detector.project.modules import ModuleMap, folder_of
from detector.project.paths import name_of
from detector.project.project import ProjectFile
from detector.report import ROOT_MODULE

_FOLDERS = {"bin": "src/bin", "test": "tests", "example": "examples", "bench": "benches"}
_FILES = {"lib": "src/lib.rs", "bin": "src/main.rs", "build": "build.rs"}


def path_from(folder: str, *parts: str) -> str:
    """Cargo and rustc take Windows' separator too."""
    return located(folder, *(part.replace("\\", "/") for part in parts)) or ROOT_MODULE


@dataclass
class Package:
    folder: str
    manifest_path: str
    manifest: Manifest
    # With paths from the repository's root. A listed one may be missing.
    targets: list[Target]

    def relative(self, path: str) -> str:
        return path.removeprefix(f"{self.folder}/")


class Packages:
    def __init__(self, manifests: list[ProjectFile], sources: Collection[str]) -> None:
        self._sources = sources
        self._roots_in: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in sources:
            folder, name = folder_of(path), name_of(path)
            self._roots_in[folder].append((name.removesuffix(".rs"), path))
            if name == "main.rs":
                self._roots_in[folder_of(folder)].append((name_of(folder), path))
        self.by_folder = {
            (folder := folder_of(file.path)): Package(folder, file.path, file.facts, self._targets(folder, file.facts))
            for file in manifests
        }
        self.module_of = ModuleMap(self.by_folder).module_of

    def package_of(self, path: str) -> Package | None:
        return self.by_folder.get(self.module_of(path))

    def _targets(self, folder: str, manifest: Manifest) -> list[Target]:
        listed = [
            msgspec.structs.replace(each, path=self._path_of(folder, manifest, each)) for each in manifest.targets
        ]
        taken = {target.path for target in listed}
        named = {(target.kind, target.name if target.kind != "lib" else "") for target in listed}
        found = [target for kind in manifest.discovered for target in self._by_place(folder, kind, manifest)]
        return listed + [each for each in found if each.path not in taken and (each.kind, each.name) not in named]

    def _by_place(self, folder: str, kind: str, manifest: Manifest) -> Iterator[Target]:
        if kind in _FILES and (path := path_from(folder, _FILES[kind])) in self._sources:
            yield Target(kind, manifest.package or "" if kind == "bin" else "", path)
        if kind in _FOLDERS:
            yield from (Target(kind, name, path) for name, path in self._roots_in[path_from(folder, _FOLDERS[kind])])

    def _path_of(self, folder: str, manifest: Manifest, target: Target) -> str:
        if target.path or target.kind == "lib":
            return path_from(folder, target.path or _FILES["lib"])
        by_name = {each.name: each.path for each in self._by_place(folder, target.kind, manifest)}
        if target.kind == "bin" and target.name not in by_name:  # The first edition tries these too.
            beside = path_from(folder, "src", f"{target.name}.rs")
            return beside if beside in self._sources else path_from(folder, _FILES["bin"])
        return by_name.get(target.name) or path_from(folder, _FOLDERS.get(target.kind, ""), f"{target.name}.rs")
