"""A build's own plugins and helpers, in buildSrc or an included build."""

from functools import cached_property
from typing import TYPE_CHECKING

from detector.languages.gradle.facts import ASSIGN, BLOCK, CALL, Node, Script
from detector.project.folders import is_within
from detector.project.jvm.builds.gradle.dispatch import Instance
from detector.project.jvm.builds.gradle.evaluation import is_declaration
from detector.project.jvm.builds.gradle.files import path_in
from detector.project.jvm.builds.gradle.values import MISSING, Scope, literal
from detector.project.modules import folder_of

if TYPE_CHECKING:
    from detector.project.jvm.builds.gradle.build import Build

_PLUGIN_BUILDERS = frozenset({"kotlin-dsl", "groovy-gradle-plugin", "java-gradle-plugin", "gradlePlugin"})
_MOST_CLASSES = 200


class BuildLogic:
    def __init__(self, build: "Build", included_builds: list[str]) -> None:
        self._build = build
        own = path_in(build.folder, "buildSrc")
        scripts = build.repository.scripts
        self._paths = [path for root in (own, *included_builds) for path in scripts if is_within(path, root)]
        self._plugin_builds = [
            path for path in self._paths if "/src/" not in path and _mentions(scripts[path], _PLUGIN_BUILDERS)
        ]
        self._folders = tuple(f"{folder}/src/main/" for folder in {own, *map(folder_of, self._plugin_builds)})
        # The files of classes that were needed so far.
        self._scopes: dict[str, Scope] = {}

    def script_of(self, plugin_id: str) -> str | None:
        return self._precompiled.get(plugin_id)

    @cached_property
    def _precompiled(self) -> dict[str, str]:
        found = {}
        for path in self._paths:
            if inside := path.partition("/src/main/")[2].partition("/")[2]:
                # A Kotlin script's package is part of its id.
                qualified = inside.removesuffix(".kts").removesuffix(".gradle").removesuffix(".settings")
                found[qualified.rpartition("/")[2]] = found[qualified.replace("/", ".")] = path
        return found

    def class_of(self, plugin_id: str) -> Instance | None:
        found = self.declared(self._registered.get(plugin_id, "").rpartition(".")[2])
        return found if isinstance(found, Instance) else None

    @cached_property
    def _registered(self) -> dict[str, str]:
        """Class names by id, from `gradlePlugin` blocks."""
        found = {}
        for path in self._plugin_builds:
            nodes = (node for statement in self._build.repository.scripts[path].statements for node in statement.walk())
            for block in (node for node in nodes if node.kind == BLOCK):
                given = dict(filter(None, map(_setting, block.children)))
                if "id" in given and "implementationClass" in given:
                    plugin_id, name = (
                        literal(self._build.interpreter.run_statement(given[key], Scope(path), self._build.root))
                        for key in ("id", "implementationClass")
                    )
                    found[plugin_id or ""] = name or ""
        return found

    @cached_property
    def classes(self) -> dict[str, Script]:
        """By path. Empty if there are too many to follow."""
        repository = self._build.repository
        has_any = any(repository.tree.paths_under(folder[:-1]) for folder in self._folders)
        sources = repository.sources_in(self._folders) if has_any else []
        if len(sources) > _MOST_CLASSES:
            self._build.settings.doubt(f"The build logic has {len(sources)} classes, which is too many to follow.")
            return {}
        return {source.path: repository.read_as_script(source) for source in sources}

    @cached_property
    def _path_by_name(self) -> dict[str, str | None]:
        """None for a name that two files declare."""
        found: dict[str, str | None] = {}
        for path, script in self.classes.items():
            for node in filter(is_declaration, () if script.fault else script.statements):
                found[node.text] = path if found.get(node.text, path) == path else None
        return found

    def declared(self, name: str) -> object:
        path = self._path_by_name.get(name)
        if path is None:
            return MISSING
        if path not in self._scopes:
            scope = self._scopes[path] = Scope(path)
            with self._build.interpreter.regardless():
                self._build.interpreter.run_script(tuple(filter(is_declaration, self.classes[path].statements)), scope)
        return self._scopes[path].variables.get(name, MISSING)


def _mentions(script: Script, words: frozenset[str]) -> bool:
    return any(node.text in words for statement in script.statements for node in statement.walk())


def _setting(statement: Node) -> tuple[str, Node] | None:
    if statement.kind == ASSIGN:
        return statement.children[0].text, statement.children[1]
    return (statement.text, statement.children[-1]) if statement.kind == CALL else None
