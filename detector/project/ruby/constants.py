"""Classes and modules, each with all the places that open it, and what a constant refers to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from detector.languages.ruby.facts import Call, Choice, Definition, Statement
from detector.project.ruby.files import RubyFile, nearness
from detector.project.walks import lineage_of

# The qualified names of the classes and modules around some code, outermost first.
Nesting = tuple[str, ...]
LONGEST_LINEAGE = 40
_MOST_CANDIDATES = 400


@dataclass(eq=False)
class Opening:
    file: RubyFile
    definition: Definition
    # Ends with its own name.
    nesting: Nesting
    # Inside a condition or a block.
    is_conditional: bool


@dataclass(eq=False)
class RubyType:
    name: str
    is_module: bool
    openings: list[Opening] = field(default_factory=list)

    @property
    def home(self) -> Opening:
        """The opening that names the superclass, or else the first."""
        return next((opening for opening in self.openings if opening.definition.superclass), self.openings[0])


def last_part(name: str) -> str:
    return name.rpartition("::")[2]


class Constants:
    """Files that were only sketched are parsed when a name that they declare is looked up."""

    def __init__(self, files: Iterable[RubyFile]) -> None:
        self._declaring: defaultdict[str, list[RubyFile]] = defaultdict(list)
        for file in files:
            for name in file.sketch.declares:
                self._declaring[name].append(file)
        self._openings: dict[RubyFile, dict[str, list[Opening]]] = {}
        self._types: dict[str, dict[str, list[RubyType]]] = {}
        self._type_of: dict[Opening, RubyType] = {}
        self._lineages: dict[RubyType, list[RubyType]] = {}
        self._parents: dict[RubyType, RubyType | None] = {}

    def types_in(self, file: RubyFile) -> Iterator[RubyType]:
        """The classes, and not the modules: a namespace is opened by too many files."""
        for name, openings in self._openings_in(file).items():
            classes = [opening for opening in openings if not opening.definition.is_module]
            if classes:
                self._named(name)
                yield from (self._type_of[opening] for opening in classes if opening in self._type_of)

    def all_named(self, name: str) -> list[RubyType]:
        return self._named(last_part(name)).get(name, [])

    def resolve(self, name: str, nesting: Nesting, file: RubyFile, *, but: RubyType | None = None) -> RubyType | None:
        types = self._named(last_part(name))
        if not types:
            return None
        scopes = () if name.startswith("::") else nesting[::-1]
        name = name.removeprefix("::")
        for qualified in (*(f"{scope}::{name}" for scope in scopes), name):
            candidates = [found for found in types.get(qualified, ())[:_MOST_CANDIDATES] if found is not but]
            if candidates:
                return _nearest(candidates, file)
        # A constant is also found through the ancestors of the class around it.
        endings = [found for known, group in types.items() if known.endswith(f"::{name}") for found in group]
        endings = [found for found in endings if found is not but and found.home.file.in_test_folder]
        return _nearest(endings[:_MOST_CANDIDATES], file) if endings and scopes and "::" not in name else None

    def superclass_of(self, cls: RubyType) -> RubyType | None:
        if cls not in self._parents:
            home = cls.home
            name = home.definition.superclass
            self._parents[cls] = self.resolve(name, home.nesting[:-1], home.file, but=cls) if name else None
        return self._parents[cls]

    def lineage(self, cls: RubyType) -> list[RubyType]:
        """The class and its superclasses in the repository, nearest first."""
        if cls not in self._lineages:
            self._lineages[cls] = lineage_of(cls, self.superclass_of, LONGEST_LINEAGE)
        return self._lineages[cls]

    def _named(self, simple_name: str) -> dict[str, list[RubyType]]:
        if simple_name not in self._types:
            openings = [
                opening
                for file in self._declaring.get(simple_name, ())
                for opening in self._openings_in(file).get(simple_name, ())
            ]
            self._types[simple_name] = self._joined(openings)
        return self._types[simple_name]

    def _joined(self, openings: list[Opening]) -> dict[str, list[RubyType]]:
        """Gems are tested apart, and one name with two superclasses cannot load together: those are two types."""
        types: dict[str, list[RubyType]] = {}
        by_key: dict[tuple[str, str, str], RubyType] = {}
        by_module: dict[tuple[str, str], list[RubyType]] = {}
        for opening in sorted(openings, key=lambda opening: not opening.definition.superclass):
            name, module, definition = opening.nesting[-1], opening.file.module, opening.definition
            key = name, module, last_part(definition.superclass)
            known = by_key.get(key)
            if known is None and not definition.superclass and (name, module) in by_module:
                known = _nearest(by_module[name, module][:_MOST_CANDIDATES], opening.file)
            if known is None:
                known = by_key[key] = RubyType(name, definition.is_module)
                types.setdefault(name, []).append(known)
                by_module.setdefault((name, module), []).append(known)
            known.openings.append(opening)
            self._type_of[opening] = known
        return types

    def _openings_in(self, file: RubyFile) -> dict[str, list[Opening]]:
        if file not in self._openings:
            by_name = self._openings[file] = {}
            for opening in _openings(file, file.facts.statements, (), is_conditional=False):
                by_name.setdefault(last_part(opening.definition.name), []).append(opening)
        return self._openings[file]


def nested(nesting: Nesting, name: str) -> Nesting:
    if name.startswith("::") or not nesting:
        return (*nesting, name.removeprefix("::"))
    # `class Shop::Cart` inside `module Shop` finds that module, and makes no `Shop::Shop`.
    first, separator, _ = name.partition("::")
    around = nesting[-1].split("::")
    if separator and first in around:
        around = around[: around.index(first)]
    return (*nesting, "::".join((*around, name)))


def _nearest(types: list[RubyType], file: RubyFile) -> RubyType:
    if len(types) == 1:
        return types[0]
    return max(types, key=lambda found: max(nearness(file, opening.file) for opening in found.openings))


def _openings(
    file: RubyFile, statements: Iterable[Statement], nesting: Nesting, *, is_conditional: bool
) -> Iterator[Opening]:
    for statement in statements:
        if isinstance(statement, Definition):
            inside = nested(nesting, statement.name)
            yield Opening(file, statement, inside, is_conditional)
            yield from _openings(file, statement.statements, inside, is_conditional=is_conditional)
        elif isinstance(statement, Choice):
            for branch in statement.branches:
                yield from _openings(file, branch, nesting, is_conditional=True)
        elif isinstance(statement, Call) and statement.block:
            yield from _openings(file, statement.block.statements, nesting, is_conditional=True)
