"""Test tasks, and what scripts tell them."""

from typing import TYPE_CHECKING, NamedTuple

from detector.languages.gradle.task_types import TEST_TYPES
from detector.project.jvm.builds.gradle.interpreter import Interpreter
from detector.project.jvm.builds.gradle.named import Container
from detector.project.jvm.builds.gradle.task_types import may_run_tests, type_given_to
from detector.project.jvm.builds.gradle.values import (
    MISSING,
    UNKNOWN,
    Call,
    Namespace,
    Thing,
    TypeName,
    flattened,
    items_of,
    literal,
)

if TYPE_CHECKING:
    from detector.project.jvm.builds.gradle.projects import GradleProject

JUNIT4, PLATFORM, TESTNG = "useJUnit", "useJUnitPlatform", "useTestNG"


class Choice(NamedTuple):
    """A test framework, by the method that chooses it. Gradle's default has no place."""

    method: str
    place: str = ""


class Entry(NamedTuple):
    # None where it is computed.
    text: str | None
    place: str
    is_sure: bool


class Patterns(Thing):
    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.entries: list[Entry] = []

    def add(self, value: object) -> None:
        place, is_sure = self.interpreter.place, not self.interpreter.condition
        self.entries += [Entry(literal(item), place, is_sure and is_there) for item, is_there in flattened(value)]

    def replace(self, value: object) -> None:
        kept = [entry._replace(is_sure=False) for entry in self.entries] if self.interpreter.condition else []
        items = value if isinstance(value, list) else [value]
        if not any(item is self for item in items):
            self.entries = kept
        self.add([item for item in items if item is not self])

    def call(self, call: Call) -> object:
        if call.name in ("add", "addAll"):
            self.add(call.values)
        elif call.name.startswith(("remove", "retain", "clear")):
            self.entries = [entry._replace(is_sure=False) for entry in self.entries]
        return UNKNOWN


class PatternHolder(Thing):
    """An object with lists of patterns, each by its property and by the method that adds to it."""

    def __init__(self, interpreter: Interpreter, **property_by_method: str) -> None:
        self._property_by_method = property_by_method
        self.patterns = {name: Patterns(interpreter) for name in property_by_method.values()}

    def get(self, name: str) -> object:
        return self.patterns.get(name, MISSING)

    def put(self, name: str, value: object) -> bool:
        if name in self.patterns:
            self.patterns[name].replace(value)
        return name in self.patterns

    def call(self, call: Call) -> object:
        if call.name in self._property_by_method:
            is_literal = not call.block and call.name not in ("includeTest", "suiteXmlBuilder")
            self.patterns[self._property_by_method[call.name]].add(call.values if is_literal else UNKNOWN)
            return self
        if call.name in ("setIncludePatterns", "setExcludePatterns"):
            return self.put(call.name[3].lower() + call.name[4:], call.values)
        return MISSING


class TestTask(PatternHolder):
    def __init__(self, project: "GradleProject", name: str) -> None:
        interpreter = self._interpreter = project.interpreter
        super().__init__(interpreter, include="includes", exclude="excludes")
        self.project = project
        self.name = name
        self.default_choice = Choice(JUNIT4)
        self._choices: list[Choice | None] = [None]
        # The place of the condition on which the framework depends.
        self.choice_condition = ""
        self.disabled_at = ""
        # The dependency that its suite adds for its framework.
        self.suite_library = ""
        # The source set whose classes and class path it has unless they are assigned.
        self.source_set = "test"
        self.assigned: dict[str, list[object]] = {}
        self.classpath_place = ""
        self.filter = PatternHolder(
            interpreter,
            includeTestsMatching="includePatterns",
            includeTest="includePatterns",
            excludeTestsMatching="excludePatterns",
        )
        self.options = self._new_options()

    def _new_options(self) -> PatternHolder:
        return PatternHolder(
            self._interpreter,
            includeEngines="includeEngines",
            excludeEngines="excludeEngines",
            suites="suiteXmlFiles",
            suiteXmlBuilder="suiteXmlFiles",
        )

    @property
    def is_enabled(self) -> bool:
        return not self.disabled_at

    @property
    def choices(self) -> list[Choice]:
        """One for each framework that it may have."""
        choices = (choice or self.default_choice for choice in self._choices)
        return list({choice.method: choice for choice in choices}.values())

    def choose(self, method: str) -> None:
        choice = Choice(method, self._interpreter.place)
        self.choice_condition = self._interpreter.condition
        self._choices = [*self._choices, choice] if self.choice_condition else [choice]

    def get(self, name: str) -> object:
        if name in ("classpath", "testClassesDirs"):
            source_set = self.project.source_sets.ensure(self.source_set)
            return self.assigned.get(name) or [source_set.get("runtimeClasspath" if name == "classpath" else "output")]
        if name in ("filter", "options", "name", "project"):
            return getattr(self, name)
        if name == "path":
            return f"{self.project.path.rstrip(':')}:{self.name}"
        return Namespace() if name in ("ext", "extra") else super().get(name)

    def put(self, name: str, value: object) -> bool:
        if name in ("classpath", "testClassesDirs", "testClassesDir"):
            if name == "classpath":
                self.classpath_place = self._interpreter.place
            else:
                name = "testClassesDirs"
            self.assigned[name] = items_of([self.get(name), value] if self._interpreter.condition else value)
        elif name in ("enabled", "isEnabled"):
            self.disabled_at = self._interpreter.place if self._interpreter.assigned(value) is False else ""
        else:
            return super().put(name, value)
        return True

    def call(self, call: Call) -> object:
        if call.name in (JUNIT4, PLATFORM, TESTNG):
            self.choose(call.name)
            return self._interpreter.configure(self.options, call.block)
        if call.name in ("classpath", "testClassesDirs", "enabled"):
            return self.put(call.name, call.first)
        # With a type, as in `configure<JacocoTaskExtension> { … }`, the block is an extension's.
        if call.name in ("doFirst", "configure") and call.block and not call.values:
            return self._interpreter.configure(self, call.block)
        return super().call(call)


class Tasks(Container[TestTask]):
    type_names = TEST_TYPES

    def __init__(self, project: "GradleProject") -> None:
        super().__init__(project.interpreter)
        self._project = project

    def make(self, name: str) -> TestTask:
        return TestTask(self._project, name)

    def create(self, name: str, call: Call) -> TestTask | None:
        given = type_given_to(call)
        if isinstance(given, TypeName) and given.name in TEST_TYPES:
            return self.ensure(literal(call.named.get("name")) or name)
        if given is not MISSING and may_run_tests(given, self.interpreter):
            self._project.doubt(f"{self.interpreter.place} adds a task of a type that may run tests.")
        return None

    def find(self, name: str, call: Call) -> TestTask | None:
        return self.items.get(name)
