"""Walks over what refers to what: base classes, includes, macros, projects. Broken code has cycles, so each ends."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], neighbours_of: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The starts, and all that any number of steps lead to."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        for neighbour in neighbours_of(waiting.pop()):
            if neighbour not in found:
                found.add(neighbour)
                waiting.append(neighbour)
    return found


def lineage_of(start: Node, parent_of: Callable[[Node], Node | None], longest: int) -> list[Node]:
    """The start and its ancestors, nearest first."""
    line = [start]
    while len(line) < longest and (parent := parent_of(line[-1])) is not None and parent not in line:
        line.append(parent)
    return line
