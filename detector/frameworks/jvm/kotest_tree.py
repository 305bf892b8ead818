"""The tree of containers and tests that a Kotest spec builds, followed through factories and helper functions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from detector.frameworks.alternatives import Branches, exclude_each_other
from detector.frameworks.jvm.kotest_styles import BY_FACTORY, DATA_DRIVEN, LOOPS, Style, Word
from detector.languages.jvm.facts import LOCAL_FUNCTION, Call, Script, simple_name
from detector.project.jvm.classes import JvmClass
from detector.project.jvm.scope import JvmFile
from detector.report import Location

# Helpers that call each other can multiply without end. No real spec comes near these.
_MOST_CALLS = 50_000
_DEEPEST = 60


class Node(msgspec.Struct):
    title: str
    call: Call
    word: Word
    location: Location
    is_inherited: bool
    is_repeated: bool
    branches: Branches
    children: list["Node"] = []


class _Place(NamedTuple):
    style: Style
    file: JvmFile
    is_inherited: bool
    is_repeated: bool = False
    branches: Branches = ()
    depth: int = 0
    # The scripts that led here, by identity.
    entered: tuple[int, ...] = ()
    local_functions: tuple[Script, ...] = ()


class TreeBuilder:
    def __init__(self, spec: JvmClass) -> None:
        self._spec = spec
        self._calls_left = _MOST_CALLS

    def roots(self, style: Style) -> list[Node]:
        nodes = [
            node
            for owner in reversed(self._spec.lineage)
            for script in owner.file.scripts_by_owner.get(owner, ())
            if not script.name
            for node in self._nodes(script.calls, _Place(style, owner.file, owner is not self._spec))
        ]
        return _merged(nodes)

    def _nodes(self, calls: tuple[Call, ...], place: _Place) -> list[Node]:
        self._calls_left -= len(calls)
        if not calls or self._calls_left < 0 or place.depth > _DEEPEST:
            return []
        local = [
            Script(call.title, None, call.calls, call.options["parameter"])
            for call in calls
            if call.name == LOCAL_FUNCTION
        ]
        place = place._replace(depth=place.depth + 1, local_functions=(*local, *place.local_functions))
        return [node for call in calls if call.name != LOCAL_FUNCTION for node in self._nodes_of(call, place)]

    def _nodes_of(self, call: Call, place: _Place) -> Iterable[Node]:
        if call.branches:
            inner = (((place.file.path, offset), number) for offset, number in call.branches)
            place = place._replace(branches=(*place.branches, *inner))
        word = place.style.get(call.name)
        # Without a lambda, the body is handed over as the second argument.
        has_body = call.has_lambda or not call.options.keys().isdisjoint(("1", "test"))
        if word and has_body and (call.title or call.is_literal) and not call.has_receiver:
            return [self._node(call.title, call, word, place)]
        if call.name in DATA_DRIVEN:
            title = call.options.get("nameFn") or call.options.get("0") or call.name
            return [self._node(title, call, Word(is_container=True), place._replace(is_repeated=True))]
        if call.name == "include" and call.title:
            return self._included(call, place)
        if call.name in BY_FACTORY:
            return self._nodes(call.calls, place._replace(style=BY_FACTORY[call.name]))
        if call.name in LOOPS:
            return self._nodes(call.calls, place._replace(is_repeated=True))
        return self._through_helper(call, place) or self._nodes(call.calls, place)

    def _node(self, title: str, call: Call, word: Word, place: _Place) -> Node:
        children = _merged(self._nodes(call.calls, place)) if word.is_container else []
        location = Location(place.file.path, call.line)
        return Node(title, call, word, location, place.is_inherited, place.is_repeated, place.branches, children)

    def _included(self, call: Call, place: _Place) -> list[Node]:
        factory = call.options.get("1") or call.options.get("factory")
        written = (factory or call.title).partition("(")[0].partition("<")[0].strip()
        found = self._script_named(simple_name(written), place, written.rpartition(".")[0])
        nodes = self._nodes(call.calls, place)
        if found and not nodes:
            nodes = self._entered(*found, place._replace(is_inherited=True))
        for node in nodes:
            # Each `include` is a use of its own, as each subclass is.
            node.call = msgspec.structs.replace(node.call)
            node.title = f"{call.title} {node.title}" if factory else node.title
        return nodes

    def _through_helper(self, call: Call, place: _Place) -> list[Node]:
        found = None if call.has_receiver else self._script_named(call.name, place)
        if found is None:
            return []
        nodes = self._entered(*found, place)
        for node in nodes:
            # A wrapper such as `fun FunSpec.slowTest(name, body) = test(name) { … }`: its caller wrote the test.
            if call.title and not node.call.is_literal and node.title == found[1].first_parameter:
                node.title, node.location = call.title, Location(place.file.path, call.line)
                node.is_inherited = place.is_inherited
                node.call = msgspec.structs.replace(call, options=node.call.options)
                if node.word.is_container:
                    node.children += self._nodes(call.calls, place)
        return nodes

    def _entered(self, file: JvmFile, script: Script, place: _Place) -> list[Node]:
        if id(script.calls) in place.entered:
            return []
        is_here = file is place.file
        inside = place._replace(
            file=file,
            is_inherited=place.is_inherited or not is_here,
            entered=(*place.entered, id(script.calls)),
            local_functions=place.local_functions if is_here else (),
        )
        return self._nodes(script.calls, inside)

    def _script_named(self, name: str, place: _Place, holder: str = "") -> tuple[JvmFile, Script] | None:
        return next(self._visible_scripts(name, place, holder), None) if name else None

    def _visible_scripts(self, name: str, place: _Place, holder: str) -> Iterator[tuple[JvmFile, Script]]:
        file = place.file
        named_holder = file.resolve(holder, None) if holder else None
        if isinstance(named_holder, JvmClass):
            owners = [named_holder, *named_holder.nested.values()]
        else:
            yield from ((file, script) for script in place.local_functions if script.name == name)
            owners = [*self._spec.lineage, *self._spec.nested.values()]
        for owner in owners:
            scripts = owner.file.scripts_by_owner.get(owner, ())
            yield from ((owner.file, script) for script in scripts if script.name == name)
        yield from file.visible_scripts(name)


def _merged(nodes: list[Node]) -> list[Node]:
    """A test that a helper declares each time it is called is written once, like one in a loop."""
    first: dict[int, Node] = {}
    for node in nodes:
        if (kept := first.setdefault(id(node.call), node)) is not node:
            kept.is_repeated |= node.is_repeated or not exclude_each_other(kept.branches, node.branches)
    return list(first.values())
