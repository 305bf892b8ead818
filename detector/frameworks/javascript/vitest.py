"""Vitest."""

from collections.abc import Iterator
from functools import partial

from detector.frameworks.javascript.base import HOOKS, SCRIPT_SUFFIXES, JsFramework, Launch, names, words
from detector.project.javascript.configuration import ConfigReader, merge, setting
from detector.project.javascript.resolver import joined
from detector.project.javascript.selection import Selection, certain_items, glob_in, items_of, split_globs, texts_of
from detector.project.javascript.values import UNKNOWN, Value
from detector.project.paths import name_of, parent_of

_DEFAULT_INCLUDE = ("**/*.{test,spec}.?(c|m)[jt]s?(x)",)
_TYPE_TESTS = ("**/*.{test,spec}-d.?(c|m)[jt]s?(x)",)
_WORKSPACE_FILES = [f"vitest.{kind}{end}" for kind in ("workspace", "projects") for end in (*SCRIPT_SUFFIXES, ".json")]
_OVERRIDES = ("--root", "-r", "--dir", "--workspace", "--include")


class Vitest(JsFramework):
    def is_configured_by(self, path: str, reader: ConfigReader) -> bool:
        if "vitest" in name_of(path):
            return True
        return any(type(setting(config, "test")) is dict for config in reader.configs_in(path))

    def selections(self, launch: Launch, reader: ConfigReader) -> Iterator[Selection]:
        if launch.arguments.has(*_OVERRIDES):
            yield Selection(roots=[launch.folder])
            return
        # Which folder a configuration elsewhere takes for its root has changed between versions.
        for folder in dict.fromkeys((launch.folder, parent_of(launch.config) if launch.config else launch.folder)):
            for config in reader.configs_in(launch.config) if launch.config else [{}]:
                projects = config if type(config) is list else setting(config, "test", "projects")
                projects = projects or setting(config, "test", "workspace")
                if projects is None or projects is UNKNOWN:
                    selection = _selection(config, folder, has_globals=launch.arguments.has("--globals"))
                    selection.include += [None] if projects else []
                    yield selection
                else:
                    yield from self._projects(items_of(projects), config, folder, reader)

    def _projects(self, projects: list[Value], parent: Value, folder: str, reader: ConfigReader) -> Iterator[Selection]:
        for project in projects:
            if type(project) is not str:
                base = setting(project, "extends")
                if type(base) is str:
                    path = reader.workspace.resolver.file_at(joined(folder, base))
                    base = reader.configs_in(path)[0] if path else UNKNOWN
                yield _selection(merge(parent if base is True else base or None, project, joins_lists=True), folder)
            elif not project.startswith("!"):
                places = reader.places_matching(glob_in(folder, project.rstrip("/")))
                if not places:
                    yield Selection(roots=[folder])
                for place in places:
                    path = place if reader.workspace.has_file(place) else self.config_in(place, reader)
                    for config in reader.configs_in(path) if path else [{}]:
                        yield _selection(config, parent_of(path) if path else place)


def _selection(config: Value, folder: str, *, has_globals: bool = False) -> Selection:
    test = setting(config, "test")
    root, inner = setting(test, "root") or setting(config, "root") or ".", setting(test, "dir") or "."
    if type(root) is not str or type(inner) is not str:
        return Selection(roots=[folder])
    base = joined(folder, root, inner)
    patterns = items_of(setting(test, "include"), _DEFAULT_INCLUDE)
    others = [*items_of(setting(test, "includeSource")), *items_of(setting(test, "typecheck", "include"), _TYPE_TESTS)]
    others += [
        found for one in items_of(setting(test, "browser", "instances")) for found in texts_of(setting(one, "include"))
    ]
    include, exclude = split_globs([*others, *patterns], partial(glob_in, base))
    for pattern in certain_items(setting(test, "exclude")):
        if type(pattern) is str:
            exclude += [glob_in(base, pattern), glob_in(base, pattern.rstrip("/") + "/**")]
    return Selection(
        roots=["" if any(type(found) is str and found.startswith(("..", "/")) for found in patterns) else base],
        include=include,
        exclude=exclude,
        setup=[joined(folder, root, found) for found in texts_of(setting(test, "setupFiles"))],
        has_globals=has_globals or setting(test, "globals") not in (None, False),
    )


VITEST = Vitest(
    id="vitest",
    label="Vitest",
    family="Vitest",
    colour=11,
    modules=("vitest", "@effect/vitest", "@fast-check/vitest", "vite-plus/test"),
    helpers=names("vi"),
    vocabulary={**words("test", "it test"), **words("suite", "describe suite"), **HOOKS},
    modifiers={
        "skip": "skipped",
        "only": "focused",
        "todo": "todo",
        "fails": "xfail",
        **dict.fromkeys(("concurrent", "sequential", "shuffle"), "active"),
    },
    builders=names("skipIf runIf extend"),
    tables=names("each for prop"),
    utilities=names("override aroundEach aroundAll"),
    options={"skip": "skipped", "only": "focused", "todo": "todo", "fails": "xfail"},
    switches={"context.skip": "skipped"},
    focus_effect="Vitest skips the other tests of this file, and by default fails it in CI",
    packages=("vitest",),
    launchers=names("@nx/vite @nx/vitest @analogjs/vitest-angular vite-plus"),
    programs=names("vitest"),
    valued_options=names("--config -c"),
    default_configs=(
        *_WORKSPACE_FILES,
        *(f"{name}.config{end}" for name in ("vitest", "vite") for end in SCRIPT_SUFFIXES),
    ),
    other_configs=r"vite(?:st)?[\w.-]*[.-]config(?:[.-][\w.-]+)?\.[cm]?[jt]s",
    looks_upwards=True,
    selecting_settings="test.include or test.exclude",
)
