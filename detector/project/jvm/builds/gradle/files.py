"""Files as scripts see them. Only the files that the scan reads are known, so absence rarely proves anything."""

import posixpath
from bisect import bisect_left
from functools import cached_property, lru_cache

from detector.languages import LANGUAGES
from detector.project.jvm.builds.gradle.values import MISSING, UNKNOWN, Call, Thing, literal
from detector.project.project import Project
from detector.report import ROOT_MODULE

SCRIPT_SUFFIXES = (".gradle", ".gradle.kts")


@lru_cache(maxsize=4096)
def path_in(folder: str, relative: str) -> str:
    """A leading slash stands for the repository's root."""
    return posixpath.normpath(posixpath.join("/", folder, relative)).lstrip("/") or ROOT_MODULE


class Tree:
    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(file.path for file in self._project.files_in(*LANGUAGES.values()))

    def paths_under(self, folder: str) -> list[str]:
        if folder == ROOT_MODULE:
            return self._paths
        # "0" is the character after "/".
        return self._paths[bisect_left(self._paths, folder + "/") : bisect_left(self._paths, folder + "0")]

    def has_file(self, path: str) -> bool:
        position = bisect_left(self._paths, path)
        return self._paths[position : position + 1] == [path]

    def file(self, folder: str, value: object) -> "File | None":
        if isinstance(value, File):
            return value
        relative = literal(value)
        return None if relative is None or "://" in relative else File(self, path_in(folder, relative))


class File(Thing):
    def __init__(self, tree: Tree, path: str) -> None:
        self._tree = tree
        self.path = path
        self.text = "/" if path == ROOT_MODULE else f"/{path}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and other.path == self.path

    def __hash__(self) -> int:
        return hash(self.path)

    def get(self, name: str) -> object:
        if name in ("path", "absolutePath", "canonicalPath"):
            return self.text
        if name in ("asFile", "absoluteFile", "canonicalFile"):
            return self
        if name in ("isDirectory", "directory", "isFile", "exists"):
            is_file = self._tree.has_file(self.path)
            if is_file or self._tree.paths_under(self.path):
                return name == "exists" or is_file == (name == "isFile")
            return False if self.path.endswith(SCRIPT_SUFFIXES) else UNKNOWN
        if self.path == ROOT_MODULE:
            return MISSING
        if name in ("parent", "parentFile"):
            return self._tree.file(self.path, "..")
        return self.path.rpartition("/")[2] if name == "name" else MISSING

    def call(self, call: Call) -> object:
        if call.name in ("resolve", "dir", "file"):
            return self._tree.file(self.path, call.first) or UNKNOWN
        if call.name == "listFiles" and not call.values and not call.block:
            return self.children()
        return MISSING if call.values or call.block else self.get(call.name)

    def children(self, *, folders_only: bool = False) -> list[object]:
        start = 0 if self.path == ROOT_MODULE else len(self.path) + 1
        parts = (path[start:].partition("/") for path in self._tree.paths_under(self.path))
        names = {name for name, slash, _ in parts if slash or not folders_only}
        return [File(self._tree, path_in(self.path, name)) for name in sorted(names)]
