"""Go's modules, and the folders in them that `./...` passes over."""

from functools import cached_property

from detector.languages.go import GO_MOD
from detector.languages.go.facts import GoMod
from detector.project.commands import command_lines
from detector.project.modules import ModuleMap, folder_of
from detector.project.project import Project
from detector.report import ROOT_MODULE


def in_testdata(path: str) -> bool:
    return "/testdata/" in f"/{path}"


class GoModules:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.manifests: dict[str, GoMod] = {
            folder_of(file.path): file.facts for file in project.files_in(GO_MOD) if not in_testdata(file.path)
        }
        self.module_of = ModuleMap(self.manifests).module_of

    @cached_property
    def commands(self) -> str:
        """The text of the repository's CI configuration, Makefiles and scripts."""
        return "\n".join(command_lines(self._project))

    def is_passed_over(self, path: str) -> bool:
        """Whether the file's folder is no package to `./...`, and no command enters it by name."""
        if in_testdata(path):
            return True
        module = self.module_of(path)
        folders = (path if module == ROOT_MODULE else path[len(module) + 1 :]).split("/")[:-1]
        if "vendor" in folders[:-1]:
            return True
        inside = f"/{'/'.join(folders)}/"
        hidden = [name for name in folders if name.startswith(("_", "."))]
        for ignored in self.manifests[module].ignores if module in self.manifests else ():
            name = ignored.removeprefix("./").strip("/")
            if inside.startswith(f"/{name}/") or (not ignored.startswith("./") and f"/{name}/" in inside):
                hidden.append(name)
        return any(name not in self._entered for name in hidden)

    @cached_property
    def _entered(self) -> set[str]:
        """The folders that commands name on lines which run tests or change folder."""
        signs = ("go test", "gotestsum", "ginkgo", ") test", "} test", "cd ", "working-directory")
        lines = (line for line in self.commands.split("\n") if any(sign in line for sign in signs))
        paths = {word.strip("\"';()").removeprefix("./").rstrip("./") for line in lines for word in line.split()}
        return paths | {name for path in paths for name in path.split("/")}
