"""The files of each folder, which the go tool builds into one test program."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from detector.languages.go.facts import GoFile
from detector.project.modules import folder_of
from detector.project.paths import name_of
from detector.project.project import ProjectFile

TEST_SUFFIX = "_test.go"


def is_test_file(path: str) -> bool:
    return path.endswith(TEST_SUFFIX)


def is_hidden_file(path: str) -> bool:
    return name_of(path).startswith(("_", "."))


def qualified(name: str, facts: GoFile) -> set[str]:
    """What `suite.Run` or `T` may stand for, given the file's imports: `github.com/stretchr/testify/suite.Run`."""
    qualifier, _, simple = name.rpartition(".")
    return {f"{each.path}.{simple}" for each in facts.imports if each.name == (qualifier or ".")}


class Package:
    def __init__(self, files: list[ProjectFile]) -> None:
        self.files = files

    @cached_property
    def mentions(self) -> set[str]:
        return {name for file in self.files for name in file.facts.mentions}


def packages_of(files: Iterable[ProjectFile]) -> dict[str, Package]:
    by_folder = defaultdict(list)
    for file in files:
        by_folder[folder_of(file.path)].append(file)
    return {folder: Package(members) for folder, members in by_folder.items()}
