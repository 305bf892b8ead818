"""Swift packages and Xcode projects, and the folders of their test targets."""

from detector.languages.swift import SWIFT_PACKAGE, XCODE_PROJECT
from detector.project.folders import located
from detector.project.modules import ModuleMap, folder_of
from detector.project.project import Project
from detector.report import ROOT_MODULE


class Builds:
    def __init__(self, project: Project) -> None:
        # By module: the build file and the tool.
        self.modules: dict[str, tuple[str, str]] = {}
        self._target_in: dict[str, str] = {}
        for file in project.files_in(SWIFT_PACKAGE, XCODE_PROJECT):
            if file.facts is None:
                continue
            is_package = file.language is SWIFT_PACKAGE
            module = folder_of(file.path if is_package else folder_of(file.path))
            self.modules.setdefault(module, (file.path, "swiftpm" if is_package else "xcode"))
            for target in file.facts:
                folder = target.path or (f"Tests/{target.name}" if is_package else target.name)
                self._target_in.setdefault(located(module, folder) or ROOT_MODULE, target.name)
        self.module_of = ModuleMap(self.modules).module_of
        self._folders = ModuleMap(self._target_in)

    def test_target_of(self, path: str) -> str | None:
        return self._target_in.get(self._folders.module_of(path))
