"""Whether a suite that is gone and one that is new are the same."""

from collections.abc import Container, Hashable
from itertools import groupby, takewhile
from operator import eq
from typing import Self

import msgspec

from detector.compare.entries import Entry, grouped
from detector.compare.names import Words, is_qualified, words_of_suite

# Where no body agrees, it takes so many names to link two suites.
FEWEST_NAMES_WITHOUT_BODIES = 3

Names = tuple[str, ...]
Score = tuple[int, ...]


class Member(msgspec.Struct, array_like=True, gc=False):
    """A suite's tests of one name."""

    bodies: frozenset[str]
    is_inherited: bool
    has_telling_name: bool


Shared = list[tuple[Member, Member]]


class Suite(msgspec.Struct, array_like=True, gc=False):
    """What tells a class or group from others."""

    # The numbers of its entries.
    start: int
    stop: int
    is_new: bool
    path: str
    names: Names
    # Its name without package and test affixes. Where no package qualifies a name, the file's is part of it.
    label: tuple[Words, ...]
    # By their nested suites and words. These are packed, since they are only compared.
    members: dict[bytes, Member]
    bodies: set[str]
    rare_bodies: set[str]

    @classmethod
    def of(cls, names: Names, entries: list[Entry]) -> Self:
        first = entries[0]
        labelled = names if _full_name(names) else (_stem(first.row.path).replace(".", " "), *names)
        by_name = grouped(entries, lambda entry: msgspec.msgpack.encode((entry.row.suite[len(names) :], entry.words)))
        return cls(
            start=first.number,
            stop=first.number + len(entries),
            is_new=first.is_new,
            path=first.row.path,
            names=names,
            # `TestCart` in test_cart.py says no more than the file does.
            label=tuple(words for words, _ in groupby(map(words_of_suite, labelled))),
            members={
                key: Member(frozenset(each.body for each in same), same[0].row.inherited, same[0].has_telling_name)
                for key, same in by_name.items()
            },
            bodies={entry.body for entry in entries} - {""},
            rare_bodies={entry.body for entry in entries if entry.has_rare_body},
        )

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def written(self) -> int:
        return sum(not member.is_inherited for member in self.members.values())

    def clues(self) -> set[Hashable]:
        top, _, below = self.path.partition("/")
        clues: set[Hashable] = {self.label, (_full_name(self.names), _stem(self.path))}
        return clues.union(((self.label, place) for place in (top, self.folder, below)), self.members, self.bodies)


def suites_of(entries: list[Entry], depth: int | None) -> dict[Names, list[Entry]]:
    """Of one file. With a `depth` of 1, the tests of nested suites belong to the outermost."""
    return grouped(entries, lambda entry: entry.row.suite[:depth])


def _full_name(names: Names) -> Names | None:
    return names if names and is_qualified(names[0]) else None


def _stem(path: str) -> str:
    file_name = path.rpartition("/")[2]
    return file_name.rpartition(".")[0] or file_name


def score_of(before: Suite, after: Suite, folder_moves: Container[tuple[str, str]]) -> Score | None:
    """None unless the two are one suite, on the evidence. Higher is surer."""
    shared = [(before.members[key], after.members[key]) for key in before.members.keys() & after.members.keys()]
    unchanged = _unchanged(shared)
    bodies = before.bodies & after.bodies
    rare_bodies = len(before.rare_bodies & after.rare_bodies)
    has_same_name = before.names == after.names and _full_name(before.names) is not None
    has_same_label = before.label == after.label
    folders = (before.folder, after.folder)

    if has_same_name or (has_same_label and (before.folder == after.folder or folders in folder_moves)):
        is_same = bool(shared or bodies)
    elif has_same_label:
        has_telling_name = any(old.has_telling_name for old, _ in shared)
        mostly_shared = 2 * len(shared) >= min(len(before.members), len(after.members))
        is_same = bool(rare_bodies) or (mostly_shared and (bool(unchanged) or len(shared) > 1 or has_telling_name))
    else:
        is_same = _is_renamed(before, after, shared, rare_bodies)
    if not is_same:
        return None
    return int(has_same_label), unchanged + len(bodies), len(shared), int(has_same_name), _closeness(*folders)


def _is_renamed(before: Suite, after: Suite, shared: Shared, rare_bodies: int) -> bool:
    size = max(len(before.members), len(after.members))
    if rare_bodies > 1 and 2 * rare_bodies > size:
        return True
    # It needs no body: all of them change when the class under test is renamed too.
    if len(shared) >= FEWEST_NAMES_WITHOUT_BODIES and 2 * len(shared) > size and _is_reworded(before, after):
        return True
    # Sibling subclasses share all that they inherit, so only what each writes itself speaks for a rename.
    written = [(old, new) for old, new in shared if not (old.is_inherited or new.is_inherited)]
    if 2 * len(written) <= max(before.written, after.written):
        return False
    if rare_bodies or _unchanged(written) > 1:
        return True
    return sum(old.has_telling_name for old, _ in written) >= FEWEST_NAMES_WITHOUT_BODIES


def _is_reworded(before: Suite, after: Suite) -> bool:
    """In one folder, and one's name only adds words to the other's."""
    one, other = ({word for name in suite.label for word in name} for suite in (before, after))
    return before.folder == after.folder and (one <= other or other <= one)


def _unchanged(shared: Shared) -> int:
    return sum(not old.bodies.isdisjoint(new.bodies) for old, new in shared)


def _closeness(old_folder: str, new_folder: str) -> int:
    """How many folders two paths have in common, from either end. It tells one module's class from another's."""
    one, other = old_folder.split("/"), new_folder.split("/")
    return sum(takewhile(bool, map(eq, one, other))) + sum(takewhile(bool, map(eq, one[::-1], other[::-1])))
