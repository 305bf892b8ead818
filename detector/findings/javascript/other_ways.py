"""The ways in which a file may run although no runner's patterns select it."""

import re
from functools import cache, cached_property

from detector.frameworks.javascript import FRAMEWORKS
from detector.frameworks.javascript.base import names
from detector.frameworks.javascript.census import JsCensus
from detector.frameworks.javascript.runs import Run
from detector.project.folders import is_inside
from detector.project.javascript.commands import Command, program_of
from detector.project.javascript.globs import glob
from detector.project.javascript.layout import is_test_side
from detector.project.javascript.resolver import joined
from detector.project.paths import parent_of

_TEST_SCRIPT = re.compile(r"(?!pre|post)(?:.*[:_-])?(?:tests?|specs?|e2e|unit|integration)(?:[:_-].*)?")
_OTHER_CHECK = re.compile(r"[:_-](?:types?|typings|typecheck|dts|lint|eslint|format|prettier|build|size|knip)\b")
_LAUNCHER_NAME = re.compile(r"(?:^|/)(?:[\w.-]*run[\w.-]*|tests?|index|all|cli|main)\.\w+$", re.IGNORECASE)
_INTERPRETERS = names("node tsx ts-node")
_MANAGERS = names("npm yarn pnpm")
_MANAGER_VERBS = names("run run-script test t install i ci workspace workspaces build")
_COMPILED_FOLDER = re.compile(r"(?<![^/])(?:lib|es|esm|cjs)/")
_PREFIXES = frozenset({"cross-env", "env", "npx", "nyc", "c8", "dotenv", "xvfb-run", "time", "exec"})
# Programs that start no tests, or only other scripts.
_HARMLESS = names(
    "run-s run-p npm-run-all turbo lerna concurrently start-server-and-test echo exit true rm rimraf "
    "mkdir cp cat tsc vue-tsc tsd eslint prettier standard xo biome oxlint jshint tslint codecov coveralls report "
    "playwright cypress wait-on export set"
)
_STARTS_TESTS = re.compile(r"jest|vitest|mocha|jasmine|playwright|cypress|^(?:--)?test|^node$|^tsx$")


class OtherWays:
    def __init__(self, census: JsCensus) -> None:
        self._census = census
        self._workspace = census.workspace
        self._takes_any = cache(self._takes_any_file)

    def may_run(self, path: str, runs: list[Run]) -> bool:
        """`runs` are those of its own framework, none of which selects it."""
        packages = self._workspace.packages_above(path)
        return (
            path in self._workspace.imported_files
            or path in self._census.runs.setup_files
            or any(package.manifest is None or package.path in self._with_own_launcher for package in packages)
            or any(is_inside(path, folder) for folder in self._gathering_folders)
            or not all(self._takes_any(run) or _would_take_renamed(run, path) for run in runs)
            or self._is_in_other_project(path, runs)
            or self._is_compiled_copy(path)
            or any(matcher.search(f"/{path}") for matcher in self._named_in_commands)
        )

    def _takes_any_file(self, run: Run) -> bool:
        """A configuration that finds no test at all is for files that a build makes, or is misread."""
        siblings = [
            other for other in self._census.runs.all if other.source == run.source and other.folder == run.folder
        ]
        return any(other.selection.takes(path) for path in self._census.rows for other in siblings)

    def _is_compiled_copy(self, path: str) -> bool:
        """Of a test that does run, as `lib/a.test.js` is of `src/a.test.ts`."""
        source = _COMPILED_FOLDER.sub("src/", path, count=1).removesuffix(".js")
        return path.endswith(".js") and any(source + suffix in self._census.rows for suffix in (".ts", ".tsx"))

    def _is_in_other_project(self, path: str, runs: list[Run]) -> bool:
        packages = self._workspace.packages_above(path)
        if not packages or any(is_inside(f"{run.folder}/", packages[0].folder) for run in runs):
            return False
        return "test" in packages[0].scripts or is_test_side(packages[0].path)

    @cached_property
    def _gathering_folders(self) -> set[str]:
        """The packages with test code or tooling that finds its files at run time."""
        workspace = self._workspace
        gatherers = [path for path in workspace.sources if workspace.script(path).gathers_files]
        return {
            next((package.folder for package in workspace.packages_above(path)), "")
            for path in gatherers
            if "test" in path.lower() or "spec" in path.lower()
        }

    @cached_property
    def _with_own_launcher(self) -> set[str]:
        return {
            path
            for path, name, command in self._census.runs.script_commands
            if _TEST_SCRIPT.fullmatch(name) and not _OTHER_CHECK.search(name) and not self._is_understood(command)
        }

    def _is_understood(self, command: Command) -> bool:
        words = [word for word in command.words if "=" not in word and word not in _PREFIXES and word[:1] != "-"]
        if not words or program_of(words[0]) in _HARMLESS or _starts_runner(command):
            return True
        if (at := next((at for at, word in enumerate(words) if word in _MANAGERS), None)) is not None:
            # `yarn gulp` starts a program, unless the package has a script of that name.
            rest = words[at + 1 :]
            package = self._workspace.packages.get(command.folder)
            is_script = not rest or rest[0] in _MANAGER_VERBS or (package is not None and rest[0] in package.scripts)
            return is_script or any(word in _HARMLESS or word.startswith("test") for word in rest)
        path = joined(command.folder, words[1]) if words[0] in _INTERPRETERS and len(words) > 1 else ""
        if path not in self._workspace.sources or _LAUNCHER_NAME.search(path):
            return False
        script = self._workspace.script(path)
        return not (script.names_runner or script.gathers_files)

    @cached_property
    def _named_in_commands(self) -> list[re.Pattern[str]]:
        """A command's folder may not be known, so what it names may begin at any folder."""
        runs = self._census.runs
        commands = [command for _, command in runs.ci_commands]
        commands += [command for _, _, command in runs.script_commands if not _starts_runner(command)]
        words = {
            word.rpartition("=")[2].removeprefix("./").rstrip("/")
            for command in commands
            if any(_STARTS_TESTS.search(program_of(word)) for word in command.words)
            for word in command.words
            if "/" in word or "." in word
        }
        for _, command in runs.ci_commands:
            given = (framework.arguments_in(command.words) for framework in FRAMEWORKS)
            words.update(place for arguments in given if arguments for place in arguments.places)
        known = [parent_of(word.partition("$")[0]) if "$" in word else word for word in words]
        return [found for word in known if word.strip(".") and (found := glob(f"**/{word}{{,/**}}"))]


def _would_take_renamed(run: Run, path: str) -> bool:
    folder, suffix = parent_of(path), path.rpartition(".")[2]
    return any(run.selection.takes(joined(folder, f"a.{infix}.{suffix}")) for infix in ("test", "spec", "cy"))


def _starts_runner(command: Command) -> bool:
    return any(framework.arguments_in(command.words) for framework in FRAMEWORKS)
