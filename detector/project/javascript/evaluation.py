"""Follows reduced scripts, across imports, without running them. What it cannot follow is UNKNOWN."""

from collections.abc import Callable
from typing import Any

from detector.languages.javascript import facts
from detector.languages.javascript.facts import Block, Call, Expression, Name
from detector.project.javascript.values import (
    CALLED,
    OPEN,
    UNKNOWN,
    Closure,
    Either,
    External,
    Namespace,
    Partial,
    Scope,
    Value,
    either,
    options_of,
    truth_of,
)

# A level takes up to ten of Python's frames.
_DEEPEST = 80
_MOST_STEPS = 12
_LONGEST = 2000


class Evaluator:
    """Subclasses say what imports and calls to the outside mean."""

    def __init__(self) -> None:
        # How many more calls may be followed. It ends scripts whose calls multiply.
        self.fuel = 0
        # The conditions and loops around the code being followed.
        self.conditions = 0
        self.loops = 0
        # Each open condition by identity, with the branch that is being followed.
        self.branches: tuple[tuple[int, int], ...] = ()
        self.depth = 0
        self._returns: list[Value] = []
        self._has_returned = False
        self._function_conditions = 0
        self._running: set[int] = set()
        self._handlers: dict[type, Callable[[Any, Scope], Value]] = {
            facts.Opaque: self._opaque,
            facts.Template: self._template,
            facts.Member: lambda node, scope: self.member(self.value(node.owner, scope), node.name),
            facts.Import: lambda node, scope: self.imported(node.specifier, scope.path),
            facts.Call: self.call_expression,
            facts.Array: lambda node, scope: self.values(node.items, scope),
            facts.Spread: lambda node, scope: UNKNOWN,
            facts.Object: self._object,
            facts.Choice: self._choice,
            facts.Not: self._not,
            facts.Pattern: lambda node, scope: node,
            facts.Function: Closure,
            facts.Assign: self._assign,
            facts.Return: self._return,
            facts.Await: self.awaited,
            facts.Block: self._block,
        }

    def imported(self, specifier: str, importer: str) -> Value:
        raise NotImplementedError

    def exported(self, path: str, name: str) -> Value:
        raise NotImplementedError

    def call_outside(self, callee: Value, arguments: list[Value], call: Call, scope: Scope) -> Value:
        raise NotImplementedError

    def awaited(self, node: facts.Await, scope: Scope) -> Value:
        return UNKNOWN

    def value(self, node: Expression, scope: Scope) -> Value:
        if type(node) is facts.Constant:
            return node.value
        if self.depth > _DEEPEST:
            return UNKNOWN
        self.depth += 1
        result = self.named(node.name, scope) if type(node) is Name else self._handlers[type(node)](node, scope)
        self.depth -= 1
        return result

    def values(self, nodes: tuple[Expression, ...], scope: Scope) -> list[Value]:
        found: list[Value] = []
        for node in nodes:
            if type(node) is facts.Spread:
                spread = self.value(node.value, scope)
                found += spread if type(spread) is list and len(spread) < _LONGEST else [UNKNOWN]
            else:
                found.append(self.value(node, scope))
        return found

    def named(self, name: str, scope: Scope) -> Value:
        holder = scope.holder_of(name)
        if holder is None:
            return External("", (name,))
        if name not in holder.values:
            holder.values[name] = UNKNOWN  # Ends a definition that refers to itself.
            if (bound := holder.bindings[name]) is not None:
                holder.values[name] = self.value(bound, holder)
        return holder.values[name]

    def member(self, owner: Value, name: str) -> Value:
        kind = type(owner)
        if kind is External:
            if name == "default" and not owner.steps:
                return owner
            return External(owner.module, (*owner.steps, name)) if len(owner.steps) < _MOST_STEPS else UNKNOWN
        if kind is Either:
            return either(*(self.member(option, name) for option in owner.options))
        if not name:
            return UNKNOWN
        if kind is Namespace:
            return self.exported(owner.path, name)
        if kind is dict:
            return owner.get(name, UNKNOWN if OPEN in owner else None)
        return owner.properties.get(name, UNKNOWN) if kind is Closure and owner.properties else UNKNOWN

    def call_expression(self, call: Call, scope: Scope) -> Value:
        return self.call(self.value(call.callee, scope), self.values(call.arguments, scope), call, scope)

    def call(self, callee: Value, arguments: list[Value], call: Call, scope: Scope) -> Value:
        self.fuel -= 1
        if type(callee) is Namespace:
            callee = self.exported(callee.path, "default")
        if type(callee) is Either:
            self.conditions += 1
            results = [self.call(option, arguments, call, scope) for option in callee.options]
            self.conditions -= 1
            return either(*results)
        if type(callee) is Closure:
            return self.call_own(callee, arguments, call, scope)
        return self.call_outside(callee, arguments, call, scope)

    def call_own(self, callee: Closure, arguments: list[Value], call: Call, scope: Scope) -> Value:
        return self.enter(callee, arguments)

    def enter(self, closure: Closure, arguments: list[Value] | None, *, wraps_test: bool = False) -> Value:
        """Follows a function's body. With None for the arguments, they are not known."""
        function = closure.function
        if function.body is None or id(closure) in self._running or self.fuel < 0:
            return UNKNOWN
        self.fuel -= len(function.body.statements)
        scope = Scope(closure.scope.path, closure.scope, function.body.bindings, {}, wraps_test=wraps_test)
        if function.parameters:
            for parameter in function.parameters:
                scope.values[parameter.name] = self._argument(parameter, arguments, scope)
            scope.parameters = frozenset(scope.values)
        self._running.add(id(closure))
        result = self.run(function.body.statements, scope)
        self._running.discard(id(closure))
        return result

    def run(self, statements: tuple[Expression, ...], scope: Scope) -> Value:
        """What the statements of a function or a file return."""
        outer = self._returns, self._has_returned, self._function_conditions, self.conditions, self.branches
        self._returns, self._has_returned, self._function_conditions = [], False, self.conditions
        self._statements(statements, scope)
        returns = self._returns
        self._returns, self._has_returned, self._function_conditions, self.conditions, self.branches = outer
        return either(*returns) if returns else UNKNOWN

    def _statements(self, statements: tuple[Expression, ...], scope: Scope) -> Value:
        result = UNKNOWN
        for statement in statements:
            if self._has_returned:
                break
            result = self.statement(statement, scope)
        return result

    def statement(self, statement: Expression, scope: Scope) -> Value:
        return self.value(statement, scope)

    def _argument(self, parameter: facts.Parameter, arguments: list[Value] | None, scope: Scope) -> Value:
        if arguments is None:
            return UNKNOWN
        if parameter.is_rest:
            return UNKNOWN if parameter.keys else arguments[parameter.position :]
        # An unknown last argument may be a spread.
        missing = UNKNOWN if arguments and arguments[-1] is UNKNOWN else None
        found = arguments[parameter.position] if parameter.position < len(arguments) else missing
        for key in parameter.keys:
            found = None if found is None else self.member(found, key)
        return self.value(parameter.default, scope) if found is None and parameter.default else found

    def _block(self, block: Block, scope: Scope) -> Value:
        self.loops += block.is_loop
        self.conditions += block.is_loop
        result = self._statements(
            block.statements, Scope(scope.path, scope, block.bindings, {}) if block.bindings else scope
        )
        self.loops -= block.is_loop
        self.conditions -= block.is_loop
        return result

    def _return(self, node: facts.Return, scope: Scope) -> Value:
        result = self.value(node.value, scope)
        self._returns.append(result)
        self._has_returned = self.conditions == self._function_conditions
        # What follows a return that may have happened is conditional too.
        self.conditions += 1
        self._function_conditions += 1
        return UNKNOWN

    def _choice(self, node: facts.Choice, scope: Scope) -> Value:
        truth = truth_of(self.value(node.condition, scope))
        if truth is not None:
            return self.value(node.then if truth else node.otherwise, scope)
        self.conditions += 1
        outer, results = self.branches, []
        for number, branch in enumerate((node.then, node.otherwise)):
            self.branches = (*outer, (id(node), number))
            results.append(self.value(branch, scope))
        # After `if (…) { …; return }`, the rest of the function is the other branch.
        if not _ends_in_return(node.then):
            self.branches = outer
        self.conditions -= 1
        return either(*results)

    def _not(self, node: facts.Not, scope: Scope) -> Value:
        truth = truth_of(self.value(node.value, scope))
        return UNKNOWN if truth is None else not truth

    def _opaque(self, node: facts.Opaque, scope: Scope) -> Value:
        self.values(node.inner, scope)
        return UNKNOWN

    def _template(self, node: facts.Template, scope: Scope) -> Value:
        parts = [self.value(part, scope) for part in node.parts]
        texts = (
            part if type(part) is str else part.text if type(part) is Partial else written
            for part, written in zip(parts, node.texts, strict=True)
        )
        text = "".join(texts)
        if len(text) > _LONGEST:
            return UNKNOWN
        return text if all(type(part) is str for part in parts) else Partial(text)

    def _object(self, node: facts.Object, scope: Scope) -> Value:
        entries: dict[str, Value] = {}
        for key, entry in node.entries:
            if key:
                entries[key] = self.value(entry, scope)
            else:
                self.spread(entries, self.value(entry.value, scope) if type(entry) is facts.Spread else UNKNOWN)
        return entries

    def spread(self, entries: dict[str, Value], source: Value) -> None:
        if type(source) is Namespace:
            source = self.exported(source.path, "default")
        options = options_of(source)
        for option in options:
            if type(option) is dict and len(options) == 1 and OPEN not in option:
                entries.update(option)
            elif type(option) is dict and OPEN not in option:
                entries.update({key: either(entries.get(key), found) for key, found in option.items()})
            elif option is not None and option is not False:
                entries.update({key: either(found, UNKNOWN) for key, found in entries.items()})
                entries.update(option if type(option) is dict and len(options) == 1 else {OPEN: UNKNOWN})

    def _assign(self, node: facts.Assign, scope: Scope) -> Value:
        target, assigned = node.target, self.value(node.value, scope)
        if type(target) is Name:
            holder = scope.holder_of(target.name)
            if holder is not None:
                is_first = target.name not in holder.values and holder.bindings[target.name] is None
                is_certain = is_first or not self.conditions
                holder.values[target.name] = (
                    assigned if is_certain else either(self.named(target.name, holder), assigned)
                )
        elif type(target) is facts.Member:
            for owner in options_of(self.value(target.owner, scope)):
                self.assign_member(owner, target.name, assigned)
        return assigned

    def assign_member(self, owner: Value, name: str, assigned: Value) -> None:
        if type(owner) is Closure:
            owner.properties = {**(owner.properties or {}), name: assigned}
        elif type(owner) is dict:
            owner[name] = either(owner.get(name), assigned) if self.conditions else assigned
        elif type(owner) is list:
            owner.append(UNKNOWN)


def _ends_in_return(node: Expression) -> bool:
    while type(node) is Block and node.statements:
        node = node.statements[-1]
    return type(node) is facts.Return


def called(callee: External) -> Value:
    return External(callee.module, (*callee.steps, CALLED)) if len(callee.steps) < _MOST_STEPS else UNKNOWN
