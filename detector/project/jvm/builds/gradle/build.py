"""One build: its settings, then its projects in Gradle's order."""

from collections.abc import Iterator
from contextlib import contextmanager

from detector.languages.gradle.facts import Script
from detector.languages.gradle.vocabulary import CHOICES, CREATORS
from detector.project.jvm.builds.gradle.dependencies import CatalogEntry
from detector.project.jvm.builds.gradle.evaluation import Evaluator
from detector.project.jvm.builds.gradle.files import path_in
from detector.project.jvm.builds.gradle.interpreter import Surroundings, TooIntricateError
from detector.project.jvm.builds.gradle.known_plugins import SPRING_BOOT
from detector.project.jvm.builds.gradle.logic import BuildLogic
from detector.project.jvm.builds.gradle.projects import GradleProject, ProjectAccessor
from detector.project.jvm.builds.gradle.repository import Repository
from detector.project.jvm.builds.gradle.scripted import Scripted
from detector.project.jvm.builds.gradle.settings import Settings
from detector.project.jvm.builds.gradle.task_types import extends_test, type_given_to
from detector.project.jvm.builds.gradle.tasks import TestTask
from detector.project.jvm.builds.gradle.values import MISSING, UNKNOWN, Call, Closure, Thing, TypeName, literal

_TASK_SETTINGS = CHOICES | {"includeEngines", "includeTestsMatching", "setIncludes", "setExcludes"}
_PROJECT_SETTINGS = frozenset({"projectDir", "buildFileName"})


class Build(Surroundings):
    def __init__(self, repository: Repository, folder: str, settings_path: str | None) -> None:
        self.repository = repository
        self.tree = repository.tree
        self.folder = folder
        self.settings_path = settings_path
        self.interpreter = Evaluator(self)
        self.hooks = _Hooks(self)
        self.script_classpath = _ScriptClasspath(self)
        self.plugin_versions: dict[str, str] = {}
        self.catalogs: dict[str, CatalogEntry] = {}
        if catalog := repository.catalogs.get(path_in(folder, "gradle/libs.versions.toml")):
            self.catalogs["libs"] = CatalogEntry(catalog)
        self.settings = Settings(self)
        self.root = GradleProject(self, "", folder, None)
        self._current: Scripted = self.settings
        self._logic: tuple[int, BuildLogic] | None = None

    @property
    def logic(self) -> BuildLogic:
        included = self.settings.included_builds
        if self._logic is None or self._logic[0] != len(included):
            self._logic = len(included), BuildLogic(self, included)
        return self._logic[1]

    def configure(self) -> None:
        try:
            self._read_properties(self.settings)
            if self.settings_path:
                self.settings.follow(self.settings_path)
            projects = self.root.with_descendants()
            for project in projects[1:]:
                self._read_properties(project)
            for project in projects:
                self.evaluate(project)
            self.hooks.run("projectsEvaluated", self.root)
            self._doubt_unmet_calls([self.settings, *projects])
        except (TooIntricateError, RecursionError):
            self.settings.doubt(f"The build logic around {self.interpreter.place} is too intricate to follow.")

    def _read_properties(self, owner: Scripted) -> None:
        properties = self.repository.properties.get(path_in(owner.folder, "gradle.properties"), {})
        # A switch is there to be turned on the command line.
        owner.extras.values |= {
            name: UNKNOWN if value in ("true", "false", "") else value for name, value in properties.items()
        }

    def evaluate(self, project: GradleProject) -> None:
        if project.is_evaluated:
            return
        project.is_evaluated = True
        with self.within(project), self.interpreter.regardless():
            if project is self.root:
                self.hooks.run("rootProject", project)
            self.hooks.run("beforeProject", project)
            if project.script:
                project.follow(project.script)
            self.hooks.run("afterProject", project)
            for block, condition in project.after_evaluation:
                with self.interpreter.under(condition):
                    self.interpreter.run(block, project)

    @contextmanager
    def within(self, target: Thing) -> Iterator[None]:
        outer = self._current
        self._current = target if isinstance(target, Scripted) else outer
        yield
        self._current = outer

    def _doubt_unmet_calls(self, owners: list[Scripted]) -> None:
        """A call such as `useJUnitPlatform()` that was never reached shows that some way to it was missed."""
        classes = self.logic.classes
        for path in sorted({path for owner in owners for path in owner.scripts} | classes.keys()):
            script = classes.get(path) or self.repository.scripts[path]
            if not (effect := self._unmet_effect(path, script, is_class=path in classes)):
                continue
            # Any script can call a class of the build logic.
            for owner in [self.settings] if path in classes else [owner for owner in owners if path in owner.scripts]:
                owner.doubt(f"{effect}, in code that could not be followed.")

    def _unmet_effect(self, path: str, script: Script, *, is_class: bool) -> str:
        met = self.interpreter.met_calls
        lines = [line for line in script.choice_lines if (path, line) not in met]
        if lines or (is_class and (script.fault or script.names_runner)):
            return f"{path}:{min(lines, default=1)} may choose a test framework"
        lines = [line for line, name in script.created_types if (path, line) not in met and self._is_test_type(name)]
        return f"{path}:{min(lines)} may add a Test task" if lines else ""

    def _is_test_type(self, name: str) -> bool:
        return any(extends_test(found, self.interpreter) for found in (TypeName(name), self.declared(name)))

    def as_project(self, value: object) -> GradleProject | None:
        if isinstance(value, ProjectAccessor):
            return value.project
        return value if isinstance(value, GradleProject) else None

    def declared(self, name: str) -> object:
        return self.logic.declared(name)

    def on_unknown_call(self, call: Call, *, has_receiver: bool) -> bool:
        current, place = self._current, self.interpreter.place
        if call.name in _TASK_SETTINGS:
            current.doubt(f"{place} calls {call.name} on a task that could not be identified.")
        elif call.name in ("setProjectDir", "setBuildFileName"):
            self.on_unknown_assignment("projectDir")
        elif call.name == "apply" and has_receiver and not call.block:
            current.doubt(f"{place} applies something to a project that could not be identified.")
        elif call.name in CREATORS and has_receiver and extends_test(type_given_to(call), self.interpreter):
            current.doubt(f"{place} adds a Test task to a project that could not be identified.")
        elif any(isinstance(value, TestTask) for value in call.values) and call.name.startswith(("config", "setup")):
            current.doubt(f"{place} hands a Test task to {call.name}, which could not be followed.")
        elif has_receiver and call.name in ("dependencies", "test") and call.block and call.block.block.is_telling:
            with self.interpreter.under(place):
                for project in (current if isinstance(current, GradleProject) else self.root).with_descendants():
                    if isinstance(member := project.get(call.name), Thing):
                        self.interpreter.run(call.block, member)
            return call.name == "dependencies"
        elif any("vintage" in value for value in call.values if isinstance(value, str)):
            current.doubt(f"{place} names the Vintage engine in a call that could not be followed.")
        return False

    def on_unknown_assignment(self, name: str) -> None:
        if name == "projectDir" and self.settings.computed_include:
            # It places a project that is unknown anyway.
            return
        if name == "testClassesDirs" or (name in _PROJECT_SETTINGS and self._current is self.settings):
            self._current.doubt(f"{self.interpreter.place} sets {name} on something that could not be identified.")


class _Hooks(Thing):
    """The object `gradle`, by which a script reaches projects that are yet to be configured."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._blocks: list[tuple[str, Closure, str]] = []

    def get(self, name: str) -> object:
        return self if name == "lifecycle" else self._build.root if name == "rootProject" else MISSING

    def call(self, call: Call) -> object:
        moment = "beforeProject" if call.name == "allprojects" else call.name
        if not call.block or moment not in ("beforeProject", "afterProject", "rootProject", "projectsEvaluated"):
            return MISSING
        self._blocks.append((moment, call.block, self._build.interpreter.condition))
        return UNKNOWN

    def run(self, moment: str, project: GradleProject) -> None:
        for wanted, block, condition in list(self._blocks):
            if wanted == moment:
                with self._build.interpreter.under(condition):
                    self._build.interpreter.run(block, None if moment == "projectsEvaluated" else project)


class _ScriptClasspath(Thing):
    """The `dependencies` of `buildscript`, where an older build gives Spring Boot's version."""

    def __init__(self, build: Build) -> None:
        self._build = build

    def call(self, call: Call) -> object:
        name, _, version = (literal(call.first) or "").rpartition(":")
        if name == f"{SPRING_BOOT}:spring-boot-gradle-plugin":
            self._build.plugin_versions[SPRING_BOOT] = version
        return UNKNOWN if call.name == "classpath" else MISSING
