"""Turns the macros that a file uses into those of the frameworks, through the repository's own wrappers."""

from collections import defaultdict
from collections.abc import Iterator

from detector.frameworks.cpp import FRAMEWORKS
from detector.frameworks.cpp.base import MacroUse
from detector.frameworks.cpp.reach import Reach
from detector.languages.cpp.directives import Preprocessed
from detector.languages.cpp.facts import Define, Invocation
from detector.languages.cpp.invocations import Scanner
from detector.languages.cpp.tokens import tokens_of
from detector.project.budget import TooLargeError
from detector.project.cpp.expansion import Expander, Lookup
from detector.project.cpp.macros import WORD, Macros, Place
from detector.project.project import ProjectFile
from detector.report import Location

OWNERS = {macro: framework for framework in FRAMEWORKS for macro in framework.macros}
_BODY_NAMES = {framework.body_name for framework in FRAMEWORKS if framework.body_name}
_MOST_ARGUMENTS = 4


class UseFinder:
    def __init__(self, macros: Macros, reach: dict[str, Reach], conventions: dict[str, str]) -> None:
        self._macros, self._reach = macros, reach
        self._expander = Expander()
        plain = {framework.id: framework.plain_macro for framework in FRAMEWORKS}
        self._conventional = {name: plain[owner] for name, owner in conventions.items() if owner in plain}
        self.wrappers = macros.leading_to([*OWNERS, *_BODY_NAMES]) - OWNERS.keys() - _BODY_NAMES
        self.unexplained: defaultdict[str, set[str]] = defaultdict(set)

    def uses_in(self, file: ProjectFile, included_at: Place | None = None) -> list[list[MacroUse]]:
        """For each of the file's invocations, what it comes to."""
        certain = {name for name, reach in self._reach.items() if reach.is_certain(file.path)}
        possible = certain or {name for name, reach in self._reach.items() if reach.is_likely(file)}
        found = []
        for written in file.facts.invocations:
            places = (Place(file.path, written.line, written.branch), *filter(None, [included_at]))
            try:
                uses = list(self._uses(written, places, certain, possible))
            except TooLargeError:
                self._note_unexplained(file.path, written)
                uses = []
            found.append(uses)
        return found

    def _uses(
        self, written: Invocation, places: tuple[Place, ...], certain: set[str], possible: set[str]
    ) -> Iterator[MacroUse]:
        path = places[0].path
        lookup = self._lookup(places, certain)
        invocations, context = [written], frozenset[str]()
        if written.name not in self._conventional and lookup(written.name):
            if not self._may_make_tests(written):
                return
            tokens = self._expander.expand(_tokens(written), lookup)
            invocations, context = Scanner(Preprocessed(" ".join(tokens))).invocations, frozenset(tokens)
            if context & _BODY_NAMES and not any(each.name in OWNERS for each in invocations):
                invocations, context = [written], frozenset()
        for invocation in invocations:
            name = self._macro_meant(invocation, certain, possible)
            if name is None or invocation.arguments is None:
                self._note_unexplained(path, invocation)
                continue
            arguments = [tokens_of(argument) for argument in invocation.arguments[:_MOST_ARGUMENTS]]
            yield MacroUse(
                name=name,
                arguments=arguments if context else [self._expander.expand(each, lookup) for each in arguments],
                body=invocation.body or (written.body if invocation is invocations[-1] else None),
                path=places[-1].path,
                at=Location(path, written.line),
                written_as=written.name,
                is_conditional=bool(written.branch),
                context=context,
            )

    def _lookup(self, places: tuple[Place, ...], certain: set[str]) -> Lookup:
        def lookup(name: str) -> Define | None:
            if name not in self._macros.defines:
                return None
            define = self._macros.at(name, places)
            # With the framework included, another definition of its macro is a stand-in for builds without it.
            if define and name in OWNERS and OWNERS[name].id in certain:
                return define if OWNERS.keys() & set(WORD.findall(define.replacement or "")) else None
            return define

        return lookup

    def _may_make_tests(self, written: Invocation) -> bool:
        """A wrapper may also be handed to a macro that calls it for each item of a list."""
        return any(word in self.wrappers or word in OWNERS for word in _words(written))

    def _macro_meant(self, invocation: Invocation, certain: set[str], possible: set[str]) -> str | None:
        name = invocation.name
        if name in self._conventional:
            return self._conventional[name]
        if name in OWNERS:
            return name if OWNERS[name].id in possible else None
        if invocation.body:
            return next(filter(None, (each.imitated_by(name) for each in FRAMEWORKS if each.id in certain)), None)
        return None

    def _note_unexplained(self, path: str, invocation: Invocation) -> None:
        if invocation.body is None:
            words = _words(invocation)
            self.unexplained[path].update(words, *map(self._macros.words_in, words & self.wrappers))


def _words(invocation: Invocation) -> set[str]:
    return {invocation.name, *WORD.findall(" ".join(invocation.arguments or ()))}


def _tokens(invocation: Invocation) -> list[str]:
    if invocation.arguments is None:
        return [invocation.name]
    return [invocation.name, "(", *tokens_of(",".join(invocation.arguments)), ")"]
