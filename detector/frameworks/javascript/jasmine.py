"""Jasmine."""

from collections.abc import Iterator
from functools import partial

from detector.frameworks.javascript.base import HOOKS, PREFIXED, JsFramework, Launch, names, words
from detector.project.javascript.configuration import ConfigReader, setting
from detector.project.javascript.resolver import joined
from detector.project.javascript.selection import Selection, glob_in, items_of, split_globs
from detector.project.javascript.values import UNKNOWN
from detector.project.paths import parent_of


class Jasmine(JsFramework):
    def folder_for(self, config: str) -> str:
        return parent_of(config).removesuffix("spec/support").rstrip("/")

    def selections(self, launch: Launch, reader: ConfigReader) -> Iterator[Selection]:
        places = [place for place in launch.arguments.places if "=" not in place]
        if places:
            yield Selection(roots=[launch.folder], include=[glob_in(launch.folder, place) for place in places])
            return
        for config in reader.configs_in(launch.config) if launch.config else [UNKNOWN]:
            inner = setting(config, "spec_dir") or "."
            if type(inner) is not str:
                yield Selection(roots=[launch.folder])
                continue
            matcher = partial(glob_in, joined(launch.folder, inner))
            patterns = [*items_of(setting(config, "helpers")), *items_of(setting(config, "spec_files"), [UNKNOWN])]
            include, exclude = split_globs(patterns, matcher)
            yield Selection(roots=[launch.folder], include=include, exclude=exclude)


JASMINE = Jasmine(
    id="jasmine",
    label="Jasmine",
    family="Jasmine",
    colour=18,
    helpers=names("jasmine"),
    vocabulary={**words("test", "it"), **words("suite", "describe"), **PREFIXED, **HOOKS},
    switches={"pending": "skipped"},
    focus_effect="Jasmine leaves out every other test of the run",
    packages=("jasmine", "jasmine-core", "jasmine-node", "@types/jasmine"),
    launchers=names(
        "karma-jasmine protractor jasmine-browser-runner @wdio/jasmine-framework gulp-jasmine grunt-contrib-jasmine "
        "jasmine-node @bazel/jasmine"
    ),
    programs=names("jasmine jasmine-ts"),
    valued_options=names("--config --require --helper --reporter --filter"),
    config_options=("--config",),
    default_configs=tuple(f"spec/support/jasmine.{suffix}" for suffix in ("mjs", "json", "js")),
    other_configs=r"jasmine[\w.-]*\.json",
    selecting_settings="spec_dir or spec_files",
)
