"""Which module a path belongs to, and the one row of a folder that several tools build."""

from collections.abc import Iterable

import msgspec

from detector.report import ROOT_MODULE, ModuleRow, Report


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or ROOT_MODULE


class ModuleMap:
    def __init__(self, module_folders: Iterable[str]) -> None:
        self._module_of_folder = {folder: folder for folder in (*module_folders, ROOT_MODULE)}

    def module_of(self, path: str) -> str:
        """The nearest module folder above the file, or the root."""
        folder = folder_of(path)
        passed = []
        while folder not in self._module_of_folder:
            passed.append(folder)
            folder = folder_of(folder)
        module = self._module_of_folder[folder]
        for between in passed:
            self._module_of_folder[between] = module
        return module

    def outwards(self, module: str) -> list[str]:
        """The module and those around it, the root last."""
        modules = [module]
        while modules[-1] != ROOT_MODULE:
            modules.append(self.module_of(modules[-1]))
        return modules


def joined(rows: list[ModuleRow]) -> ModuleRow:
    """A folder that two tools build runs what either of them runs."""
    if len(rows) == 1:
        return rows[0]
    is_known = all(row.engines is not None for row in rows)
    return msgspec.structs.replace(
        rows[0],
        engines=sorted({engine for row in rows for engine in row.engines or ()}) if is_known else None,
        unknown=" ".join(row.unknown for row in rows if row.unknown),
        versions={name: version for row in reversed(rows) for name, version in row.versions.items()},
    )


def modules_of(parts: list[Report]) -> list[ModuleRow]:
    """From each ecosystem's part of a report. Where some have tests in a folder, only their builds speak for it."""
    if len(parts) == 1:
        return parts[0].modules
    testing: dict[str, list[ModuleRow]] = {}
    idle: dict[str, list[ModuleRow]] = {}
    for part in parts:
        with_tests = {test.path for test in part.tests}
        tested = {file.module for file in part.files if file.path in with_tests}
        for row in part.modules:
            (testing if row.path in tested else idle).setdefault(row.path, []).append(row)
    built = {path: [row for row in rows if row.build_file] or rows for path, rows in idle.items()}
    return [joined(rows) for rows in (built | testing).values()]
