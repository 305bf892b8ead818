"""Whose `describe` and `it` a file means when it does not import them."""

from functools import cache

from detector.frameworks.javascript import FRAMEWORKS
from detector.frameworks.javascript.base import JsFramework
from detector.frameworks.javascript.runs import Run, Runs
from detector.languages.javascript.facts import Script
from detector.project.folders import is_inside
from detector.project.javascript.layout import has_test_infix

# Runners that are not counted. Their `test` is none of ours.
OTHER_RUNNERS = (
    *("ava", "tape", "tap", "uvu", "qunit", "bun:test", "zora", "@japa/runner", "@hapi/lab", "lab", "poku", "brittle"),
    *("testcafe", "ember-qunit", "@rstest/core", "tstyche", "vest", "baretest", "supertape", "@std/testing", "intern"),
)
_OTHER_PROGRAMS = (("bun", "test"), ("deno", "test"), ("qunit",), ("rstest",), ("testcafe",))
# Where nothing else tells, these libraries go with Mocha, and Jest is the commonest.
_FALLBACKS = {"chai": "mocha", "assert": "mocha", "node:assert": "mocha", "should": "mocha", "": "jest"}
_BY_ID = {framework.id: framework for framework in FRAMEWORKS}


@cache
def framework_exporting(module: str) -> JsFramework | None:
    return next((framework for framework in FRAMEWORKS if framework.exports(module)), None)


def is_other_runner(module: str) -> bool:
    return any(name in OTHER_RUNNERS for name in (module, module.removeprefix("jsr:").rpartition("/")[0]))


def imported_frameworks(script: Script) -> list[JsFramework]:
    return list({found.id: found for module in script.imports if (found := framework_exporting(module))}.values())


def hinted_frameworks(script: Script) -> list[JsFramework]:
    helpers = {name.partition(".")[0] for name in script.helpers}
    return [framework for framework in FRAMEWORKS if not framework.helpers.isdisjoint(helpers)]


class Attribution:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._known: dict[str, tuple[JsFramework | None, Run | None]] = {}
        self._foreign = {
            path
            for path, _, command in runs.script_commands
            if any(command.words[: len(program)] == program for program in _OTHER_PROGRAMS)
        }

    def for_globals(self, path: str, script: Script) -> tuple[JsFramework | None, Run | None]:
        """The framework, and the run that tells."""
        if path not in self._known:
            self._known[path] = self._for_globals(path, script)
        return self._known[path]

    def _for_globals(self, path: str, script: Script) -> tuple[JsFramework | None, Run | None]:
        for framework in imported_frameworks(script):
            if framework.has_globals:
                return framework, None
        hinted = hinted_frameworks(script)
        runs = [run for run in self._runs.around(path) if run.framework.has_globals]
        for framework in hinted:
            own = [run for run in runs if run.framework is framework]
            if framework.is_told_by_helpers and (own or not runs) and hinted == [framework]:
                return framework, next(iter(own), None)
        best = max(runs, key=lambda run: _rank(run, path, hinted), default=None)
        packages = self._runs.workspace.packages_above(path)
        is_foreign = any(package.path in self._foreign for package in packages)
        if best and not (is_foreign and best.selection.takes(path) is False):
            return best.framework, best
        if is_foreign or any(
            map(is_other_runner, (*script.imports, *(name for p in packages for name in p.dependencies)))
        ):
            return None, None
        libraries = (*(module for module in script.imports if module in _FALLBACKS), "")
        return hinted[0] if hinted else _BY_ID[_FALLBACKS[libraries[0]]], None

    def is_included(self, path: str, *, by: str) -> bool:
        """Whether a loaded file is no test file by itself, while the one that loads it is."""
        return self.is_test_file(by) and not self.is_test_file(path)

    def is_test_file(self, path: str) -> bool:
        return has_test_infix(path) or any(run.selection.takes(path) for run in self._runs.around(path))

    def for_unknown_import(self, path: str, script: Script) -> JsFramework | None:
        """For a `test` from a library or an alias that cannot be followed: the runner that selects the file."""
        for framework in imported_frameworks(script):
            return framework
        runs = [run for run in self._runs.around(path) if run.selection.takes(path) is not False]
        runs = [run for run in runs if has_test_infix(path) or run.selection.takes(path)]
        best = max(runs, key=lambda run: (run.selection.takes(path) is True, _reach(run, path)), default=None)
        return best.framework if best else None


def _reach(run: Run, path: str) -> int:
    return max(len(folder) for folder in (run.folder, *run.selection.roots, "") if is_inside(path, folder))


def _rank(run: Run, path: str, hinted: list[JsFramework]) -> tuple[int, ...]:
    takes, framework = run.selection.takes(path), run.framework
    is_hinted = framework in hinted
    if framework.is_told_by_helpers and not takes and f"/{framework.id}/" not in f"/{path}":
        return (-1,)
    is_possible = takes is not False and run.selection.has_globals
    # Of two runners that are only installed, the one that is listed by its own name wins over types and plugins.
    return is_possible, is_hinted, run.is_certain, _reach(run, path), takes is True, takes is None, run.is_direct
