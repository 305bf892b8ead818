"""Each source file's row: its signals and its framework."""

from collections.abc import Iterator

from detector.frameworks.javascript.attribution import (
    framework_exporting,
    hinted_frameworks,
    imported_frameworks,
    is_other_runner,
)
from detector.frameworks.javascript.census import JsCensus
from detector.frameworks.javascript.uses import Uses
from detector.languages.javascript.facts import Script
from detector.options import Conventions
from detector.project.javascript.layout import conventions_of, has_test_infix, has_test_name, is_test_side
from detector.project.paths import name_of
from detector.project.project import ProjectFile
from detector.report import FileRow
from detector.roles import file_row, main_frameworks
from detector.signals import (
    CONVENTION_PREFIX,
    FILE_NAME_PREFIX,
    INLINE_PREFIX,
    Signal,
    own_folder_signals,
    path_signals,
)


class FileRows:
    def __init__(self, census: JsCensus, conventions: Conventions) -> None:
        self._census = census
        self._conventions = conventions
        self._frameworks = main_frameworks(row for rows in census.rows.values() for row in rows)
        self._lent = {row.declared_at.path: row for rows in census.rows.values() for row in rows if row.inherited}
        self._uses = Uses(census)
        self._setup = census.runs.setup_files

    def row(self, source: ProjectFile, module: str) -> FileRow:
        path, script = source.path, source.facts
        name = name_of(path)
        signals = path_signals(path)
        if has_test_name(path) and not has_test_infix(path):
            signals.append(Signal(FILE_NAME_PREFIX + name))
        signals += [Signal(CONVENTION_PREFIX + convention) for convention in conventions_of(path)]
        if path in self._census.files:
            signals += self._code_signals(path, script)
        if lent := self._lent.get(path):
            signals.append(Signal("call:shared test", lent.declared_at.line))
        if run := self._setup.get(path):
            signals.append(Signal(f"config:set-up file in {run.source}"))
        signals += own_folder_signals(path, self._conventions.test_folders)
        row = file_row(source, module, name.partition(".")[0] or name, signals)
        if signals:
            file = self._census.files.get(path)
            imported = [framework.id for framework in imported_frameworks(script)]
            row.imported_frameworks = sorted({*imported, *(file.imported if file else ())})
            known = [*row.imported_frameworks, *(framework.id for framework in hinted_frameworks(script))]
            row.framework = self._frameworks.get(path) or next(iter(known), None)
        row.class_uses = self._uses.of(path) if path in self._census.rows else []
        return row

    def _code_signals(self, path: str, script: Script) -> Iterator[Signal]:
        census, file = self._census, self._census.files[path]
        for module, line in script.imports.items():
            if framework_exporting(module) or (is_other_runner(module) and is_test_side(path)):
                yield Signal(f"import:{module}", line)
        for name, line in file.calls.items():
            yield Signal(f"call:{name}", line)
        # Production code may have a `cy` or a `vi` of its own.
        helpers = [
            (line, name)
            for name, line in script.helpers.items()
            if file.calls or is_test_side(path) or name.startswith("jest.")
        ]
        for line, name in sorted(helpers)[:1]:
            yield Signal(f"call:{name}", line)
        if file.tests and file.uses_globals and (run := census.attribution.for_globals(path, script)[1]):
            yield Signal(f"config:{run.framework.id} in {run.source}")
        if file.tests and script.has_inline_tests and not is_test_side(path):
            yield Signal(f"{INLINE_PREFIX}import.meta.vitest")
