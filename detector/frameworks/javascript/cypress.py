"""Cypress, which has Mocha inside."""

from collections.abc import Iterator

from detector.frameworks.javascript.base import SCRIPT_SUFFIXES, JsFramework, Launch, names
from detector.frameworks.javascript.mocha import BDD_WORDS
from detector.project.javascript.commands import Arguments
from detector.project.javascript.configuration import ConfigReader, setting
from detector.project.javascript.resolver import joined
from detector.project.javascript.selection import Selection, certain_items, glob_in, items_of
from detector.project.javascript.values import Value
from detector.project.paths import parent_of

_DEFAULT_PATTERNS = {"e2e": "cypress/e2e/**/*.cy.{js,jsx,ts,tsx}", "component": "**/*.cy.{js,jsx,ts,tsx}"}


class Cypress(JsFramework):
    def arguments_in(self, command: tuple[str, ...]) -> Arguments | None:
        arguments = super().arguments_in(command)
        return arguments if arguments and arguments.places[:1] in (["run"], ["open"]) else None

    def selections(self, launch: Launch, reader: ConfigReader) -> Iterator[Selection]:
        changes = " ".join(launch.arguments.all("--config", "-c"))
        if not launch.config or "specPattern" in changes or launch.arguments.has("--project", "-P"):
            yield Selection(roots=[launch.folder])
            return
        for folder in dict.fromkeys((launch.folder, parent_of(launch.config))):
            for config in reader.configs_in(launch.config):
                if launch.config.endswith(".json"):
                    yield _before_version_10(config, folder)
                    continue
                for kind, default in _DEFAULT_PATTERNS.items():
                    if (section := setting(config, kind)) is not None:
                        patterns = items_of(setting(section, "specPattern"), [default])
                        ignored = certain_items(setting(section, "excludeSpecPattern"))
                        yield Selection(
                            roots=[folder],
                            include=[glob_in(folder, pattern) for pattern in patterns],
                            exclude=[glob_in(folder, pattern) for pattern in ignored],
                        )


def _before_version_10(config: Value, folder: str) -> Selection:
    inner = setting(config, "integrationFolder") or "cypress/integration"
    known = [glob_in(joined(folder, inner), "**")] if type(inner) is str else []
    return Selection(roots=[folder], include=[*known, None])


CYPRESS = Cypress(
    id="cypress",
    label="Cypress",
    family="Cypress",
    colour=17,
    modules=("local-cypress",),
    helpers=names("cy Cypress"),
    is_told_by_helpers=True,
    vocabulary=BDD_WORDS,
    modifiers={"skip": "skipped", "only": "focused"},
    tables=names("each"),
    switches={"this.skip": "skipped"},
    awaits_suites=False,
    focus_effect="Cypress leaves out the other tests of this file",
    nesting_effect="neither runs the inner one nor says so",
    packages=("cypress",),
    programs=names("cypress"),
    valued_options=names("--config -c --config-file -C"),
    config_options=("--config-file", "-C"),
    default_configs=(*(f"cypress.config{suffix}" for suffix in SCRIPT_SUFFIXES), "cypress.json"),
    other_configs=r"cypress[\w.-]*[.-]config(?:[.-][\w.-]+)?\.[cm]?[jt]s",
    selecting_settings="specPattern or excludeSpecPattern",
)
