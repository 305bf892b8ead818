"""The modules that CMake, Meson and Bazel files mark, and the test libraries that they name."""

from detector.languages import OTHER_BUILD
from detector.languages.cpp import CMAKE, MESON
from detector.project.modules import ModuleMap, folder_of
from detector.project.paths import name_of
from detector.project.project import Project

BAZEL = "bazel"
# Where a folder has several, the first counts.
_TOOLS = {"CMakeLists.txt": CMAKE.id, "meson.build": MESON.id, "BUILD.bazel": BAZEL, "BUILD": BAZEL}


class Builds:
    def __init__(self, project: Project) -> None:
        # By folder, the build file and its tool.
        self.files: dict[str, tuple[str, str]] = {}
        for file in project.files_in(CMAKE, MESON, OTHER_BUILD):
            if tool := _TOOLS.get(name_of(file.path)):
                self.files.setdefault(folder_of(file.path), (file.path, tool))
        self._modules = ModuleMap(self.files)
        self.module_of = self._modules.module_of
        self._named: dict[str, dict[str, str]] = {}
        for file in project.files_in(CMAKE, MESON):
            named = self._named.setdefault(self.module_of(file.path), {})
            for library, version in file.facts.libraries.items():
                named[library] = named.get(library) or version
        self.libraries = {library for named in self._named.values() for library in named}

    def libraries_of(self, module: str) -> dict[str, str]:
        """With their versions: those that the module's build files name, or the build files above it."""
        found: dict[str, str] = {}
        for outer in self._modules.outwards(module):
            for library, version in self._named.get(outer, {}).items():
                found[library] = found.get(library) or version
        return found
