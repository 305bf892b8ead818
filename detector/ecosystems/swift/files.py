"""The row of a Swift file, with its signals."""

import re

from detector.frameworks.swift import FRAMEWORKS
from detector.languages.swift.facts import SwiftFacts
from detector.options import Conventions
from detector.project.paths import name_of
from detector.project.project import ProjectFile
from detector.project.swift.builds import Builds
from detector.project.swift.index import Index
from detector.report import FileRow, TestRow
from detector.roles import file_row, main_frameworks
from detector.signals import ANNOTATION, CONVENTION_PREFIX, Signal, name_signals, own_folder_signals, path_signals

_TEST_FOLDER = re.compile(r"(?:^|/)([^/]*Tests)/")
_FRAMEWORK_OF = {framework.module: framework.id for framework in FRAMEWORKS}


class FileRows:
    def __init__(self, index: Index, builds: Builds, conventions: Conventions, tests: list[TestRow]) -> None:
        self._index, self._builds, self._conventions = index, builds, conventions
        self._main = main_frameworks(tests)
        self._inherits: dict[str, tuple[str, Signal]] = {}
        for type_ in index.types:
            for framework in FRAMEWORKS:
                if base := framework.test_base_of(type_, index, conventions):
                    signal = Signal(f"inherits:{base}", type_.declaration.line)
                    self._inherits.setdefault(type_.path, (framework.id, signal))

    def row(self, file: ProjectFile) -> FileRow:
        path, facts = file.path, file.facts
        stem = name_of(path).removesuffix(".swift")
        line = next((each.line for each in facts.types if each.name == stem), None)
        imports = {each.module: each.line for each in facts.imports[::-1] if each.module in _FRAMEWORK_OF}
        signals = self._annotation_signals(path, facts) + path_signals(path) + name_signals(stem, line)
        if folder := _TEST_FOLDER.search(path):
            signals.append(Signal(f"{CONVENTION_PREFIX}{folder[1]}/"))
        signals += [Signal(f"import:{module}", imports[module]) for module in sorted(imports)]
        inherited, signal = self._inherits.get(path, (None, None))
        signals += [signal] if signal else []
        if target := self._builds.test_target_of(path):
            signals.append(Signal(f"config:test target {target}"))
        signals += own_folder_signals(path, self._conventions.test_folders)
        row = file_row(file, self._builds.module_of(path), stem, signals)
        row.imported_frameworks = sorted(_FRAMEWORK_OF[module] for module in imports)
        row.framework = self._main.get(path) or inherited or next(iter(row.imported_frameworks), None)
        return row

    def _annotation_signals(self, path: str, facts: SwiftFacts) -> list[Signal]:
        names = {name for each in FRAMEWORKS for name in each.attributes(self._index, path, self._conventions)}
        marks = [mark for each in facts.types for mark in each.attributes]
        marks += [mark for each in facts.functions for mark in each.attributes]
        lines = [mark.line for mark in marks if mark.name in names]
        return [Signal(ANNOTATION, min(lines))] if lines else []
