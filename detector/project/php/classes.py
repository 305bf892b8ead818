"""Classes and traits, and the methods that each ends up with."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from posixpath import commonpath

from detector.languages.php.facts import Declaration, Method, PhpFacts
from detector.project.sketched import SketchedFile
from detector.project.walks import lineage_of
from detector.signals import is_test_path, own_folder_signals

_DEEPEST = 60
_MOST_CANDIDATES = 200


class PhpFile(SketchedFile[PhpFacts]):
    @cached_property
    def in_test_folder(self) -> bool:
        own_folders = self.project.conventions.test_folders
        return (
            is_test_path(self.path) or "/Tests/" in f"/{self.path}" or bool(own_folder_signals(self.path, own_folders))
        )

    @cached_property
    def classes(self) -> "list[PhpClass]":
        """One for each name. A class that is declared in each branch of an `if` is taken from the first."""
        first = {found.name.lower(): found for found in reversed(self.facts.declarations)}
        return [PhpClass(self, found) for found in reversed(first.values())]


@dataclass(eq=False)
class PhpClass:
    file: PhpFile
    declaration: Declaration

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def simple_name(self) -> str:
        return simple_name_of(self.name)


@dataclass(frozen=True)
class Member:
    """A method as a class has it. A trait's can get another name and visibility."""

    name: str
    visibility: str
    method: Method
    owner: PhpClass


def simple_name_of(name: str) -> str:
    return name.rpartition("\\")[2]


class Classes:
    """Files that were only sketched are parsed when a name that they declare is looked up."""

    def __init__(self, files: Iterable[PhpFile]) -> None:
        self._declaring: defaultdict[str, list[PhpFile]] = defaultdict(list)
        for file in files:
            for name in file.sketch.declares:
                self._declaring[name.lower()].append(file)
        self._by_name: dict[str, list[PhpClass]] = {}
        self._aliases: dict[str, str] = {}
        self._lineages: dict[PhpClass, list[PhpClass]] = {}
        self._members: dict[PhpClass, dict[str, Member]] = {}

    def resolve(self, name: str, file: PhpFile) -> PhpClass | None:
        self._load(name)
        if name.lower() not in self._by_name and name.lower() in self._aliases:
            name = self._aliases[name.lower()]
            self._load(name)
        candidates = self._by_name.get(name.lower(), [])
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        return max(candidates[:_MOST_CANDIDATES], key=lambda cls: len(commonpath([cls.file.path, file.path])))

    def lineage(self, cls: PhpClass) -> list[PhpClass]:
        """The class and its parents in the repository, nearest first."""
        if cls not in self._lineages:
            self._lineages[cls] = lineage_of(cls, self._parent_of, _DEEPEST)
        return self._lineages[cls]

    def _parent_of(self, cls: PhpClass) -> PhpClass | None:
        return self.resolve(cls.declaration.parent, cls.file) if cls.declaration.parent else None

    def outside_parent(self, cls: PhpClass) -> str:
        """Where its lineage leaves the repository."""
        name = self.lineage(cls)[-1].declaration.parent
        return self._aliases.get(name.lower(), name)

    def members(self, cls: PhpClass) -> dict[str, Member]:
        """By name in lower case. Its own methods replace those of its traits, and those replace its parent's."""
        found: dict[str, Member] = {}
        for owner in reversed(self.lineage(cls)):
            found |= self.own_members(owner)
        return found

    def own_members(self, cls: PhpClass, depth: int = 0) -> dict[str, Member]:
        if cls not in self._members:
            # Ends a cycle of traits.
            self._members[cls] = {}
            own = {
                method.name.lower(): Member(method.name, method.visibility, method, cls)
                for method in cls.declaration.methods
                if not method.is_abstract
            }
            self._members[cls] = (self._from_traits(cls, depth) if depth < _DEEPEST else {}) | own
        return self._members[cls]

    def _from_traits(self, cls: PhpClass, depth: int) -> dict[str, Member]:
        found: dict[str, Member] = {}
        adaptations = cls.declaration.adaptations
        left_out = {(other.lower(), one.method.lower()) for one in adaptations for other in one.instead_of}
        for name in cls.declaration.traits:
            trait = self.resolve(name, cls.file)
            members = self.own_members(trait, depth + 1) if trait else {}
            found |= {key: member for key, member in members.items() if (name.lower(), key) not in left_out}
            for one in adaptations:
                member = members.get(one.method.lower())
                if member and not one.instead_of and one.trait.lower() in ("", name.lower()):
                    alias = one.alias or member.name
                    found[alias.lower()] = replace(member, name=alias, visibility=one.visibility or member.visibility)
        return found

    def _load(self, name: str) -> None:
        key = simple_name_of(name).lower()
        for file in self._declaring.pop(key, ()):
            for cls in file.classes:
                if cls.simple_name.lower() == key:
                    self._by_name.setdefault(cls.name.lower(), []).append(cls)
            for alias, target in file.facts.aliases:
                self._aliases.setdefault(alias.lower(), target)
