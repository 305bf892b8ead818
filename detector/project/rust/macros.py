"""Replaces each call of a macro that may make tests or modules by what it makes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from posixpath import commonpath

import msgspec

from detector.languages.rust.facts import Alias, Attribute, Function, Item, MacroCall, MacroRules, Module
from detector.languages.rust.items import keep_call, read_body
from detector.languages.rust.tokens import GROUP, Text, Token
from detector.project.budget import Budget, TooLargeError
from detector.project.project import ProjectFile
from detector.project.rust.macro_rules import Macro
from detector.project.walks import reachable

# rustc's own limit.
_DEEPEST_CALLS = 128
_STEPS_PER_FILE = 3_000_000
_STEPS_PER_SCAN = 30_000_000
_OF_INTEREST = re.compile(r"#\s*+\[[^\]]{0,80}test|\bmod\s|\b(?:include|quickcheck)\s*+!")
_CALLED = re.compile(r"\b(\w++)\s*+!\s*+[(\[{]")


@dataclass
class Definition:
    path: str
    written: MacroRules

    @cached_property
    def macro(self) -> Macro:
        return Macro(Text(self.written.rules, self.written.line, self.path))


class Macros:
    """A call stays in the items unless it was expanded. What stands inside an unknown macro is taken as written."""

    def __init__(self, files: list[ProjectFile], package_of: Callable[[str], str]) -> None:
        self._package_of = package_of
        self._budget = Budget(_STEPS_PER_SCAN)
        self._by_name: defaultdict[str, list[Definition]] = defaultdict(list)
        self._found: dict[tuple[str, str], list[Definition]] = {}
        for file in files:
            for rules in _definitions(file.facts.items):
                self._by_name[rules.name].append(Definition(file.path, rules))
        self._makers = self._names_of_makers()
        # The files in which a macro ran past the limits.
        self.unfinished: set[str] = set()

    def expanded(self, path: str, items: Iterable[Item]) -> list[Item]:
        with self._budget.share(_STEPS_PER_FILE) as budget:
            return self._expanded(path, items, budget)

    def _names_of_makers(self) -> set[str]:
        callers = defaultdict(set)
        makers = []
        for name, definitions in self._by_name.items():
            for definition in definitions:
                for called in _CALLED.findall(definition.written.rules):
                    callers[called].add(name)
                if _OF_INTEREST.search(definition.written.rules):
                    makers.append(name)
        return reachable(makers, lambda name: callers.get(name, ()))

    def _expanded(self, path: str, items: Iterable[Item], budget: Budget) -> list[Item]:
        found: list[Item] = []
        for item in items:
            if isinstance(item, Module) and item.items:
                found.append(Module(item.name, item.attributes, tuple(self._expanded(path, item.items, budget))))
            elif isinstance(item, MacroCall) and self._is_of_interest(item.name, item.arguments):
                arguments = Token(GROUP, "(", Text(item.arguments, item.line), 0, len(item.arguments))
                try:
                    found += self._call(path, item.line, budget, 0, item.name, item.attributes, arguments)
                except (TooLargeError, RecursionError):
                    self.unfinished.add(path)
            else:
                found.append(item)
        return found

    def _is_of_interest(self, name: str, arguments: str) -> bool:
        return (
            name.rpartition("::")[2] in self._makers
            or _OF_INTEREST.search(f"{name}! {arguments}") is not None
            or not self._makers.isdisjoint(_CALLED.findall(arguments))
        )

    def _call(
        self,
        path: str,
        line: int,
        budget: Budget,
        depth: int,
        name: str,
        attributes: tuple[Attribute, ...],
        group: Token,
    ) -> list[Item]:
        if depth > _DEEPEST_CALLS:
            raise TooLargeError
        on_call = partial(self._call, path, line, budget, depth + 1)
        arguments = group.contents()
        budget.spend(len(arguments))
        for definition in self._candidates(name.rpartition("::")[2], path, line):
            if (made := definition.macro.expand(arguments, budget)) is not None:
                items = read_body(made, on_call).items
                for rules in _definitions(items):
                    self._by_name[rules.name].append(Definition(path, msgspec.structs.replace(rules, line=line)))
                return [_with_attributes(item, attributes) for item in items]
        # Each function learns of the macro around it as of an attribute, since some macros make tests of them.
        around = (*attributes, Attribute(f"{name}!"))
        inside = read_body(arguments, on_call, keeps_all=True).items
        return keep_call(name, attributes, group) + [_with_attributes(item, around) for item in inside]

    def _candidates(self, name: str, path: str, line: int) -> list[Definition]:
        """The likeliest first: the last above the call, then the package's own, then those that others export."""
        if (name, path) not in self._found:
            package = self._package_of(path)
            visible = [
                each
                for each in self._by_name.get(name, ())
                if each.path != path and (each.written.is_exported or self._package_of(each.path) == package)
            ]
            self._found[name, path] = sorted(visible, key=partial(_distance, path))
        own = [each for each in self._by_name.get(name, ()) if each.path == path]
        above = [each for each in own if each.written.line <= line]
        return [*reversed(above), *self._found[name, path], *own[len(above) :]]


def _distance(path: str, definition: Definition) -> tuple[int, int]:
    """A sibling's private macro is out of scope, so the file that can declare both comes before it."""
    shared = commonpath([path, definition.path])
    is_shared = definition.written.is_exported or definition.path.endswith(("/mod.rs", "macros.rs", "/lib.rs"))
    return -len(shared), not is_shared


def _definitions(items: Iterable[Item]) -> Iterator[MacroRules]:
    for item in items:
        if isinstance(item, MacroRules):
            yield item
        elif isinstance(item, Module):
            yield from _definitions(item.items or ())
        elif isinstance(item, MacroCall) and "macro_rules" in item.arguments:
            yield from _definitions(read_body(Text(item.arguments, item.line).tokens(), lambda *_: ()).items)


def _with_attributes(item: Item, attributes: tuple[Attribute, ...]) -> Item:
    # rustc drops other attributes on a macro's call, with a warning.
    kept = tuple(each for each in attributes if each.name == "cfg" or each.name.endswith("!"))
    if not kept or isinstance(item, MacroRules | Alias):
        return item
    changed: Function | Module | MacroCall = msgspec.structs.replace(item, attributes=kept + item.attributes)
    return changed
