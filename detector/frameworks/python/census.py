"""Every test of a repository's Python files."""

import re

from detector.frameworks.python.classes import Classes
from detector.frameworks.python.collector import Collector, Linked
from detector.frameworks.python.fixtures import Fixtures
from detector.frameworks.python.lost import Lost
from detector.frameworks.python.marks import MarkReader
from detector.frameworks.python.records import Test
from detector.frameworks.python.usage import Usage
from detector.languages.python.facts import Class
from detector.project.folders import is_within
from detector.project.paths import name_of, parent_of
from detector.project.project import Project
from detector.project.python.names import Names
from detector.project.python.runs import Reach, Runs
from detector.project.python.scopes import Module
from detector.project.samples import in_fixtures, is_sample
from detector.signals import is_test_name, is_test_path, own_folder_signals

TEST_FILE_NAME = re.compile(r"tests?(?:_.*)?\.py|.*_tests?\.py")
_OTHER_TEST_FOLDER = re.compile(r"(?:^|/)(?:test_?suite|unittests|\w+_tests)/")
_FOR_OTHERS = re.compile(r"testing|util|base|contrib|suite|helper|template|docs?/")
_DATA_FOLDER = re.compile(
    r"(?:^|[/_-])(?:data|examples?|samples?|fixtures?|templates?|resources|assets|vendor|vendored|\{\{[^/]*+)(?:[_-][^/]*+)?/"
)


class PythonCensus:
    def __init__(self, project: Project) -> None:
        self._test_folders = project.conventions.test_folders
        self.names = names = Names(project)
        self.runs = Runs(project, names)
        self.marks = MarkReader(names)
        self.classes = Classes(names, self.marks, project.conventions.base_classes)
        reaches = {
            path: self.runs.reach(path)
            for path, file in names.files.items()
            if not file.facts.is_sketch or self.runs.may_collect(path)
        }
        self.modules = {path: names.module(path) for path in reaches}
        self.usage = Usage(names, self.classes, self.modules.values())
        linked = Linked(
            names, self.runs, self.marks, self.classes, Fixtures(names, self.marks), self.usage, Lost(names, self.marks)
        )
        self.tests: list[Test] = []
        for path, module in self.modules.items():
            self.tests += self._tests_of(linked, module, reaches[path])
        self._drop_second_sightings()
        self.tests = [test for test in self.tests if not (test.obstacle and is_sample(test.row.path))]

    def _tests_of(self, linked: Linked, module: Module, reach: Reach) -> list[Test]:
        path = module.path
        if name_of(path) == "conftest.py" or (_DATA_FOLDER.search(path) and self.runs.is_shut_out(path)):
            return []
        is_test_code = self._is_test_code(path, reach)
        if not (reach.by_pytest or reach.by_discovery or is_test_code or _has_own_cases(module, reach)):
            return []
        tests = Collector(linked, module, reach).collect()
        if reach.by_pytest and (reach.uses_pytest or not reach.is_surely_discovered):
            return tests
        if reach.by_discovery:
            # Where discovery is the only runner, a function called `test_x` is more often a helper.
            may_have_others = reach.by_pytest or reach.uses_pytest or not reach.is_surely_discovered
            return [
                test
                for test in tests
                if test.framework.is_found_by_base or (may_have_others and self._is_stranded(test, module))
            ]
        if not tests or self._is_data(path, reach):
            return []
        if not reach.config.is_test_file(path) and self.usage.is_loaded(module):
            return []
        stranded = (test for test in tests if not test.obstacle and self._is_stranded(test, module))
        return [test for test in stranded if is_test_code or (test.framework.is_found_by_base and test.miss)]

    def _is_test_code(self, path: str, reach: Reach) -> bool:
        if is_test_path(path) or TEST_FILE_NAME.fullmatch(name_of(path)) or reach.config.is_test_file(path):
            return True
        if _OTHER_TEST_FOLDER.search(path):
            return True
        # `testpaths` may also name a production package that has its tests inside.
        starts = (start for start in reach.config.starts if start != reach.config.folder and is_within(path, start))
        holds_only_tests = any(
            parent_of(path) == start and start not in self.names.imports.path_of_stem for start in starts
        )
        return holds_only_tests or bool(own_folder_signals(path, self._test_folders))

    def _is_data(self, path: str, reach: Reach) -> bool:
        """Tests that other tests use as their input."""
        is_ignored = reach.miss is not None and reach.miss.kind == "ignored"
        return in_fixtures(path) or (bool(_DATA_FOLDER.search(path)) and (is_ignored or is_test_path(path)))

    def _is_stranded(self, test: Test, module: Module) -> bool:
        """Whether something in a file that nothing collects was written to be run as a test."""
        definition = test.cls or test.function
        if definition is None or definition.scope.module is not module:
            return False
        if test.reach.uses_pytest and test.reach.config.is_test_file(module.path) and is_test_path(module.path):
            return True
        if self.usage.is_used(definition) or definition.facts.name.endswith(("Mixin", "Base")):
            return False
        if test.framework.is_found_by_base:
            return True
        is_named = test.row.name.startswith("test_") or test.reach.config.is_test_file(module.path)
        return is_named and bool(test.function and test.function.facts.asserts)

    def _drop_second_sightings(self) -> None:
        """pytest runs an imported class again in each file. Discovery knows it as one test, by its own file."""
        at_home = {test.cls for test in self.tests if test.cls and test.cls.module.path == test.row.path}
        seen_in: dict[object, str] = {}
        kept = []
        for test in self.tests:
            is_discovered = test.framework.is_found_by_base and not (test.reach.uses_pytest and test.reach.by_pytest)
            if is_discovered and test.cls and test.cls.module.path != test.row.path:
                if test.cls in at_home or seen_in.setdefault(test.cls, test.row.path) != test.row.path:
                    continue
                test.row.path, test.row.suite = test.cls.module.path, (test.cls.facts.name,)
                test.row.inherited = test.function is not None and test.function.scope is not test.cls
            kept.append(test)
        self.tests = kept


def _has_own_cases(module: Module, reach: Reach) -> bool:
    """Whether a file among production code has a class that is plainly a test, and no base for a library's users."""
    if reach.miss is None or _FOR_OTHERS.search(module.path):
        return False
    classes = (statement for statement in module.statements if isinstance(statement, Class))
    return any(is_test_name(cls.name) and any(base.endswith("TestCase") for base in cls.bases) for cls in classes)
