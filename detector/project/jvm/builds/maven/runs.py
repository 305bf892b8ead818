"""One execution of Surefire or Failsafe, at one release."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from detector.languages.maven.facts import Dependency
from detector.languages.maven.testng_suite import SuiteFile
from detector.project.jvm.builds import libraries as known
from detector.project.jvm.builds import model
from detector.project.jvm.builds.libraries import ENGINE_LIBRARIES, Driver, drivers_for
from detector.project.jvm.builds.maven import providers, releases
from detector.project.jvm.builds.maven.classpath import Classpath, Classpaths
from detector.project.jvm.builds.maven.providers import Providers, providers_for
from detector.project.jvm.builds.maven.releases import Release
from detector.project.jvm.builds.maven.selection import Selection
from detector.project.jvm.builds.maven.settings import Settings
from detector.project.jvm.builds.maven.suite_files import SuiteSelection
from detector.project.jvm.builds.model import CANNOT_TELL, YES, Answer, Obstacle, TestRun


@dataclass(kw_only=True, eq=False)
class SurefireRun(TestRun):
    settings: Settings
    # As written, so it may be empty or stand for several releases.
    version: str
    release: Release
    classpaths: Classpaths
    plugin_dependencies: tuple[Dependency, ...]
    suite_files: Mapping[str, SuiteFile]
    # Why nothing can be concluded from what the POM lacks, as a sentence.
    doubt: str
    has_failsafe: bool
    _abilities: dict[str, Answer] = field(default_factory=dict)

    def selects(self, class_name: str) -> Answer:
        if flag := self.settings.literal_skip:
            return Obstacle(
                model.SWITCHED_OFF,
                f"{self.settings.tool} has <{flag}>true</{flag}> for {self._place}, and no profile undoes that.",
                f"Remove <{flag}>, or set it by a property so that a command can override it.",
            )
        answers = [selection.selects(class_name) for selection in self._selections]
        return (
            next((answer for answer in answers if not isinstance(answer, Obstacle)), answers[0])
            if answers
            else CANNOT_TELL
        )

    @cached_property
    def _selections(self) -> list[Selection | SuiteSelection]:
        if self.settings.values("testClassesDirectory"):
            return []
        by_patterns = Selection(self.settings, self.release, bool(self.doubt), self.has_failsafe)
        if self._suites is None:
            return [by_patterns]
        is_certain = self.providers.names == (providers.TESTNG,) and not self.settings.values("test", "test")
        return [self._suites] if is_certain else [self._suites, by_patterns]

    @cached_property
    def _suites(self) -> SuiteSelection | None:
        listed = [part.strip() for text in self.settings.list_of("suiteXmlFiles") for part in text.split(",")]
        paths = [self.settings.pom.locate(path) for path in listed if path]
        return SuiteSelection(paths, self.suite_files, self._place) if paths else None

    @property
    def classpath(self) -> Classpath:
        return self.classpaths.of_tests(self.settings.pom)

    @cached_property
    def plugin_classpath(self) -> Classpath:
        return self.classpaths.of_plugin(self.settings.pom, self.plugin_dependencies)

    @cached_property
    def providers(self) -> Providers:
        return providers_for(self.release, self.classpath.libraries, self.plugin_classpath.libraries)

    @cached_property
    def engine_doubt(self) -> str:
        """Why there may be more engines or providers than are known, as a sentence."""
        if unknown := providers.unknown_providers(self.plugin_classpath.libraries):
            return f"{self.settings.tool} has the dependency {unknown[0]}, which may be a provider."
        if self.settings.values("additionalClasspathDependencies"):
            return f"{self.settings.tool} has additional class path dependencies."
        return self.doubt or self.classpath.unknown or self.plugin_classpath.unknown

    def can_run(self, framework_id: str) -> Answer:
        if framework_id not in self._abilities:
            self._abilities[framework_id] = self._ability(framework_id)
        return self._abilities[framework_id]

    def _ability(self, framework_id: str) -> Answer:
        libraries = self.classpath.libraries
        needed = drivers_for(framework_id, libraries)
        if needed is None:
            return CANNOT_TELL
        if needed & self.providers.drivers:
            return YES
        # Its tests compile, so a library that is not known to be there comes with something else.
        is_declared = framework_id in known.frameworks_among(libraries)
        may_be_undeclared = Driver.JUNIT4_RUNNER in needed and self.providers.names == (providers.PLATFORM,)
        if self.engine_doubt or not (is_declared or may_be_undeclared):
            return CANNOT_TELL
        return self._obstacle(needed)

    def _obstacle(self, needed: frozenset[Driver]) -> Obstacle:
        tool = f"{self.settings.tool} {self.version}" if releases.is_exact(self.version) else self.settings.tool
        engine = next(driver for driver in ENGINE_LIBRARIES if driver in needed)
        add_engine = f"Add {ENGINE_LIBRARIES[engine]} as a test dependency."
        chosen = " and ".join(self.providers.names)
        is_plain = chosen == providers.PLAIN
        has_runner = bool(needed.difference(ENGINE_LIBRARIES))
        if self.providers.are_named and providers.PLATFORM not in self.providers.names:
            cause = f"{self._place} gives {tool} the {chosen} provider, which does not run these tests."
            return Obstacle(model.OTHER_PROVIDER, cause, "Remove the provider from the plugin's dependencies.")
        if self.release < releases.HAS_PLATFORM and not has_runner and not self.providers.are_named:
            cause = f"{self._place} uses {tool}, and the JUnit Platform needs version 2.22.0 or later."
            return Obstacle(model.OLD_SUREFIRE, cause, "Upgrade the plugin.", spares_plain_methods=is_plain)
        if chosen == providers.TESTNG or Driver.TESTNG_RUNNER in needed:
            cause = f"{self._place} has both TestNG and JUnit, and {tool} runs only its {chosen} provider."
            fix = f"Use version 3 of the plugin with {known.TESTNG_ENGINE}, or name both providers as its dependencies."
            return Obstacle(model.OTHER_PROVIDER, cause, fix)
        if known.PLATFORM_RUNNER in self.classpath.libraries and providers.PLATFORM not in self.providers.names:
            cause = f"{self._place} has junit-platform-runner, which makes {tool} use JUnit 4 and not the Platform."
            return Obstacle(model.OTHER_PROVIDER, cause, "Replace junit-platform-runner with junit-platform-suite.")
        if providers.PLATFORM in self.providers.names:
            cause = f"{tool} runs {self._place} on the JUnit Platform without {engine.value}, which these tests need."
            return Obstacle(model.NO_ENGINE, cause, add_engine)
        cause = f"{self._place} lacks {engine.value}, so {tool} does not start the JUnit Platform."
        return Obstacle(model.NO_ENGINE, cause, add_engine, spares_plain_methods=is_plain)

    def runs_methods_with_values(self) -> Answer:
        suites = self._suites
        if suites and suites.allows_return_values:
            return YES
        if self.doubt or (suites and not suites.is_complete):
            return CANNOT_TELL
        return Obstacle(model.VALUE_RETURNED, f"No suite file of {self._place} sets allow-return-values.", "")

    def drivers(self) -> frozenset[Driver] | None:
        return None if self.doubt else self.providers.drivers

    @property
    def _place(self) -> str:
        return self.settings.pom.path
