"""An evaluator that follows imports into the repository's other files."""

from detector.languages.javascript.facts import Script
from detector.project.javascript.evaluation import Evaluator
from detector.project.javascript.values import OPEN, UNKNOWN, External, Namespace, Scope, Value, options_of
from detector.project.javascript.workspace import Workspace
from detector.project.paths import parent_of

GLOBAL_OBJECTS = ("global", "globalThis", "window")

_DEEPEST_IMPORT = 12


class Linker(Evaluator):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        # Above zero while a file is followed only for its exports.
        self.importing = 0
        # What set-up files add, as in `global.scenario = …`.
        self.globals: dict[str, Value] = {}
        self._modules: dict[str, tuple[Script, Scope]] = {}
        self._exports: dict[tuple[str, str], Value] = {}

    def script_for(self, path: str, name: str) -> Script | None:
        """The facts of a file of which this export is wanted, if it is worth reading."""
        raise NotImplementedError

    def file_scope(self, path: str, script: Script) -> Scope:
        exports: dict[str, Value] = {}
        folder = "/" + parent_of(path)
        given = {
            "module": {"exports": exports, OPEN: UNKNOWN},
            "exports": exports,
            "__dirname": folder,
            "__filename": f"/{path}",
            "import.meta": {"dirname": folder, "url": f"/{path}", "vitest": External("vitest", ()), OPEN: UNKNOWN},
        }
        return Scope(path, Scope(path, None, {}, given), script.body.bindings if script.body else {}, {})

    def imported(self, specifier: str, importer: str) -> Value:
        path = self.workspace.resolver.resolve(specifier, importer)
        if path in self.workspace.settings:
            return Namespace(path)
        return Namespace(path) if path else External(specifier, ())

    def named(self, name: str, scope: Scope) -> Value:
        found = super().named(name, scope)
        return self.globals[name] if name in self.globals and found == External("", (name,)) else found

    def assign_member(self, owner: Value, name: str, assigned: Value) -> None:
        if type(owner) is External and not owner.module and owner.steps[0] in GLOBAL_OBJECTS and len(owner.steps) == 1:
            self.assigned_global(name, assigned)
        super().assign_member(owner, name, assigned)

    def assigned_global(self, name: str, assigned: Value) -> None:
        pass

    def exported(self, path: str, name: str) -> Value:
        if (path, name) not in self._exports:
            self._exports[path, name] = UNKNOWN  # Ends a circle of re-exports.
            if self.importing < _DEEPEST_IMPORT:
                outer = self.conditions, self.loops
                self.conditions = self.loops = 0
                self.importing += 1
                self._exports[path, name] = self._export(path, name)
                self.importing -= 1
                self.conditions, self.loops = outer
        return self._exports[path, name]

    def _export(self, path: str, name: str) -> Value:
        if path in self.workspace.settings:
            value = self.workspace.copy_of_settings(path)
            return UNKNOWN if value is None else value if name == "default" else self.member(value, name)
        if path not in self._modules:
            found = self.script_for(path, name)
            if found is None or found.body is None:
                return UNKNOWN
            self._modules[path] = found, self.file_scope(path, found)
            self.run(found.body.statements, self._modules[path][1])
        script, scope = self._modules[path]
        if name in script.exports:
            return self.value(script.exports[name], scope)
        if script.passes_on and name != "default":
            modules = [self.imported(specifier, path) for specifier in script.passes_on]
            # An outside module seems to have every name, so it is asked last, and a runner's before the others.
            modules.sort(key=lambda module: (type(module) is External, not self.is_runner(module)))
            return next((found for module in modules if (found := self.member(module, name)) is not UNKNOWN), UNKNOWN)
        whole = self.member(self.named("module", scope.parent or scope), "exports")
        if name == "default":
            return whole.get("default", whole or UNKNOWN) if type(whole) is dict else self._default_of(whole)
        found = self.member(whole, name)
        return UNKNOWN if options_of(found) == [None] else found

    def _default_of(self, value: Value) -> Value:
        return self.exported(value.path, "default") if type(value) is Namespace else value

    def is_runner(self, module: Value) -> bool:
        return False
