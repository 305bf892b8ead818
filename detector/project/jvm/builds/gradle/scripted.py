"""What projects and settings share: scripts, plugins, properties and files."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from detector.project.jvm.builds.gradle.files import File
from detector.project.jvm.builds.gradle.operators import text_of
from detector.project.jvm.builds.gradle.plugins import Plugins
from detector.project.jvm.builds.gradle.values import MISSING, UNKNOWN, Call, Namespace, Scope, Thing, items_of, literal

if TYPE_CHECKING:
    from detector.project.jvm.builds.gradle.build import Build


class Extras(Thing):
    """`ext` and `extra`."""

    def __init__(self, owner: "Scripted") -> None:
        self._owner = owner
        self.values: dict[str, object] = {}

    def get(self, name: str) -> object:
        return self.values.get(name, MISSING)

    def put(self, name: str, value: object) -> bool:
        self.values[name] = self._owner.interpreter.assigned(value)
        return True

    def call(self, call: Call) -> object:
        if call.name == "set" and call.values:
            return self.put(text_of(call.first), call.block or call.values[-1])
        return self.values.get(text_of(call.first), UNKNOWN) if call.name == "get" else MISSING


class Scripted(Thing):
    def __init__(self, build: "Build", folder: str, parent: "Scripted | None") -> None:
        self.build = build
        self.interpreter = build.interpreter
        self.folder = folder
        self.parent = parent
        self.extras = Extras(self)
        self.plugins = Plugins(self)
        self.scripts: set[str] = set()
        # Why nothing can be told of its tests, nor of those of the projects below it.
        self.doubts: list[str] = []
        self._following: list[str] = []

    def doubt(self, reason: str) -> None:
        if reason not in self.doubts:
            self.doubts.append(reason)

    def lineage(self) -> Iterator["Scripted"]:
        owner: Scripted | None = self
        while owner:
            yield owner
            owner = owner.parent

    def file(self, value: object) -> File | None:
        return self.build.tree.file(self.folder, value)

    def on_plugin(self, plugin_id: str) -> None:
        """For a known plugin from outside."""

    def follow(self, path: str) -> None:
        script = self.build.repository.scripts.get(path)
        if script is None:
            self.doubt(f"The script {path} ({self.interpreter.place}) is not among the files that were read.")
            return
        if script.fault or path in self._following:
            self.doubt(f"{path} {script.fault or 'applies itself'}.")
            return
        if script.names_runner:
            self.doubt(f"{path} starts a test runner by itself.")
        self.scripts.add(path)
        self._following.append(path)
        scope = Scope(path, None, self)
        self.interpreter.run_script(script.statements, scope)
        self._following.pop()
        self.on_script(scope)

    def on_script(self, scope: Scope) -> None:
        """After a script was followed."""

    def extra_property(self, name: str) -> object:
        for owner in self.lineage():
            if name in owner.extras.values:
                return owner.extras.values[name]
        return MISSING

    def get(self, name: str) -> object:
        if name in ("ext", "extra", "extraProperties", "properties"):
            return self.extras
        if name in ("plugins", "pluginManager"):
            return self.plugins
        if name in ("rootDir", "settingsDir"):
            return File(self.build.tree, self.build.folder)
        if name == "buildscript":
            return self.build.script_classpath
        if name == "gradle":
            return self.build.hooks
        return self.extra_property(name)

    def put(self, name: str, value: object) -> bool:
        # The settings hold gradle.properties, of which each project has a copy of its own.
        holder = next((owner for owner in self.lineage() if owner.parent and name in owner.extras.values), self)
        return holder.extras.put(name, value)

    def call(self, call: Call) -> object:
        name = call.name
        if name == "plugins" and call.block:
            self.plugins.apply_block(call.block)
        elif name == "apply":
            self._apply(call)
        elif name == "buildscript":
            self.interpreter.configure(Namespace(dependencies=self.build.script_classpath), call.block)
        elif name in ("file", "File"):
            base = self.file(call.first)
            return (base and self.build.tree.file(base.path, call.values[1]) if call.values[1:] else base) or UNKNOWN
        elif name in ("property", "findProperty"):
            found = self.extra_property(text_of(call.first))
            return UNKNOWN if found is MISSING else found
        elif name == "extra" and len(call.values) == 2:
            self.extras.put(text_of(call.first), call.values[1])
            return call.values[1]
        else:
            return MISSING
        return UNKNOWN

    def _apply(self, call: Call) -> None:
        if call.block:
            self.interpreter.run(call.block, _ApplyBlock(self))
        named = call.first if isinstance(call.first, dict) else call.named
        if named.get("to") is self.build.script_classpath:
            return
        if "to" in named:
            self.build.settings.doubt(f"{self.interpreter.place} applies a script or plugin to another object.")
        for plugin in items_of(named.get("plugin", [] if named else call.values)):
            self.plugins.apply(plugin)
        for source in items_of(named.get("from", [])):
            if script := self.file(source):
                self.follow(script.path)
            else:
                origin = "comes from outside the repository" if literal(source) else "has a computed path"
                self.doubt(f"The script applied at {self.interpreter.place} {origin}.")


class _ApplyBlock(Thing):
    def __init__(self, owner: Scripted) -> None:
        self._owner = owner

    def call(self, call: Call) -> object:
        if call.name not in ("plugin", "from"):
            return MISSING
        return self._owner.call(Call("apply", [], {call.name: call.values}))
