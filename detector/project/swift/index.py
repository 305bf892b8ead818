"""Swift's types, each with its extensions and its superclass."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from detector.languages.swift.facts import Function, SwiftFacts, TypeDeclaration
from detector.project.nearest import Nearest
from detector.project.project import ProjectFile
from detector.project.walks import lineage_of

PRIVATE = frozenset({"private", "fileprivate"})
_LONGEST_LINEAGE = 64


class Placed(NamedTuple):
    path: str
    function: Function
    # The type's declaration or the extension that it is written in.
    block: TypeDeclaration | None


@dataclass(eq=False)
class SwiftType:
    names: tuple[str, ...]
    path: str
    # An extension, if the repository does not declare the type.
    declaration: TypeDeclaration
    functions: list[Placed] = field(default_factory=list)


class Index:
    def __init__(self, files: list[ProjectFile]) -> None:
        self.files = files
        self.types: list[SwiftType] = []
        self.free_functions: list[Placed] = []
        self._by_names: defaultdict[tuple[str, ...], dict[str, SwiftType]] = defaultdict(dict)
        self._visible: Nearest[SwiftType] = Nearest()
        self._lineages: dict[SwiftType, tuple[list[SwiftType], str]] = {}
        self._imports = {file.path: {found.module for found in file.facts.imports} for file in files}
        self._exported = {
            found.module for file in files for found in file.facts.imports if "_exported" in found.attributes
        }
        names = {file.path: _full_names(file.facts) for file in files}
        for file in files:
            for declaration, full in zip(file.facts.types, names[file.path], strict=True):
                if declaration.kind != "extension":
                    self._add(full, file.path, declaration)
        for file in files:
            for function in file.facts.functions:
                if function.owner is None:
                    self.free_functions.append(Placed(file.path, function, None))
                else:
                    block, full = file.facts.types[function.owner], names[file.path][function.owner]
                    owner = self._unaliased(self.named(full, file.path)) or self._add(full, file.path, block)
                    owner.functions.append(Placed(file.path, function, block))

    def _add(self, names: tuple[str, ...], path: str, declaration: TypeDeclaration) -> SwiftType:
        """The branches of an `#if` may each declare a type, and then it is one."""
        if path not in self._by_names[names]:
            self._by_names[names][path] = SwiftType(names, path, declaration)
            self.types.append(self._by_names[names][path])
            if PRIVATE.isdisjoint(declaration.modifiers) and declaration.kind != "extension":
                self._visible.add(names, path, self.types[-1])
        return self._by_names[names][path]

    def sees(self, path: str, module: str) -> bool:
        return module in self._imports[path] or module in self._exported

    def named(self, names: tuple[str, ...], path: str) -> SwiftType | None:
        """Of several with one name, the nearest: each target may have its own."""
        return self._by_names.get(names, {}).get(path) or self._visible.to(path, names)

    def with_outers(self, type_: SwiftType) -> list[SwiftType]:
        outers = (self.named(type_.names[:count], type_.path) for count in range(len(type_.names) - 1, 0, -1))
        return [type_, *filter(None, outers)]

    def lineage(self, type_: SwiftType) -> tuple[list[SwiftType], str]:
        """A class and its superclasses in the repository, and the name of the first one from outside."""
        if type_ not in self._lineages:
            chain = lineage_of(type_, self._base_of, _LONGEST_LINEAGE)
            outside = "" if self._base_of(chain[-1]) else chain[-1].declaration.base
            self._lineages[type_] = [each for each in chain if each.declaration.kind == "class"], outside
        return self._lineages[type_]

    def _unaliased(self, type_: SwiftType | None) -> SwiftType | None:
        return (self._base_of(type_) or type_) if type_ and type_.declaration.kind == "typealias" else type_

    def _base_of(self, type_: SwiftType) -> SwiftType | None:
        written = tuple(type_.declaration.base.split("."))
        candidates = [(*type_.names[:count], *written) for count in range(len(type_.names) - 1, -1, -1)]
        if written[0] in self._imports[type_.path]:
            candidates.append(written[1:])
        for names in candidates:
            found = self.named(names, type_.path)
            if found and found is not type_ and found.declaration.kind != "extension":
                return found
        return None


def _full_names(facts: SwiftFacts) -> list[tuple[str, ...]]:
    names: list[tuple[str, ...]] = []
    for declaration in facts.types:
        around = () if declaration.outer is None else names[declaration.outer]
        own = declaration.name.split(".", _LONGEST_LINEAGE) if declaration.kind == "extension" else [declaration.name]
        names.append((*around, *own))
    return names
