"""Finds the type that a name stands for, as the compiler would, as far as the repository declares it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from detector.languages.csharp.conditions import holds
from detector.languages.csharp.facts import Using
from detector.project.csharp.builds import Builds
from detector.project.csharp.types import CSharpFile, CSharpType, Part, without_arity
from detector.project.nearest import Nearest
from detector.project.walks import lineage_of

_LONGEST_LINEAGE = 64
_MOST_USINGS = 256


class Outside(NamedTuple):
    """A type that the repository does not declare."""

    name: str
    # The qualified names that it may have, the likeliest first.
    candidates: tuple[str, ...]


class Index:
    def __init__(self, files: list[CSharpFile], builds: Builds) -> None:
        self.types: list[CSharpType] = []
        self.by_name: defaultdict[str, list[CSharpType]] = defaultdict(list)
        self._builds = builds
        self._partial: dict[tuple[str, str], CSharpType] = {}
        self._by_simple_name: defaultdict[str, set[str]] = defaultdict(set)
        self._nearest: Nearest[CSharpType] = Nearest()
        self._global_usings: defaultdict[str, list[Using]] = defaultdict(list)
        self._scopes: dict[tuple[CSharpFile, int], list[tuple[str, list[Using]]]] = {}
        self._bases: dict[CSharpType, tuple[Part, CSharpType | Outside] | None] = {}
        self._depth = 0
        for file in files:
            self._add(file)
        for each in (each for types in self.by_name.values() if len(types) > 1 for each in types):
            home = each.parts[0].file
            for unit in (home.unit, None):
                self._nearest.add((each.full_name, unit), home.path, each)
        for module, projects in builds.by_module.items():
            self._global_usings[module] += [using for project in projects for using in project.usings]

    def _add(self, file: CSharpFile) -> None:
        self.add_global_usings(file.unit, file)
        for declaration in file.facts.types:
            outer = None if declaration.outer is None else file.parts[declaration.outer].type
            around = outer.full_name if outer else file.facts.namespaces[declaration.namespace].name
            full_name = _joined(around, declaration.name)
            # Two branches of an `#if` may each declare the type.
            key = (file.unit if "partial" in declaration.modifiers else file.path, full_name)
            if key not in self._partial:
                suite = (*outer.suite, without_arity(declaration.name)) if outer else (without_arity(full_name),)
                self._partial[key] = created = CSharpType(full_name, suite, outer)
                self.types.append(created)
                self.by_name[full_name].append(created)
                if not outer:
                    self._by_simple_name[declaration.name].add(full_name)
            part = Part(file, declaration, self._partial[key])
            part.type.parts.append(part)
            part.type.modifiers.update(declaration.modifiers)
            file.parts.append(part)

    def add_global_usings(self, unit: str, file: CSharpFile) -> None:
        """A file that several projects compile gives them to each."""
        self._global_usings[unit] += [using for using in file.facts.namespaces[0].usings if using.is_global]

    def base_of(self, type_: CSharpType) -> tuple[Part, CSharpType | Outside] | None:
        """Its base class, and the part that names it."""
        if type_ not in self._bases and self._depth < _LONGEST_LINEAGE:
            self._bases[type_] = None
            self._depth += 1
            for part in type_.parts:
                if part.declaration.bases and part.declaration.kind in ("class", "record"):
                    found = self.resolve(part.declaration.bases[0], part, inside=type_.outer)
                    if not _is_interface(found):
                        self._bases[type_] = part, found
                        break
            self._depth -= 1
        return self._bases.get(type_)

    def lineage(self, type_: CSharpType) -> list[CSharpType]:
        """It and its base classes in the repository, nearest first."""
        return lineage_of(type_, self._own_base, _LONGEST_LINEAGE)

    def _own_base(self, type_: CSharpType) -> CSharpType | None:
        base = self.base_of(type_)
        return base[1] if base and isinstance(base[1], CSharpType) else None

    def interfaces_of(self, type_: CSharpType) -> list[CSharpType]:
        """The repository's interfaces that it implements, directly or not."""
        interfaces: list[CSharpType] = []
        waiting = self.lineage(type_)
        while waiting and len(interfaces) < _LONGEST_LINEAGE:
            for part in waiting.pop().parts:
                for found in (self.resolve(name, part, inside=part.type.outer) for name in part.declaration.bases):
                    if isinstance(found, CSharpType) and _is_interface(found) and found not in interfaces:
                        interfaces.append(found)
                        waiting.append(found)
        return interfaces

    def outside_base(self, type_: CSharpType) -> Outside | None:
        base = self.base_of(self.lineage(type_)[-1])
        return base[1] if base and isinstance(base[1], Outside) else None

    def resolve(self, name: str, part: Part, *, inside: CSharpType | None = None) -> CSharpType | Outside:
        """`inside` is the type whose nested types are in scope."""
        candidates = tuple(self._candidates(name, part, inside))
        for candidate in candidates:
            if found := self._named(candidate, part.file):
                return found
        owner, _, nested = name.rpartition(".")
        if owner and name.count(".") < 8 and isinstance(outer := self.resolve(owner, part, inside=inside), CSharpType):
            for each in self.lineage(outer):
                if found := self._named(f"{each.full_name}.{nested}", part.file):
                    return found
        return Outside(name, candidates)

    def only_type_named(self, name: str, file: CSharpFile) -> CSharpType | None:
        """For where a global using cannot be seen."""
        full_names = self._by_simple_name.get(name, set())
        return self._named(min(full_names), file) if len(full_names) == 1 else None

    def _candidates(self, name: str, part: Part, inside: CSharpType | None) -> Iterator[str]:
        if name.startswith("global::"):
            yield name.removeprefix("global::")
            return
        name = name.replace("::", ".")
        first, dot, rest = name.partition(".")
        for around in inside.with_outers() if inside else ():
            yield from (f"{each.full_name}.{name}" for each in self.lineage(around))
        for namespace, usings in self._scope(part.file, part.declaration.namespace):
            yield _joined(namespace, name)
            prefixes = _prefixes(namespace)
            for using in usings:
                if using.alias == first:
                    yield from (_joined(prefix, using.target) + dot + rest for prefix in prefixes)
                    return
            for using in usings:
                if not using.alias:
                    yield from (_joined(prefix, f"{using.target}.{name}") for prefix in prefixes)

    def _scope(self, file: CSharpFile, position: int) -> list[tuple[str, list[Using]]]:
        """The namespaces around a block, innermost first, each with the usings that are written there."""
        if (file, position) not in self._scopes:
            block = file.facts.namespaces[position]
            if block.parent is None:
                scope = [("", self._likeliest([*block.usings, *self._global_usings[file.unit]], file))]
            else:
                around = self._scope(file, block.parent)
                between = [(name, list[Using]()) for name in _prefixes(block.name)[1:] if len(name) > len(around[0][0])]
                scope = [(block.name, self._likeliest(block.usings, file)), *between, *around]
            self._scopes[file, position] = scope
        return self._scopes[file, position]

    def _likeliest(self, usings: list[Using], file: CSharpFile) -> list[Using]:
        """Under `#if`, those of an ordinary build come first, and an alias of another build does not hide them."""
        if not any(using.condition for using in usings):
            return list(dict.fromkeys(usings))[:_MOST_USINGS]
        defined = {symbol for project in self._builds.projects_in(file.unit) for symbol in project.constants}
        ordinary = [using for using in usings if holds(using.condition, defined)]
        has_rival = any(using.condition and not using.alias for using in ordinary)
        others = [using for using in usings if not (using.alias and has_rival)]
        return list(dict.fromkeys([*ordinary, *others]))[:_MOST_USINGS]

    def _named(self, full_name: str, file: CSharpFile) -> CSharpType | None:
        """Of several: the one in the file's project, then one in a project that it refers to, then the nearest."""
        types = self.by_name.get(full_name, ())
        if len(types) < 2:
            return types[0] if types else None
        units = (file.unit, *sorted(self._builds.reached_from(file.unit)), None)
        return next(filter(None, (self._nearest.to(file.path, (full_name, unit)) for unit in units)), None)


def _is_interface(found: CSharpType | Outside) -> bool:
    if isinstance(found, CSharpType):
        return found.is_interface
    name = found.name.rpartition(".")[2]
    return name[:1] == "I" and name[1:2].isupper()


def _joined(namespace: str, name: str) -> str:
    return f"{namespace}.{name}" if namespace else name


def _prefixes(namespace: str) -> list[str]:
    """`A.B` gives `A.B`, `A` and the global namespace."""
    names = namespace.split(".")[:_LONGEST_LINEAGE] if namespace else []
    return [".".join(names[:count]) for count in range(len(names), -1, -1)]
