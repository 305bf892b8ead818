"""Which frameworks' macros a file can mean. `TEST` and `TEST_CASE` are the names of many others' too."""

from functools import cache

from detector.frameworks.cpp import FRAMEWORKS
from detector.frameworks.cpp.base import CppFramework
from detector.project.cpp.includes import IncludeGraph
from detector.project.project import ProjectFile


@cache
def framework_of_header(name: str) -> CppFramework | None:
    return next((framework for framework in FRAMEWORKS if framework.headers.search(name.lower())), None)


class Reach:
    def __init__(self, framework: CppFramework, files: list[ProjectFile], graph: IncludeGraph, is_built: bool) -> None:
        names = {include.name for file in files for include in file.facts.includes}
        own = {name for name in names if framework_of_header(name) is framework}
        rivals = {name for name in names if framework.rival_headers.search(name.lower())}
        with_own, with_rival = _including(files, own), _including(files, rivals)
        # The files that include the framework, through any number of headers.
        self._paths = graph.reaching(with_own)
        self._rival_paths = graph.reaching(with_rival)
        self._direct_rivals = with_rival - with_own
        self._graph = graph
        self._is_the_only_one = bool(own or is_built) and not rivals
        self._framework = framework

    def is_certain(self, path: str) -> bool:
        """A header may rely on what its includers have included."""
        if path in self._direct_rivals:
            return False
        if path in self._paths or path in self._rival_paths:
            return path in self._paths
        return any(includer in self._paths for includer, _ in self._graph.includers.get(path, ()))

    def is_likely(self, file: ProjectFile) -> bool:
        """For a file that gets its framework from a forced include, or a header from outside the repository."""
        if file.path in self._rival_paths:
            return False
        bodies = (use.body for use in file.facts.invocations if use.body)
        return self._is_the_only_one or any(not self._framework.telling_macros.isdisjoint(it.macros) for it in bodies)


def _including(files: list[ProjectFile], names: set[str]) -> set[str]:
    return {file.path for file in files if names and any(each.name in names for each in file.facts.includes)}
