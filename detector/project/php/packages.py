"""The modules that composer.json marks, and the versions that each allows."""

import re
from typing import NamedTuple

from detector.languages.php import COMPOSER
from detector.languages.php.composer import ComposerFacts
from detector.project.modules import ModuleMap, folder_of
from detector.project.project import Project

_BOUNDED = re.compile(r"[\^~=]?v?(\d{1,4})(?:\.[\w*]++)*+(?:[@-]\w++)?")
_OPEN_ENDED = re.compile(r">=? *+v?(\d{1,4})[^|]*+")
_NO_LIMIT = 10_000


class Majors(NamedTuple):
    lowest: int = 0
    highest: int = _NO_LIMIT


class Packages:
    def __init__(self, project: Project) -> None:
        self.manifests: dict[str, ComposerFacts] = {}
        self._locks: dict[str, ComposerFacts] = {}
        for file in project.files_in(COMPOSER):
            (self._locks if file.path.endswith(".lock") else self.manifests)[folder_of(file.path)] = file.facts
        self.modules = ModuleMap(self.manifests)

    def version_of(self, package: str, module: str) -> str | None:
        """Locked, or else as required. A package of a monorepo that names none takes that of the project around it."""
        for outer in self.modules.outwards(module):
            for facts in (self._locks.get(outer), self.manifests.get(outer)):
                if facts and package in facts.packages:
                    return facts.packages[package]
        return None


def majors_of(constraint: str | None) -> Majors:
    """The major versions that a constraint allows. All of them, where it is not understood."""
    ranges = []
    for choice in re.split(r"\|\|?", constraint or ""):
        if match := _BOUNDED.fullmatch(choice.strip()):
            ranges.append(Majors(int(match[1]), int(match[1])))
        elif match := _OPEN_ENDED.fullmatch(choice.strip()):
            ranges.append(Majors(int(match[1])))
        else:
            return Majors()
    return Majors(min(found.lowest for found in ranges), max(found.highest for found in ranges))
