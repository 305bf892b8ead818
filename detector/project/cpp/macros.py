"""The repository's own macros, and which definition holds at a place."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from detector.languages.cpp.facts import Branch, Define
from detector.project.cpp.includes import IncludeGraph
from detector.project.project import ProjectFile
from detector.project.walks import reachable

WORD = re.compile(r"\w+")
_MOST_ALTERNATIVES = 20


class Place(NamedTuple):
    path: str
    line: int
    branch: Branch = ()


class Macros:
    def __init__(self, files: Iterable[ProjectFile], graph: IncludeGraph) -> None:
        self._graph = graph
        self.defines: dict[str, dict[str, list[Define]]] = {}
        self._from_headers: dict[tuple[str, str], Define | None] = {}
        for file in files:
            for define in file.facts.defines:
                self.defines.setdefault(define.name, {}).setdefault(file.path, []).append(define)

    def leading_to(self, names: Iterable[str]) -> set[str]:
        """These names, and the macros that use one of them through any number of others."""
        users = defaultdict(list)
        for name in self.defines:
            for word in self.words_in(name):
                users[word].append(name)
        return reachable(names, lambda name: users.get(name, ()))

    def words_in(self, name: str) -> set[str]:
        """Those of all the macro's definitions."""
        defines = (define for defines in self.defines[name].values() for define in defines)
        return {word for define in defines for word in WORD.findall(define.replacement or "")}

    def at(self, name: str, places: tuple[Place, ...]) -> Define | None:
        """`places` is the use, and then the `#include` that brought its file in, if that is to count.

        The includer's definition comes first, since the file's own is then a default under `#ifndef`.
        """
        by_path = self.defines.get(name)
        if by_path is None:
            return None
        for place in reversed(places):
            own = by_path.get(place.path, [])
            if count := bisect_left(own, place.line, key=lambda define: define.line):
                define = _likeliest(own[max(count - _MOST_ALTERNATIVES, 0) : count], place.branch)
                if define or place is places[0]:
                    return define
        return next(filter(None, (self._in_headers(name, place.path) for place in places)), None)

    def _in_headers(self, name: str, path: str) -> Define | None:
        if (name, path) not in self._from_headers:
            seen = (
                _likeliest(defines[-_MOST_ALTERNATIVES:], ())
                for header, defines in self.defines[name].items()
                if header != path and header in self._graph.includers and self._graph.reaches(path, header)
            )
            self._from_headers[name, path] = max(filter(None, seen), key=_preference, default=None)
        return self._from_headers[name, path]


def _likeliest(defines: list[Define], branch: Branch) -> Define | None:
    """Of a file's definitions up to a use. Where it depends on the build, the one under which a test runs."""
    possible = []
    for define in reversed(defines):
        if define.replacement is not None:
            possible.append(define)
        if branch[: len(define.branch)] == define.branch:
            break
    else:
        # As in `#ifdef _WIN32`, `#define Reads DISABLED_Reads`: elsewhere there is no such macro.
        if len(possible) == 1 and possible[0].parameters is None and _disables(possible[0]):
            return None
    return max(possible, key=_preference, default=None)


def _disables(define: Define) -> bool:
    return "DISABLED" in (define.replacement or "")


def _preference(define: Define) -> tuple[bool, bool, bool]:
    text = define.replacement or ""
    return "TEST" in text and not _disables(define), not _disables(define) and "SKIP" not in text, bool(text)
