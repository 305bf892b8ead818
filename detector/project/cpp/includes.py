"""Which file includes which. Include paths are the build's secret, so a name means the nearest file that ends so."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from detector.project.paths import name_of, parent_of
from detector.project.project import ProjectFile
from detector.project.walks import reachable


class IncludeGraph:
    def __init__(self, files: list[ProjectFile]) -> None:
        self._paths = {file.path for file in files}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._ending_in: dict[str, list[str]] = {}
        self._reaching: dict[str, set[str]] = {}
        for file in files:
            self._by_name[name_of(file.path)].append(file.path)
        # By path, the files that include it themselves, each with the line.
        self.includers: dict[str, list[tuple[str, int]]] = {}
        for file in files:
            folder = parent_of(file.path)
            for include in file.facts.includes:
                if path := self._resolve(include.name, folder, file.path):
                    self.includers.setdefault(path, []).append((file.path, include.line))

    def _resolve(self, name: str, folder: str, includer: str) -> str | None:
        namesakes = self._by_name.get(name.rpartition("/")[2])
        if not namesakes:
            return None
        beside = posixpath.normpath(posixpath.join(folder, name))
        if beside in self._paths and beside != includer:
            return beside
        if name not in self._ending_in:
            ending = "/" + name.rpartition("./")[2]
            self._ending_in[name] = [path for path in namesakes if f"/{path}".endswith(ending)]
        candidates = self._ending_in[name]
        if len(candidates) == 1:
            return candidates[0]
        others = (path for path in candidates if path != includer)
        return max(others, key=lambda path: (len(posixpath.commonpath([path, includer])), -len(path)), default=None)

    def reaching(self, paths: Iterable[str]) -> set[str]:
        """These files, and all that include one of them through any number of headers."""
        return reachable(paths, lambda path: [includer for includer, _ in self.includers.get(path, ())])

    def reaches(self, path: str, header: str) -> bool:
        if header not in self._reaching:
            self._reaching[header] = self.reaching([header])
        return path in self._reaching[header]
