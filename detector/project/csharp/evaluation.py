"""Follows a project's imports and properties as far as they are literal. The rest is UNKNOWN."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from detector.languages.csharp.msbuild import BuildFile, Statement

UNKNOWN = "\0"

_PROPERTY = re.compile(r"\$\(([\w-]++)\)")
_TEXT_TEST = re.compile(r"\$\(([\w-]++)\.(StartsWith|EndsWith|Contains)\(['`\"]?([\w.-]*+)['`\"]?\)\)")
_COMPUTED = re.compile(r"[$@%]\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)?")
_COMPARISON = re.compile(r"\s*+'?([^'=!<>()\s]*+)'?\s*+([=!])=\s*+'?([^'=!<>()\s]*+)'?\s*+")
_OR = re.compile(r"\sor\s", re.IGNORECASE)
_AND = re.compile(r"\sand\s", re.IGNORECASE)
_BUILD_FILE_NAME = re.compile(r"(?<![\w.])[\w.]{1,200}\.(?:props|targets)", re.IGNORECASE)
_LONGEST_VALUE = 4000
_MOST_IMPORTS = 100


class Item(NamedTuple):
    kind: str
    name: str
    metadata: dict[str, str]
    # False under a condition that may or may not hold.
    is_certain: bool


class Evaluation:
    """Paths start with `/`, the root of the repository. `files` is by lower-case path, as Windows would find them."""

    def __init__(self, path: str, files: dict[str, BuildFile]) -> None:
        self.folder, name = posixpath.split(path)
        self.sdks: list[str] = []
        self.unread_imports: list[str] = []
        # Every value that a property may have ended with.
        self.candidates: dict[str, list[str]] = {}
        self._files = files
        self._seen: set[str] = set()
        self._items: list[tuple[Statement, str, bool]] = []
        self._properties = {
            "msbuildprojectdirectory": self.folder or "/",
            "msbuildprojectname": name.rpartition(".")[0],
        }
        for shared in ("Directory.Build.props", "Directory.Packages.props"):
            self._follow(self._above(self.folder, shared), is_certain=True)
        # The SDK adds the project's files only now, so nothing so far can have removed one.
        self._items = [item for item in self._items if "remove" not in item[0].metadata]
        self._follow(path, is_certain=True)
        self._follow(self._above(self.folder, "Directory.Build.targets"), is_certain=True)
        self.items = list(self._evaluated_items())

    def value_of(self, name: str) -> str | None:
        return self._properties.get(name.lower())

    def path_of(self, written: str, folder: str | None = None) -> str:
        written = unquote(written).replace("\\", "/")
        if written.startswith(UNKNOWN):
            return written
        return "/" + posixpath.normpath(posixpath.join(folder or self.folder, written)).lstrip("/")

    def _follow(self, path: str, *, is_certain: bool) -> None:
        if not path or path.lower() in self._seen:
            return
        file = self._files.get(path.lower())
        if file is None or file.unreadable or len(self._seen) >= _MOST_IMPORTS:
            self.unread_imports.append(path)
            return
        self._seen.add(path.lower())
        self.sdks += file.sdks
        folder = posixpath.dirname(path)
        for statement in file.statements:
            if statement.kind not in ("Property", "Import"):
                self._items.append((statement, folder, is_certain))
            elif (holds := self._all_hold(statement, folder)) is False:
                continue
            elif statement.kind == "Import":
                self._follow(self._imported(statement.name, folder), is_certain=is_certain and bool(holds))
            else:
                self._set(statement.name.lower(), self._expand(statement.value, folder), is_certain and bool(holds))

    def _set(self, name: str, value: str, is_certain: bool) -> None:
        self.candidates[name] = [value] if is_certain else [*self.candidates.get(name, ())[-50:], value]
        # A project empties it to use `TargetFrameworks`, and then each build gives it a value.
        is_per_build = name == "targetframework" and not value
        self._properties[name] = value if is_certain and not is_per_build else UNKNOWN

    def _imported(self, written: str, folder: str) -> str:
        if "OfFileAbove" in written and (name := _BUILD_FILE_NAME.search(written)):
            found = self._above(folder, name[0])
            return self._above(posixpath.dirname(folder), name[0]) if found.lower() in self._seen else found
        # MSBuild's own files, which every project of the old format imports.
        if written.startswith(
            ("$(MSBuildToolsPath)", "$(MSBuildBinPath)", "$(MSBuildExtensionsPath", "$(VSToolsPath)")
        ):
            return ""
        return self.path_of(self._expand(written, folder), folder)

    def _above(self, folder: str, name: str) -> str:
        while (path := posixpath.join(folder, name)).lower() not in self._files:
            if folder == "/":
                return ""
            folder = posixpath.dirname(folder)
        return path

    def _evaluated_items(self) -> Iterator[Item]:
        for statement, folder, is_certain in self._items:
            if (holds := self._all_hold(statement, folder)) is not False:
                metadata = {name: self._expand(value, folder) for name, value in statement.metadata.items()}
                yield Item(statement.kind, self._expand(statement.name, folder), metadata, is_certain and bool(holds))

    def _expand(self, text: str, folder: str) -> str:
        if "(" not in text:
            return text
        self._properties["msbuildthisfiledirectory"] = folder.rstrip("/") + "/"
        if len(text) <= _LONGEST_VALUE:
            text = _TEXT_TEST.sub(self._text_test, text)
            text = _PROPERTY.sub(lambda found: self._properties.get(found[1].lower(), UNKNOWN), text)
        return _COMPUTED.sub(UNKNOWN, text) if len(text) <= _LONGEST_VALUE else UNKNOWN

    def _text_test(self, found: re.Match[str]) -> str:
        """Such as `$(MSBuildProjectName.EndsWith('Tests'))`, by which shared files pick out the test projects."""
        value, part = self._properties.get(found[1].lower(), UNKNOWN), found[3]
        answers = {"StartsWith": value.startswith(part), "EndsWith": value.endswith(part), "Contains": part in value}
        return UNKNOWN if UNKNOWN in value else str(answers[found[2]])

    def _all_hold(self, statement: Statement, folder: str) -> bool | None:
        return _all([_holds(self._expand(condition, folder)) for condition in statement.conditions])


def _all(answers: list[bool | None]) -> bool | None:
    return False if False in answers else None if None in answers else True


def _holds(condition: str) -> bool | None:
    """None where it cannot be told. A property that no file sets may come from the command line."""
    if "(" in condition and _OR.search(condition):
        return None
    answers = [_all([_compares(part) for part in _AND.split(either)]) for either in _OR.split(condition)]
    return True if True in answers else None if None in answers else False


def _compares(comparison: str) -> bool | None:
    if (flag := comparison.strip(" '").lower()) in ("true", "false", "!true", "!false"):
        return flag in ("true", "!false")
    found = _COMPARISON.fullmatch(comparison)
    if not found or UNKNOWN in comparison:
        return None
    return (found[1].lower() == found[3].lower()) == (found[2] == "=")
