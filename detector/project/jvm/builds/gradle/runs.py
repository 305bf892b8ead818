"""A Test task as a run: which frameworks it can run, and why not."""

from functools import cached_property

from detector.project.jvm.builds import libraries as known
from detector.project.jvm.builds.gradle import selection
from detector.project.jvm.builds.gradle.classpath import Classpath, Resolver
from detector.project.jvm.builds.gradle.source_sets import Output
from detector.project.jvm.builds.gradle.tasks import JUNIT4, PLATFORM, TESTNG, Choice, TestTask
from detector.project.jvm.builds.gradle.values import items_of
from detector.project.jvm.builds.libraries import Driver
from detector.project.jvm.builds.model import (
    CANNOT_TELL,
    NO_ENGINE,
    NO_PLATFORM,
    OTHER_PROVIDER,
    SWITCHED_OFF,
    VALUE_RETURNED,
    YES,
    Answer,
    Obstacle,
    TestRun,
)

_RUNNERS = {JUNIT4: Driver.JUNIT4_RUNNER, TESTNG: Driver.TESTNG_RUNNER}
_ENGINE_IDS = {
    Driver.JUPITER_ENGINE: "junit-jupiter",
    Driver.VINTAGE_ENGINE: "junit-vintage",
    Driver.TESTNG_ENGINE: "testng",
    Driver.SPOCK_ENGINE: "spock",
    Driver.KOTEST_ENGINE: "kotest",
}


class TaskRun(TestRun):
    def __init__(self, task: TestTask, resolver: Resolver, build_file: str, doubt: str) -> None:
        self.task = task
        self._resolver = resolver
        self._build_file = build_file
        self._doubt = doubt
        # A str is "cannot tell", and says why.
        self._answers: dict[str, Answer | str] = {}
        self._has_suite_files = bool(task.options.patterns["suiteXmlFiles"].entries)
        self._has_patterns = any(found.entries for found in (*task.patterns.values(), *task.filter.patterns.values()))

    @cached_property
    def classpath(self) -> Classpath:
        return self._resolver.classpath_of(self.task)

    def selects(self, class_name: str) -> Answer:
        if self._doubt or self._has_suite_files:
            return CANNOT_TELL
        if not self.task.is_enabled:
            cause = f"Gradle's {self.task.name} task is disabled at {self.task.disabled_at}."
            return Obstacle(SWITCHED_OFF, cause, "Enable the task, or delete the tests.")
        return selection.selects(self.task, class_name) if self._has_patterns else YES

    def can_run(self, framework_id: str) -> Answer:
        answer = self.explain(framework_id)
        return CANNOT_TELL if isinstance(answer, str) else answer

    def runs_methods_with_values(self) -> Answer:
        if self._doubt or self._has_suite_files or [choice.method for choice in self.task.choices] != [TESTNG]:
            return CANNOT_TELL
        cause = f"Gradle's {self.task.name} task ({self._build_file}) has no suite file that allows return values."
        return Obstacle(VALUE_RETURNED, cause, "Make the method void.")

    def drivers(self) -> frozenset[Driver] | None:
        choice, *others = self.task.choices
        if self._doubt or others:
            return None
        if choice.method != PLATFORM:
            return frozenset({_RUNNERS[choice.method]})
        engines = known.engines_among(self.classpath.sure)
        return frozenset(engine for engine in engines if self._lets_through(_ENGINE_IDS[engine]) is YES)

    def explain(self, framework_id: str) -> Answer | str:
        if framework_id not in self._answers:
            self._answers[framework_id] = self._doubt or self._explain(framework_id)
        return self._answers[framework_id]

    def _explain(self, framework_id: str) -> Answer | str:
        drivers = known.drivers_for(framework_id, self.classpath.possible)
        if drivers is None:
            return CANNOT_TELL
        answers = [
            self._on_platform(choice, framework_id, drivers)
            if choice.method == PLATFORM
            else self._on_runner(choice, framework_id, drivers)
            for choice in self.task.choices
        ]
        if len(answers) == 1 or all(answer is YES for answer in answers):
            return answers[0]
        return f"The framework of the {self.task.name} task depends on a condition at {self.task.choice_condition}."

    def _on_runner(self, choice: Choice, framework_id: str, drivers: frozenset[Driver]) -> Answer | str:
        name = self.task.name
        if _RUNNERS[choice.method] in drivers:
            return YES
        if self.classpath.gap and not self._declares(framework_id):
            # What brings the framework may bring an adapter to this runner.
            return self.classpath.gap
        if choice.method == TESTNG:
            if self._has_suite_files and Driver.JUNIT4_RUNNER in drivers:
                return f"A TestNG suite file of the {name} task may run JUnit tests."
            cause = f"Gradle's {name} task runs TestNG alone, as {choice.place} calls useTestNG()."
            return Obstacle(
                OTHER_PROVIDER,
                cause,
                "Call useJUnitPlatform() with an engine for each framework, or add a Test task for these tests.",
            )
        if known.PLATFORM_RUNNER in self.classpath.possible:
            return f"The {name} task may start the JUnit Platform through junit-platform-runner."
        is_testng = Driver.TESTNG_RUNNER in drivers
        wanted = "useTestNG()" if is_testng else "useJUnitPlatform()"
        why = f"{choice.place} calls useJUnit()" if choice.place else f"{self._build_file} does not call {wanted}"
        cause = f"Gradle's {name} task runs JUnit 4 alone, as {why}."
        keep = "Any JUnit 4 tests then need " + ("a Test task of their own." if is_testng else "the Vintage engine.")
        return Obstacle(
            OTHER_PROVIDER if is_testng else NO_PLATFORM, cause, f"Call {wanted} in the {name} task. {keep}"
        )

    def _on_platform(self, choice: Choice, framework_id: str, drivers: frozenset[Driver]) -> Answer | str:
        name, classpath = self.task.name, self.classpath
        wanted = [engine for engine in _ENGINE_IDS if engine in drivers]
        verdicts = {engine: self._lets_through(_ENGINE_IDS[engine]) for engine in wanted}
        allowed = [engine for engine in wanted if not isinstance(verdicts[engine], Obstacle)]
        if not allowed:
            return verdicts[wanted[0]]
        if present := [verdicts[engine] for engine in allowed if engine in known.engines_among(classpath.sure)]:
            return YES if YES in present else present[0]
        possible = known.engines_among(classpath.possible)
        if not possible.isdisjoint(allowed):
            return f"Whether the {name} task has {allowed[0].value} depends on a condition."
        if classpath.gap:
            return classpath.gap
        if not self._declares(framework_id):
            return "The test library comes with another dependency, which may bring an engine too."
        if not possible and Driver.JUPITER_ENGINE in drivers:
            return f"No engine is declared for the {name} task, without which Gradle stops with an error."
        cause = (
            f"Gradle's {name} task uses the JUnit Platform ({choice.place}), "
            f"and {self._build_file} does not put {allowed[0].value} on its class path."
        )
        return Obstacle(NO_ENGINE, cause, f'Add {self._runtime_only}("{known.ENGINE_LIBRARIES[allowed[0]]}").')

    def _declares(self, framework_id: str) -> bool:
        return framework_id in known.frameworks_among(self.classpath.possible)

    @property
    def _runtime_only(self) -> str:
        classes = items_of(self.task.get("testClassesDirs"))
        source_sets = (found.source_set for found in classes if isinstance(found, Output))
        return next((found.configuration_name("runtimeOnly") for found in source_sets), "testRuntimeOnly")

    def _lets_through(self, engine_id: str) -> Answer | str:
        name, options = self.task.name, self.task.options.patterns
        included, excluded = options["includeEngines"].entries, options["excludeEngines"].entries
        fix = f"Let the {name} task use the engine {engine_id}, and have that engine on its class path."
        for entry in excluded:
            if entry.text == engine_id and entry.is_sure:
                return Obstacle(
                    NO_ENGINE, f"Gradle's {name} task excludes the engine {engine_id} ({entry.place}).", fix
                )
        listed = {entry.text for entry in included}
        is_limited = any(entry.is_sure for entry in included)
        if is_limited and listed.isdisjoint((engine_id, None, "junit-platform-suite")):
            only = ", ".join(sorted(filter(None, listed)))
            return Obstacle(
                NO_ENGINE, f"Gradle's {name} task includes only the engines {only} ({included[0].place}).", fix
            )
        is_included = not included or any(entry.text == engine_id and entry.is_sure for entry in included)
        if (is_included or listed == {engine_id}) and not any(entry.text in (engine_id, None) for entry in excluded):
            return YES
        return f"The engines of the {name} task depend on {(included + excluded)[0].place}."
