"""The modules of a repository, and which runner reaches each file."""

from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatchcase

from detector.languages import COMMANDS, OTHER_BUILD
from detector.languages.python import PYTHON_INI, PYTHON_REQUIREMENTS, PYTHON_TOML
from detector.languages.python.facts import AnyStatement, Assignment, Import, Settings
from detector.project.folders import folders_above, is_within
from detector.project.modules import ModuleMap
from detector.project.paths import name_of, parent_of
from detector.project.project import Project
from detector.project.python.commands import Commands
from detector.project.python.conftests import Conftests
from detector.project.python.names import Names
from detector.project.python.pytest_config import Miss, PytestConfig, configs_by_folder
from detector.report import ROOT_MODULE
from detector.signals import is_test_path

_DISCOVERY_PATTERN = "test*.py"
_RUNNER_SCRIPTS = ("runtests.py", "run_tests.py")


@dataclass(frozen=True, slots=True)
class Reach:
    # The nearest configuration, or pytest's defaults.
    config: PytestConfig
    uses_pytest: bool
    by_pytest: bool
    # By unittest's or Django's discovery, which finds only `TestCase` classes.
    by_discovery: bool
    # Why the main runner does not reach it. None also where that cannot be told.
    miss: Miss | None
    # Whether discovery is known to be in use, and not just possible.
    is_surely_discovered: bool = False


class Runs:
    def __init__(self, project: Project, names: Names) -> None:
        self._names = names
        self.conftests = Conftests(names)
        self.settings: dict[str, Settings] = {
            file.path: file.facts for file in project.files_in(PYTHON_TOML, PYTHON_INI, PYTHON_REQUIREMENTS)
        }
        self.configs = configs_by_folder(self.settings, names.imports.stems)
        self._defaults = PytestConfig("", "", {}, set())
        self.manifests = self._manifests()
        self._modules = ModuleMap(self.manifests)
        self._bazel_folders = {
            parent_of(file.path) for file in project.files_in(OTHER_BUILD) if name_of(file.path) != "build.xml"
        }
        self.commands = Commands(
            [
                *((file.path, file.facts) for file in project.files_in(COMMANDS)),
                *((path, found.commands) for path, found in self.settings.items()),
                *((path, file.facts.commands) for path, file in names.files.items() if _is_script(path)),
            ]
        )
        self.requirements: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for path, facts in (*self.settings.items(), *((path, file.facts) for path, file in names.files.items())):
            for name, version in facts.requirements.items():
                declared = self.requirements[self.module_of(path)]
                declared[name] = declared.get(name) or version
        self._pytest_modules: set[str] = set()
        self._django_modules: set[str] = set()
        self._custom_runner_modules: set[str] = set()
        self._note_runners()

    def module_of(self, path: str) -> str:
        return self._modules.module_of(path)

    def requires(self, path: str, prefix: str) -> bool:
        """Whether the file's module, or one around it, declares a distribution whose name starts so."""
        modules = (folder or ROOT_MODULE for folder in folders_above(path))
        return any(name.startswith(prefix) for module in modules for name in self.requirements.get(module, ()))

    def configs_above(self, path: str) -> list[PytestConfig]:
        return [self.configs[folder] for folder in folders_above(path) if folder in self.configs]

    def uses_pytest(self, path: str) -> bool:
        is_named = self.commands.start_pytest or self.module_of(path) in self._pytest_modules
        return is_named or bool(self.configs_above(path)) or self.requires(path, "pytest")

    def uses_django(self, path: str) -> bool:
        return self.module_of(path) in self._django_modules

    def may_collect(self, path: str) -> bool:
        """A quick look at the name alone."""
        if name_of(path).startswith("test") or (_is_test_package(path) and self._names.files[path].entry.size):
            return True
        configs = self.configs_above(path) or [self._defaults]
        return any(config.is_test_file(path) or path in config.starts for config in configs)

    def reach(self, path: str) -> Reach:
        module, name = self.module_of(path), name_of(path)
        configs = self.configs_above(path)
        config = configs[0] if configs else self._defaults
        uses_pytest = self.uses_pytest(path)
        is_django_alone = self.uses_django(path) and not uses_pytest
        is_discovery_known = is_django_alone or self.commands.start_unittest
        patterns = (_DISCOVERY_PATTERN, *self.commands.discovery_patterns)
        by_discovery = (is_discovery_known or not configs) and any(fnmatchcase(name, glob) for glob in patterns)
        by_discovery |= _is_test_package(path) and (is_discovery_known or not uses_pytest)
        miss = self._pytest_miss(path, module, configs or [config])
        if is_django_alone and not by_discovery:
            miss = Miss("discovery", "", "pattern", (_DISCOVERY_PATTERN,), path)
        by_pytest = miss is None
        if miss and self.commands.name(path, miss.barrier):
            by_pytest, miss = config.is_test_file(path) or name in self.commands.pytest_files, None
        if miss and self._may_run_otherwise(path, module, miss, has_config=bool(configs)):
            miss = None
        return Reach(config, uses_pytest, by_pytest, by_discovery, miss, by_discovery and is_discovery_known)

    def is_shut_out(self, path: str) -> bool:
        """Whether a configuration of the file's own distribution ignores it, whatever a nearer one says."""
        module = self.module_of(path)
        own = (
            config for config in self.configs_above(path) if module == ROOT_MODULE or is_within(config.folder, module)
        )
        return any((miss := config.miss(path)) and miss.kind == "ignored" for config in own)

    def _pytest_miss(self, path: str, module: str, configs: list[PytestConfig]) -> Miss | None:
        misses = []
        for config in configs:
            # A distribution of its own is tested from its own folder.
            is_apart = module != ROOT_MODULE and not is_within(config.folder, module)
            if not (miss := config.miss(path, started_in=module if is_apart else None)):
                return None if path in config.starts else self.conftests.miss(path)
            misses.append(miss)
        return misses[0]

    def _may_run_otherwise(self, path: str, module: str, miss: Miss, *, has_config: bool) -> bool:
        if parent_of(path) in self._bazel_folders or self.commands.replace_settings:
            return True
        if miss.kind == "name" and self.conftests.define(path, "pytest_collect_file"):
            return True
        if miss.kind in ("name", "discovery") and not has_config:
            has_own_runner = module in self._custom_runner_modules or self.requires(path, "nose")
            return has_own_runner or self._names.files[path].facts.has_main_block
        return False

    def _manifests(self) -> dict[str, str]:
        """By module, its build file."""
        found = [path for path, facts in self.settings.items() if facts.is_manifest]
        for path in self._names.files:
            if name_of(path) == "setup.py" and any(
                isinstance(statement, Import) and statement.module.startswith(("setuptools", "distutils"))
                for statement in self._names.module(path).statements
            ):
                found.append(path)
        return {parent_of(path) or ROOT_MODULE: path for path in reversed(found)}

    def _note_runners(self) -> None:
        for path, file in self._names.files.items():
            name, module = name_of(path), self.module_of(path)
            if name == "manage.py" and "django" in "".join(self._names.module(path).facts.mentions):
                self._django_modules.add(module)
            if name == "conftest.py":
                self._pytest_modules.add(module)
            if name in _RUNNER_SCRIPTS:
                self._custom_runner_modules.add(module)
            for statement in file.facts.body:
                if isinstance(statement, Import):
                    if statement.module == "pytest":
                        self._pytest_modules.add(module)
                    elif "django.test" in (statement.module, f"{statement.module}.{statement.member}"):
                        self._django_modules.add(module)
                elif _replaces_discovery(statement, name):
                    self._custom_runner_modules.add(module)


def _replaces_discovery(statement: AnyStatement, file_name: str) -> bool:
    if statement.name == "TEST_RUNNER" and isinstance(statement, Assignment):
        return "django.test.runner." not in statement.value
    return statement.name == "load_tests" and file_name == "__init__.py"


def _is_test_package(path: str) -> bool:
    """Discovery loads every package that it enters, whatever the pattern."""
    return path.endswith("/__init__.py") and is_test_path(path)


def _is_script(path: str) -> bool:
    """A test that starts pytest says nothing about how it is started itself."""
    name = name_of(path)
    return not name.startswith("test_") and not name.endswith("_test.py")
