"""How paths from the repository's root stand to each other. The root is the empty path."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from detector.project.paths import parent_of
from detector.report import ROOT_MODULE


def located(folder: str, *paths: str) -> str:
    """Where relative paths lead from a folder. One that leaves the repository names no file of it."""
    path = posixpath.normpath("/".join(filter(None, (folder, *paths))))
    return "" if path == "." else path


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, and the root last."""
    while path:
        path = parent_of(path)
        yield path


def is_inside(path: str, folder: str) -> bool:
    """The root may also be given by its name as a module."""
    return folder in ("", ROOT_MODULE) or path.startswith(f"{folder}/")


def is_within(path: str, folder: str) -> bool:
    return path == folder or is_inside(path, folder)


def matched_lengths(pattern: list[str], names: list[str]) -> set[int]:
    """How many of a path's first names a glob may stand for. `*` stays within a name, and `**` is any number."""
    lengths = {0}
    for wanted in pattern:
        if wanted == "**":
            lengths = set(range(min(lengths), len(names) + 1))
        else:
            lengths = {
                at + 1 for at in lengths if at < len(names) and (names[at] == wanted or fnmatchcase(names[at], wanted))
            }
        if not lengths:
            break
    return lengths
