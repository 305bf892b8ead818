"""Finds what a call means: a script's own function, a method of Gradle's, or something unknown."""

from detector.languages.gradle.facts import NAME, Node
from detector.project.jvm.builds.gradle import operators
from detector.project.jvm.builds.gradle.containers import list_method, map_method
from detector.project.jvm.builds.gradle.files import File
from detector.project.jvm.builds.gradle.interpreter import Interpreter
from detector.project.jvm.builds.gradle.values import (
    MISSING,
    UNKNOWN,
    Call,
    Closure,
    Scope,
    Stranger,
    Thing,
    TypeName,
    lower_first,
)

_LIST_BUILDERS = frozenset({"listOf", "setOf", "arrayOf", "mutableListOf", "mutableSetOf", "asList", "files"})
# Providers and conversions, which are taken for their value.
UNWRAPPERS = frozenset({"get", "toString", "asProvider", "orNull", "getOrNull", "requiredVersion", "orElseThrow"})
_SCOPE_FUNCTIONS = frozenset({"apply", "run", "with", "tap", "configure", "invoke", "also", "let", "ifPresent", ""})


class Instance(Thing):
    """A class of the build logic, and at once any instance of it."""

    def __init__(self, declaration: Node, scope: Scope) -> None:
        self.name = declaration.text
        self.supertypes = [node for node in declaration.children if node.kind == NAME]
        self.scope = scope

    def get(self, name: str) -> object:
        return self.scope.variables.get(name, MISSING)


class Dispatcher(Interpreter):
    def _call_in_scope(self, call: Call, scope: Scope) -> object:
        if call.name in _LIST_BUILDERS:
            # Pairs, as in `listOf(a to b)`, arrive as named arguments.
            return [*call.values, UNKNOWN] if call.named else call.values
        if call.name in ("mapOf", "mutableMapOf"):
            return call.named
        if call.name == "with" and call.block and isinstance(call.first, Thing):
            return self.run(call.block, call.first)
        inner: Scope | None = scope
        while inner:
            variable = inner.variables.get(call.name)
            if variable and (found := self._call_value(variable, call, scope)) is not MISSING:
                return found
            if inner.delegate and (found := self._call_thing(inner.delegate, call)) is not MISSING:
                return found
            inner = inner.parent
        found = self._call_value(self._surroundings.declared(call.name), call, scope)
        return self._unknown_call(call, has_receiver=False) if found is MISSING else found

    def _call_value(self, value: object, call: Call, scope: Scope | None) -> object:
        if isinstance(value, Closure):
            return self._invoke(value, call, scope)
        if isinstance(value, Instance):
            return MISSING if call.values or call.block else value
        if isinstance(value, Thing) and call.block and len(call.values) == bool(call.type_name):
            return self.configure(value, call.block)
        return MISSING

    def _invoke(self, function: Closure, call: Call, caller: Scope | None) -> object:
        names = function.block.text.split(",") if function.block.text else ["it"]
        scope = function.scope
        if names[0] == "this":
            # An extension sees the receivers of its caller.
            names, scope = names[1:], Scope(scope.path, caller, None, scope.variables)
        values = [*call.values, *filter(None, [call.block])]
        variables = dict.fromkeys(names, UNKNOWN) | dict(zip(names, values, strict=False)) | call.named
        return self.run_script(function.block.children, Scope(scope.path, scope, None, variables))

    def _call_thing(self, thing: Thing, call: Call) -> object:
        found = thing.call(call)
        if found is not MISSING:
            return found
        name = call.name
        if name[3:4].isupper() and not call.block:
            if name.startswith("get") and not call.values:
                return thing.get(lower_first(name[3:]))
            if name.startswith("set") and thing.put(lower_first(name[3:]), call.first):
                return UNKNOWN
        return self._call_value(thing.get(name), call, None)

    def _call_on(self, receiver: object, call: Call) -> object:
        found: object = MISSING
        if call.name in ("plus", "minus") and len(call.values) == 1:
            return operators.operate("+" if call.name == "plus" else "-", receiver, call.first)
        if call.name == "let" and call.block and isinstance(receiver, str | list | dict):
            return self.run(call.block, None, receiver)
        if isinstance(receiver, File) and call.name in ("eachDir", "eachFile") and call.block:
            return self.run_for_each(call.block, receiver.children(folders_only=call.name == "eachDir"))
        if isinstance(receiver, Thing):
            if call.name in _SCOPE_FUNCTIONS and call.block and not call.values and not isinstance(receiver, Instance):
                is_argument = call.name in ("also", "let", "ifPresent")
                self.run(call.block, None if is_argument else receiver, receiver)
                return UNKNOWN if call.name in ("let", "run", "with") else receiver
            found = self._call_thing(receiver, call)
        elif isinstance(receiver, list):
            found = list_method(self, receiver, call)
        elif isinstance(receiver, dict):
            found = map_method(self, receiver, call)
            if found is MISSING:
                found = self._call_value(receiver.get(call.name), call, None)
        elif isinstance(receiver, str):
            found = operators.string_method(receiver, call)
        elif isinstance(receiver, Closure) and call.name in ("", "call", "invoke"):
            return self._invoke(receiver, call, None)
        elif receiver in (TypeName("Arrays"), TypeName("List"), TypeName("Set")) and call.name in ("asList", "of"):
            return call.values
        return receiver if found is MISSING and call.name in UNWRAPPERS and not call.values else found

    def _unknown_call(self, call: Call, *, has_receiver: bool) -> object:
        is_done = self._surroundings.on_unknown_call(call, has_receiver=has_receiver)
        if call.block and not is_done and (call.block.block.is_telling or _changes_variable(call.block)):
            with self.under(self.place):
                self.run(call.block, Stranger(), UNKNOWN)
        return UNKNOWN


def _changes_variable(closure: Closure) -> bool:
    """Whether it may change a variable around it, whose value would go stale if the block were passed by."""
    for name in closure.block.changed_names:
        scope: Scope | None = closure.scope
        while scope:
            if name in scope.variables:
                return True
            scope = scope.parent
    return False
