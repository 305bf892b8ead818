"""The modules that Gemfiles and gemspecs mark, and the gems of each."""

from detector.languages.ruby import GEMS
from detector.project.modules import ModuleMap, folder_of
from detector.project.project import Project

_LOCK_FILES = (".lock", ".locked")


class Gems:
    def __init__(self, project: Project) -> None:
        self.build_files: dict[str, str] = {}
        self._declared: dict[str, dict[str, str]] = {}
        self._locked: dict[str, dict[str, str]] = {}
        for file in project.files_in(GEMS):
            folder = folder_of(file.path)
            if file.path.endswith(_LOCK_FILES):
                self._locked[folder] = file.facts
                continue
            self.build_files.setdefault(folder, file.path)
            declared = self._declared.setdefault(folder, {})
            declared.update({name: version or declared.get(name, "") for name, version in file.facts.items()})
        # The gems of a monorepo often share the Gemfile at its root, so the modules around one count too.
        self.modules = ModuleMap(self.build_files)

    def declared_in(self, module: str) -> dict[str, str]:
        """With the locked version where there is one."""
        locked = self._locked.get(module, {})
        return {name: locked.get(name, version) for name, version in self._declared.get(module, {}).items()}

    def locked_in(self, module: str) -> dict[str, str]:
        return self._locked.get(module, {})
