"""The tree of groups and tests that a ScalaTest suite builds, followed through its traits and helper methods."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from detector.frameworks.jvm.scalatest_arguments import (
    bound_arguments,
    code_parameters,
    tags_from_caller,
    title_from_caller,
)
from detector.frameworks.jvm.scalatest_sentences import Heading, heading_of, subject_of
from detector.frameworks.jvm.scalatest_styles import LOOPS, Style
from detector.languages.jvm.scala_facts import CHOICE, LOOP, NEW, Operand, Phrase, Routine, Word
from detector.project.jvm.classes import JvmClass
from detector.project.jvm.linearization import linearization
from detector.project.jvm.scala_scope import ScalaFile
from detector.report import Location

# Helpers that call each other can multiply without end. No real suite comes near these.
_MOST_PHRASES = 50_000
_DEEPEST = 80
_PENDING = (Word("pending"),)


class Node(msgspec.Struct):
    heading: Heading
    # Where it is written, which is the call of a helper that passes its title on.
    phrase: Phrase
    location: Location
    is_inherited: bool
    is_repeated: bool
    # The routines, by identity, whose parameters its title can name.
    scope: tuple[int, ...]
    children: list["Node"] = []


class _Place(NamedTuple):
    owner: JvmClass
    is_repeated: bool = False
    depth: int = 0
    # The routines that led here, by identity.
    entered: tuple[int, ...] = ()
    local_routines: tuple[Routine, ...] = ()
    # The code that the caller handed over, by the parameter's name, each with the place where it is written.
    blocks: Mapping[str, tuple[Phrase, "_Place"]] = {}
    # What the caller wrote for each parameter, if anything.
    arguments: Mapping[str, str] = {}


class TreeBuilder:
    def __init__(self, suite: JvmClass, style: Style) -> None:
        self._suite = suite
        self._style = style
        self._owners = linearization(suite)
        self._phrases_left = _MOST_PHRASES
        # A FlatSpec's subject holds until the next one, across blocks, methods and traits.
        self._subject: Operand | None = None
        self._routines: dict[str, list[tuple[JvmClass, Routine]]] = {}

    def roots(self) -> list[Node]:
        starts = [(owner, routine) for owner in reversed(self._owners) for routine in _routines_of(owner, "")]
        return _merged([node for owner, routine in starts for node in self._nodes(routine.phrases, _Place(owner))])

    def has_own(self, stop: Word) -> bool:
        """Whether a call such as `cancel(order)` is that of the suite's own method, and not ScalaTest's."""
        is_as_scalatest = all(argument.is_string or argument.text == "false" for argument in stop.arguments)
        return not is_as_scalatest and bool(self._inherited(stop.name))

    def _nodes(self, phrases: tuple[Phrase, ...], place: _Place) -> list[Node]:
        self._phrases_left -= len(phrases)
        if not phrases or self._phrases_left < 0 or place.depth > _DEEPEST:
            return []
        local = [_as_routine(phrase) for phrase in phrases if phrase.is_definition]
        place = place._replace(depth=place.depth + 1, local_routines=(*local, *place.local_routines))
        nodes: list[Node] = []
        is_pending = False
        for phrase in (found for found in phrases if not found.is_definition):
            # Among the tests of a group, it ends the group there, and ScalaTest reports the group as pending.
            is_pending |= phrase.receiver is None and phrase.words == _PENDING
            found = self._nodes_of(phrase, place)
            for node in _everywhere(found) if is_pending else ():
                node.heading = node.heading._replace(is_ignored=True)
            nodes += found
        return nodes

    def _nodes_of(self, phrase: Phrase, place: _Place) -> list[Node]:
        name = phrase.words[0].name
        if name == CHOICE:
            return _either([self._nodes(branch.body, place) for branch in phrase.body if self._is_open(branch, place)])
        if self._style.has_subjects:
            self._subject = subject_of(phrase) or self._subject
        heading = heading_of(phrase, self._style, self._subject)
        if helper := self._helper_for(phrase, place):
            nodes = self._through_helper(phrase, *helper, place)
            if nodes or heading is None:
                return nodes or self._nodes(phrase.body, place)
        if heading:
            children = _merged(self._nodes(phrase.body, place)) if heading.is_group else []
            if heading.is_group and not self._style.has_subjects:
                self._subject = heading.title  # What a WordSpec's `it` stands for.
            return [Node(heading, phrase, *self._origin(phrase, place), place.is_repeated, place.entered, children)]
        if phrase.receiver is None and name in place.blocks:
            handed, home = place.blocks[name]
            return self._nodes(handed.body, home._replace(depth=place.depth, is_repeated=place.is_repeated))
        is_loop = name == LOOP or any(word.name in LOOPS for word in phrase.words)
        return self._nodes(phrase.body, place._replace(is_repeated=True) if is_loop else place)

    def _is_open(self, branch: Phrase, place: _Place) -> bool:
        """False behind a flag that this suite, or the helper's caller, sets the other way."""
        if not branch.words[0].arguments:
            return True
        flag, wanted = (operand.text for operand in branch.words[0].arguments)
        constants = (routine.constant for _, routine in self._inherited(flag))
        value = place.arguments[flag] if flag in place.arguments else next(constants, "")
        return value == wanted or value not in ("true", "false")

    def _origin(self, phrase: Phrase, place: _Place) -> tuple[Location, bool]:
        is_own = self._suite in place.owner.enclosing()
        return Location(place.owner.file.path, phrase.line), not is_own

    def _helper_for(self, phrase: Phrase, place: _Place) -> tuple[JvmClass, Routine] | None:
        if len(phrase.words) > 1:
            return None
        word = phrase.words[0]
        found = [each for each in self._candidates(phrase, place) if id(each[1].phrases) not in place.entered]
        fitting = (each for each in found if len(each[1].parameters) == len(word.arguments))
        roomy = (each for each in found if len(each[1].parameters) > len(word.arguments))
        return next(fitting, None) or next(roomy, None) or next(iter(found), None)

    def _candidates(self, phrase: Phrase, place: _Place) -> Iterator[tuple[JvmClass, Routine]]:
        name, receiver = phrase.words[0].name, phrase.receiver.text if phrase.receiver else "this"
        if receiver == NEW:
            created = (owner.nested[name] for owner in self._owners if name in owner.nested)
            yield from ((found, routine) for found in created for routine in _routines_of(found, ""))
        elif receiver == "this" and name not in place.blocks:
            yield from ((place.owner, routine) for routine in place.local_routines if routine.name == name)
            if place.owner not in self._owners:
                yield from ((place.owner, routine) for routine in _routines_of(place.owner, name))
            yield from self._inherited(name)
        elif receiver == "super" and place.owner in self._owners:
            above = self._owners[self._owners.index(place.owner) + 1 :]
            yield from (each for each in self._inherited(name) if each[0] in above)

    def _inherited(self, name: str) -> list[tuple[JvmClass, Routine]]:
        if name not in self._routines:
            self._routines[name] = [(owner, found) for owner in self._owners for found in _routines_of(owner, name)]
        return self._routines[name]

    def _through_helper(self, call: Phrase, owner: JvmClass, routine: Routine, place: _Place) -> list[Node]:
        arguments = bound_arguments(routine, call.words[0])
        blocks = dict.fromkeys(code_parameters(routine, arguments), (call, place)) if call.body else {}
        written = {name: arguments[name].text if name in arguments else "" for name in routine.parameters}
        is_local = any(routine is local for local in place.local_routines)
        inside = place._replace(
            owner=owner,
            entered=(*place.entered, id(routine.phrases)),
            local_routines=place.local_routines if is_local else (),
            blocks={**place.blocks, **blocks} if is_local else blocks,
            arguments={**place.arguments, **written} if is_local else written,
        )
        nodes = self._nodes(routine.phrases, inside)
        for node in _everywhere(nodes):
            if node.scope[: len(inside.entered)] == inside.entered:
                self._hand_titles_back(node, call, routine, place)
        return nodes

    def _hand_titles_back(self, node: Node, call: Phrase, routine: Routine, place: _Place) -> None:
        """In `def slowTest(name)(body) = test(name) { … }`, it is the caller who writes the test."""
        heading, arguments = node.heading, bound_arguments(routine, call.words[0])
        if heading.subject and not heading.subject.is_string and heading.subject.text in arguments:
            node.heading = heading = heading._replace(subject=arguments[heading.subject.text])
        if title := title_from_caller(heading, call, arguments):
            is_whole = not heading.title.is_string and heading.title.text in arguments
            tags = tuple(dict.fromkeys(heading.tags + tags_from_caller(routine, call)))
            node.heading = heading._replace(title=title, tags=tags, is_exact=heading.is_exact and is_whole)
            node.phrase = (
                replace(call, stop=node.phrase.stop, stops_early=node.phrase.stops_early) if node.phrase.stop else call
            )
            node.location, node.is_inherited = self._origin(call, place)
            node.scope = place.entered


def _routines_of(owner: JvmClass, name: str) -> list[Routine]:
    return owner.file.routines.get((owner, name), []) if isinstance(owner.file, ScalaFile) else []


def _as_routine(definition: Phrase) -> Routine:
    word = definition.words[0]
    return Routine(word.name, None, tuple(parameter.text for parameter in word.arguments), definition.body)


def _either(branches: list[list[Node]]) -> list[Node]:
    """`if (…) test(name) { … } else ignore(name) { … }` is one test, which may run."""
    running = [nodes for nodes in branches if not all(node.heading.is_ignored for node in nodes)]
    kept: dict[tuple[tuple[str, str, bool], int], Node] = {}
    for nodes in running or branches:
        counts: Counter[tuple[str, str, bool]] = Counter()
        for node in nodes:
            heading = node.heading
            title = heading.subject.text if heading.subject else "", heading.title.text, heading.is_group
            counts[title] += 1
            first = kept.setdefault((title, counts[title]), node)
            if first.heading.is_ignored and not heading.is_ignored:
                kept[title, counts[title]] = node
            elif first is not node:
                first.children = _either([children for children in (first.children, node.children) if children])
    return list(kept.values())


def _everywhere(nodes: list[Node]) -> list[Node]:
    found = list(nodes)
    for node in found:
        found += node.children
    return found


def _merged(nodes: list[Node]) -> list[Node]:
    """A test that a helper declares each time it is called is written once, like one in a loop."""
    first: dict[tuple[int, str, str], Node] = {}
    for node in nodes:
        heading = node.heading
        key = id(node.phrase.words), heading.title.text, heading.subject.text if heading.subject else ""
        if (kept := first.setdefault(key, node)) is not node:
            kept.is_repeated = True
            kept.children = _merged(kept.children + node.children)
            if kept.heading.is_ignored:
                kept.heading = heading
    return list(first.values())
