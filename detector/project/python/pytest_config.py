"""A pytest configuration, and which files a plain `pytest` beside it collects."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import Literal

from detector.languages.python.facts import Options, Settings
from detector.project.folders import folders_above, is_within, located, matched_lengths
from detector.project.paths import name_of, parent_of
from detector.project.python.imports import join

# In pytest's order of precedence: the file, its section, and whether it counts without that section.
_PLACES = (
    ("pytest.toml", "pytest", True),
    (".pytest.toml", "pytest", True),
    ("pytest.ini", "pytest", True),
    (".pytest.ini", "pytest", True),
    ("pyproject.toml", "tool.pytest", False),
    ("tox.ini", "pytest", False),
    ("setup.cfg", "tool:pytest", False),
)
_DEFAULTS: Options = {
    "python_files": ("test_*.py", "*_test.py"),
    "python_classes": ("Test",),
    "python_functions": ("test",),
    "norecursedirs": ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}"),
}
# Options whose next word is their value, though it may look like a path.
_TAKES_VALUE = frozenset(
    {"--cov", "--ignore", "--ignore-glob", "--deselect", "--rootdir", "--basetemp", "--confcutdir"}
    | {"-p", "-k", "-m", "-c"}
)
# No option, one that has its value already, or one of pytest's usual switches.
_TAKES_NO_VALUE = re.compile(
    r"(?!-).*|.*=.*|-[vqxsl]*(?:[vqxsl]|r\w+)|--(?:pyargs|doctest-modules|strict(?:-markers|-config)?|verbose|quiet)"
)


@dataclass(frozen=True)
class Miss:
    """Why a run passes over a file."""

    kind: Literal["name", "testpaths", "ignored", "discovery"]
    # The file that holds the setting. Empty for the runner's default.
    origin: str
    setting: str
    values: tuple[str, ...]
    # A command must name this path, or one inside it, to get past the setting.
    barrier: str = ""


class PytestConfig:
    def __init__(self, folder: str, path: str, options: Options, stems: set[str], *, is_broken: bool = False) -> None:
        self.folder = folder
        self.path = path
        self.is_broken = is_broken
        self._addopts = options.get("addopts", ())
        overrides = (given.partition("=") for given in self._values_of("-o", "--override-ini"))
        self._options = _DEFAULTS | options | {name: tuple(value.split()) for name, _, value in overrides}
        self.collects_imported = {"false", "False", "0"}.isdisjoint(self.option("collect_imported_tests"))
        self.usefixtures = self._options.get("usefixtures", ())
        self._ignored = [(given, self._located(given)) for given in self._values_of("--ignore")]
        self._ignored_globs = [(given, self._located(given)) for given in self._values_of("--ignore-glob")]
        self._functions = _Prefixes(self._options["python_functions"])
        self._classes = _Prefixes(self._options["python_classes"])
        paths = [pair for pair in positional(self._addopts) if self._located(pair[1]).removesuffix(".py") in stems]
        # After another option, as in `--dist load`, a folder's name may be just that option's value.
        certain = tuple(word for before, word in paths if _TAKES_NO_VALUE.fullmatch(before))
        self._start_setting = "addopts" if certain else "testpaths"
        self._given_starts = certain or self._options.get("testpaths", ())
        self.starts = self._existing(self._given_starts, stems)
        if self.starts:
            self.starts = sorted({*self.starts, *self._existing((word for _, word in paths), stems)})

    def option(self, name: str) -> tuple[str, ...]:
        return self._options.get(name, ())

    def is_test_function(self, name: str) -> bool:
        return self._functions.match(name)

    def is_test_class(self, name: str) -> bool:
        return self._classes.match(name)

    def is_test_file(self, path: str) -> bool:
        return any(_matches(pattern, path) for pattern in self._options["python_files"])

    def miss(self, path: str, *, started_in: str | None = None) -> Miss | None:
        """`testpaths` holds only for a run that starts beside the configuration."""
        if self.is_broken:
            return None
        starts = [start for start in self.starts if is_within(path, start)]
        start = max(starts, key=len) if starts else self.folder if started_in is None else started_in
        if start == path:
            return None
        for place in (path, *folders_above(path)):
            if len(place) > len(start) and (miss := self._ignoring(place, is_folder=place != path)):
                return miss
        if not self.is_test_file(path):
            return Miss("name", self.path, "python_files", self._options["python_files"], path)
        if self.starts and not starts and started_in is None:
            return Miss("testpaths", self.path, self._start_setting, self._given_starts)
        return None

    def _ignoring(self, place: str, *, is_folder: bool) -> Miss | None:
        for given, ignored in self._ignored:
            if place == ignored:
                return Miss("ignored", self.path, "--ignore", (given,), place)
        for given, pattern in self._ignored_globs:
            if fnmatchcase(place, pattern):
                return Miss("ignored", self.path, "--ignore-glob", (given,), place)
        for pattern in self._options["norecursedirs"] if is_folder else ():
            if _matches(pattern, place):
                return Miss("ignored", self.path, "norecursedirs", (pattern,), place)
        return None

    def _existing(self, given: Iterable[str], stems: set[str]) -> list[str]:
        """With none that exists, pytest searches the whole folder."""
        starts = []
        for word in given:
            start = self._located(word)
            if "--pyargs" in self._addopts and start.removesuffix(".py") not in stems:
                starts += [stem for stem in stems if f"/{stem}".endswith("/" + word.replace(".", "/"))]
            elif any(sign in start for sign in "*?["):
                starts += [place for stem in stems for place in (stem, f"{stem}.py") if _globs(start, place)]
            elif start.removesuffix(".py") in stems:
                starts.append(start)
        return sorted(starts)

    def _located(self, relative: str) -> str:
        return located(self.folder, relative)

    def _values_of(self, *flags: str) -> Iterator[str]:
        for before, word in pairwise(("", *self._addopts)):
            flag, _, value = word.partition("=")
            if before in flags:
                yield word
            elif flag in flags and value:
                yield value


class _Prefixes:
    """Each pattern is a prefix, or a glob."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        self._prefixes = patterns
        self._globs = [pattern for pattern in patterns if any(sign in pattern for sign in "*?[")]

    def match(self, name: str) -> bool:
        return name.startswith(self._prefixes) or any(fnmatchcase(name, glob) for glob in self._globs)


def positional(words: Sequence[str]) -> list[tuple[str, str]]:
    """The words of a command that may be paths, each after the word before it."""
    pairs = pairwise(("", *words))
    return [(before, word) for before, word in pairs if before not in _TAKES_VALUE and not word.startswith("-")]


def configs_by_folder(settings: Mapping[str, Settings], stems: set[str]) -> dict[str, PytestConfig]:
    configs = {}
    for folder in {parent_of(path) for path in settings}:
        for name, section, always_counts in _PLACES:
            found = settings.get(path := join(folder, name))
            if found and (always_counts or found.is_broken or section in found.sections):
                options = found.sections.get(section, {})
                configs[folder] = PytestConfig(folder, path, options, stems, is_broken=found.is_broken)
                break
    return configs


def _globs(pattern: str, path: str) -> bool:
    names = path.split("/")
    return len(names) in matched_lengths(pattern.split("/"), names)


def _matches(pattern: str, path: str) -> bool:
    return fnmatchcase(f"/{path}", f"*/{pattern}") if "/" in pattern else fnmatchcase(name_of(path), pattern)
