"""Node's own runner, node:test."""

from collections.abc import Iterator

from detector.frameworks.javascript.base import HOOKS, JsFramework, Launch, names, words
from detector.project.javascript.commands import Arguments
from detector.project.javascript.configuration import ConfigReader
from detector.project.javascript.selection import Selection, glob_in, place_matchers

_DEFAULT_PATTERNS = ("**/test/**", "**/{test,test-*,*[._-]test}.?([cm])[jt]s")


class NodeTest(JsFramework):
    def arguments_in(self, command: tuple[str, ...]) -> Arguments | None:
        return super().arguments_in(command) if "--test" in command else None

    def selections(self, launch: Launch, reader: ConfigReader) -> Iterator[Selection]:
        folder, places = launch.folder, launch.arguments.places
        include = [found for place in places for found in place_matchers(folder, place, "**")]
        yield Selection(roots=[folder], include=include or [glob_in(folder, found) for found in _DEFAULT_PATTERNS])


NODE_TEST = NodeTest(
    id="node-test",
    label="node:test",
    family="node:test",
    colour=20,
    modules=("node:test",),
    default_export="test",
    has_globals=False,
    vocabulary={**words("test", "it test"), **words("suite", "describe suite"), **HOOKS},
    modifiers={"skip": "skipped", "only": "focused", "todo": "todo", "expectFailure": "xfail"},
    utilities=names("mock run snapshot assert"),
    options={"skip": "skipped", "only": "focused", "todo": "todo", "expectFailure": "xfail"},
    switches={"context.skip": "skipped", "context.todo": "todo"},
    has_subtests=True,
    focus_effect="a run with --test-only leaves out the other tests",
    launchers=names("borp"),
    programs=names("node tsx"),
    valued_options=names(
        "--import --require -r --loader --experimental-loader --test-reporter --test-reporter-destination --env-file "
        "--test-name-pattern --test-skip-pattern --test-concurrency --test-timeout --conditions -C --tsconfig "
        "--test-coverage-include --test-coverage-exclude"
    ),
    config_options=(),
    selecting_settings="the files or patterns after --test",
)
