"""The repository's C# projects: what each refers to, and which files it compiles."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from detector.languages.csharp import MSBUILD
from detector.languages.csharp.conditions import choices_of
from detector.languages.csharp.facts import Using
from detector.languages.csharp.msbuild import BuildFile
from detector.project.csharp.evaluation import UNKNOWN, Evaluation, Item
from detector.project.csharp.targets import Target, defined_by, target_named, target_symbols
from detector.project.modules import ModuleMap, folder_of
from detector.project.project import Project
from detector.project.walks import reachable

_SEPARATOR = re.compile(r"[;,\s]+")


class CSharpProject:
    def __init__(self, path: str, files: dict[str, BuildFile]) -> None:
        self.path = path
        self.unreadable = files[f"/{path.lower()}"].unreadable
        self.evaluation = Evaluation(f"/{path}", files)
        self.is_sdk_style = bool(self.evaluation.sdks)

    def items(self, *kinds: str) -> list[Item]:
        return [item for item in self.evaluation.items if item.kind in kinds]

    @cached_property
    def libraries(self) -> dict[str, str]:
        """The packages, assemblies and SDKs that it may refer to, by lower-case name, with their versions."""
        central = {item.name.lower(): item.metadata.get("version", "") for item in self.items("PackageVersion")}
        found = {sdk.partition("/")[0].lower(): sdk.partition("/")[2] for sdk in self.evaluation.sdks}
        for item in self.items("PackageReference", "GlobalPackageReference", "Reference"):
            for name in _names(item):
                written = item.metadata.get("versionoverride") or item.metadata.get("version")
                found[name] = written or central.get(name, "")
        return {name: "" if UNKNOWN in version else version for name, version in found.items()}

    @cached_property
    def certain_libraries(self) -> set[str]:
        items = self.items("PackageReference", "Reference")
        sdks = {sdk.partition("/")[0].lower() for sdk in self.evaluation.sdks}
        return sdks | {name for item in items if item.is_certain for name in _names(item)}

    @cached_property
    def references(self) -> list[str]:
        """The lower-case paths of the projects that it refers to."""
        return [path for item in self.items("ProjectReference") for path in self.paths(item.name)]

    @cached_property
    def usings(self) -> list[Using]:
        return [
            Using(name.strip(), 0, item.metadata.get("alias", ""), item.metadata.get("static", "").lower() == "true")
            for item in self.items("Using")
            for name in item.name.split(";")
            if name.strip()
        ]

    @cached_property
    def constants(self) -> set[str]:
        """The `#if` symbols that it may define itself."""
        values = self.evaluation.candidates.get("defineconstants", ())
        return {symbol for value in values for symbol in _SEPARATOR.split(value)}

    @cached_property
    def _words(self) -> set[str]:
        """Any property may end up in `DefineConstants`."""
        values = (value for candidates in self.evaluation.candidates.values() for value in candidates)
        return {word for value in values for word in _SEPARATOR.split(value)}

    @cached_property
    def target_names(self) -> list[str]:
        candidates = self.evaluation.candidates
        values = [*candidates.get("targetframeworks", ()), *candidates.get("targetframework", ())]
        return list(dict.fromkeys(name for value in values for name in _SEPARATOR.split(value) if name))

    @cached_property
    def targets(self) -> list[Target]:
        """Every target framework that it may be built for. Empty where that cannot be told."""
        targets = [target for name in self.target_names if (target := target_named(name))]
        is_known = self.is_sdk_style and not self.evaluation.unread_imports and len(targets) == len(self.target_names)
        return targets if is_known else []

    def definitions(self, symbols: set[str]) -> Iterator[frozenset[str]]:
        """Each way in which a build of it may define these symbols."""
        settled = target_symbols(symbols) - self._words if self.targets else set()
        for fixed in dict.fromkeys(defined_by(target, settled) for target in self.targets) or (frozenset[str](),):
            yield from (fixed | chosen for chosen in choices_of(symbols - settled))

    def paths(self, written: str) -> list[str]:
        """Lower-case paths or patterns from the root, with a wildcard for each unknown part."""
        paths = (self.evaluation.path_of(part.strip()) for part in written.split(";") if part.strip())
        return [_with_wildcards(path).lower() for path in paths]


def _names(item: Item) -> list[str]:
    return [name.partition(",")[0].strip().lower() for name in item.name.split(";") if name.strip()]


def _with_wildcards(path: str) -> str:
    _, unknown, after = path.rpartition(UNKNOWN)
    if not unknown:
        return path.lstrip("/").replace("**.", "**/*.")
    return "**/*" + re.sub(r"^(?:.*/)?\.\./", "", after).replace("**.", "**/*.").removeprefix("**")


class Builds:
    def __init__(self, project: Project) -> None:
        sources = project.files_in(MSBUILD)
        files = {f"/{file.path.lower()}": file.facts for file in sources}
        self.projects = [CSharpProject(file.path, files) for file in sources if file.path.endswith(".csproj")]
        self.by_module: defaultdict[str, list[CSharpProject]] = defaultdict(list)
        for each in self.projects:
            self.by_module[folder_of(each.path)].append(each)
        self.module_of = ModuleMap(self.by_module).module_of
        self._by_path = {each.path.lower(): each for each in self.projects}
        self._reached: dict[str, set[str]] = {}

    def projects_in(self, module: str) -> list[CSharpProject]:
        return self.by_module.get(module, [])

    def reached_from(self, module: str) -> set[str]:
        """The modules that its projects refer to, directly or not."""
        if module not in self._reached:
            self._reached[module] = reachable([module], self._referred_to_by)
        return self._reached[module]

    def _referred_to_by(self, module: str) -> list[str]:
        paths = (path for each in self.projects_in(module) for path in each.references)
        return [folder_of(self._by_path[path].path) for path in paths if path in self._by_path]
