"""Which files one run of a test runner takes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from detector.languages.javascript.facts import Pattern
from detector.project.folders import is_inside
from detector.project.javascript.globs import glob, is_glob, regex
from detector.project.javascript.resolver import joined
from detector.project.javascript.values import UNKNOWN, Either, Value, options_of

Matcher = re.Pattern[str] | None

_OUTPUT_FOLDER = re.compile(r"(?:^|/)[._]?(?:dist|build|built|out|output|compiled|tmp|temp|target)(?:[-_]\w+)?(?:/|$)")


@dataclass(kw_only=True)
class Selection:
    # It takes nothing outside these folders. The root is ``.
    roots: list[str]
    # None among them is a pattern that is not known.
    include: list[Matcher] = field(default_factory=lambda: [None])
    exclude: list[Matcher] = field(default_factory=list)
    # Files that it loads before the tests.
    setup: list[str] = field(default_factory=list)
    # Whether `describe` and `it` need no import.
    has_globals: bool = True

    def takes(self, path: str) -> bool | None:
        """None is "cannot tell"."""
        if not any(is_inside(path, root) for root in self.roots) or self.excludes(path):
            return False
        rooted = f"/{path}"
        if any(matcher and matcher.search(rooted) for matcher in self.include):
            return True
        return None if None in self.include else False

    def excludes(self, path: str) -> bool:
        return any(matcher and matcher.search(f"/{path}") for matcher in self.exclude)


def items_of(setting: Value, default: Iterable[Value] = ()) -> list[Value]:
    """Whatever a setting may hold, be it one value or a list, under any condition."""
    lists = (list(default) if one is None else one if type(one) is list else [one] for one in options_of(setting))
    return [item for found in lists for entry in found for item in options_of(entry) if item not in (None, False)]


def certain_items(setting: Value) -> list[Value]:
    """What a setting holds under every condition."""
    items = setting if type(setting) is list else [setting]
    return [item for item in items if item is not None and item is not UNKNOWN and type(item) is not Either]


def texts_of(setting: Value) -> list[str]:
    return [item for item in items_of(setting) if type(item) is str]


def glob_in(folder: str, pattern: Value) -> Matcher:
    """Patterns for a build's output are not known, since sources with other names may become those files."""
    if type(pattern) is not str or "$" in pattern:
        return None
    while pattern.startswith(("./", "../", "/")):
        step, _, pattern = pattern.partition("/")
        folder = joined(folder, step or "/")
    return None if _OUTPUT_FOLDER.search(pattern) else glob(pattern, folder)


def regex_of(pattern: Value) -> Matcher:
    return regex(pattern.source) if type(pattern) is Pattern else regex(pattern) if type(pattern) is str else None


def split_globs(patterns: list[Value], matcher: Callable[[Value], Matcher]) -> tuple[list[Matcher], list[Matcher]]:
    """Those that add files, and those with `!`, which take files out unless a later one may add them again."""
    include: list[Matcher] = []
    exclude: list[Matcher] = []
    for pattern in patterns:
        if type(pattern) is str and pattern.startswith("!") and not pattern.startswith("!("):
            exclude.append(matcher(pattern[1:]))
        else:
            include.append(matcher(pattern))
            exclude.clear()
    return include or ([None] if patterns else []), exclude


def place_matchers(folder: str, place: Value, inside: str) -> list[Matcher]:
    """For an argument that is a glob, a file with or without its suffix, or a folder whose files match `inside`."""
    if type(place) is not str or is_glob(place):
        return [glob_in(folder, place)]
    place = place.rstrip("/")
    return [glob_in(folder, pattern) for pattern in (place, f"{place}.*", f"{place}/{inside}")]
