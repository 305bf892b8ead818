"""Playwright Test."""

import re
from collections.abc import Iterator

from detector.frameworks.javascript.base import HOOKS, SCRIPT_SUFFIXES, JsFramework, Launch, names, words
from detector.project.javascript.commands import Arguments
from detector.project.javascript.configuration import ConfigReader, setting
from detector.project.javascript.resolver import joined
from detector.project.javascript.selection import Matcher, Selection, certain_items, glob_in, items_of, regex_of
from detector.project.javascript.values import Value
from detector.project.paths import parent_of

_DEFAULT_MATCH = ("**/*.@(spec|test).?(c|m)[jt]s?(x)",)


class Playwright(JsFramework):
    def arguments_in(self, command: tuple[str, ...]) -> Arguments | None:
        arguments = super().arguments_in(command)
        return arguments if arguments and arguments.places and arguments.places.pop(0) == "test" else None

    def selections(self, launch: Launch, reader: ConfigReader) -> Iterator[Selection]:
        folder = parent_of(launch.config) if launch.config else launch.folder
        for config in reader.configs_in(launch.config) if launch.config else [{}]:
            for project in items_of(setting(config, "projects")) or [{}]:
                inner, match, ignore = (
                    setting(config, key) if (own := setting(project, key)) is None else own
                    for key in ("testDir", "testMatch", "testIgnore")
                )
                for place in items_of(inner, ["."]):
                    if type(place) is str:
                        yield Selection(
                            roots=[joined(folder, place)],
                            include=[_matcher(pattern) for pattern in items_of(match, _DEFAULT_MATCH)],
                            exclude=[_matcher(pattern) for pattern in certain_items(ignore)],
                        )
                    else:
                        yield Selection(roots=[""])


def _matcher(pattern: Value) -> Matcher:
    """A glob may begin at any folder, and ignores case."""
    if type(pattern) is not str:
        return regex_of(pattern)
    matcher = glob_in("", "**/" + pattern.removeprefix("**/").removeprefix("./").lstrip("/"))
    return matcher and re.compile(matcher.pattern, re.IGNORECASE)


PLAYWRIGHT = Playwright(
    id="playwright",
    label="Playwright",
    family="Playwright",
    colour=19,
    modules=("@playwright/test", "playwright/test", "@playwright/experimental-ct-*", "@nuxt/test-utils/playwright"),
    default_export="test",
    has_globals=False,
    vocabulary={**words("test", "test _baseTest"), **words("suite", "describe"), **HOOKS},
    modifiers={
        "skip": "skipped",
        "fixme": "skipped",
        "only": "focused",
        "fail": "xfail",
        **dict.fromkeys(("serial", "parallel"), "active"),
    },
    builders=names("extend"),
    utilities=names("step use configure slow setTimeout info expect abort"),
    mergers=names("mergeTests"),
    switches={"test.skip": "skipped", "test.fixme": "skipped", "test.fail": "xfail"},
    bodiless=None,
    focus_effect="Playwright leaves out every other test of the run, or fails it under forbidOnly",
    packages=("@playwright/test",),
    programs=names("playwright"),
    valued_options=names("--config -c"),
    default_configs=tuple(f"playwright.config{suffix}" for suffix in SCRIPT_SUFFIXES),
    other_configs=r"playwright[\w.-]*[.-]config(?:[.-][\w.-]+)?\.[cm]?[jt]s",
    selecting_settings="testDir, testMatch or testIgnore",
)
