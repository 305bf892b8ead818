"""Gives each kind of node its value."""

from collections.abc import Callable

from detector.languages.gradle import facts as kinds
from detector.languages.gradle.facts import Node
from detector.languages.gradle.vocabulary import WATCHED
from detector.project.jvm.builds.gradle import operators
from detector.project.jvm.builds.gradle.dispatch import UNWRAPPERS, Dispatcher, Instance
from detector.project.jvm.builds.gradle.interpreter import EarlyReturn, Surroundings, TooIntricateError
from detector.project.jvm.builds.gradle.values import (
    MISSING,
    UNKNOWN,
    Call,
    Closure,
    Scope,
    Thing,
    TypeName,
    literal,
)

_MAX_STEPS = 400_000
_CONSTANTS = {"true": True, "false": False, "null": None}


class Evaluator(Dispatcher):
    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__(surroundings)
        self._steps = 0
        self._by_kind: dict[int, Callable[[Node, Scope], object]] = {
            kinds.NOTHING: lambda node, scope: UNKNOWN,
            kinds.STRING: lambda node, scope: node.text,
            kinds.TEMPLATE: lambda node, scope: operators.joined(self._all(node, scope)),
            kinds.NAME: lambda node, scope: self._look_up(node.text, scope),
            kinds.MEMBER: lambda node, scope: self.member(self._value(node.children[0], scope), node.text),
            kinds.CALL: self._call,
            kinds.BLOCK: Closure,
            kinds.LIST: self._list,
            kinds.PAIR: self._all,
            kinds.ASSIGN: self._assign,
            kinds.DECLARE: self._declare,
            kinds.DELEGATE: self._delegate,
            kinds.IF: self._if,
            kinds.OPERATOR: self._operator,
            kinds.FUNCTION: lambda node, scope: UNKNOWN,
            kinds.CLASS: lambda node, scope: UNKNOWN,
            kinds.RETURN: self._return,
            kinds.OTHER: self._other,
        }

    def member(self, owner: object, name: str) -> object:
        if isinstance(owner, Thing):
            found = owner.get(name)
            found = owner.invent(name) if found is MISSING else found
            return UNKNOWN if found is MISSING else found
        if isinstance(owner, dict):
            return owner.get(name, UNKNOWN)
        if isinstance(owner, str):
            return owner if name in UNWRAPPERS else operators.part_of_coordinates(owner, name)
        return self._type_named(name)

    def _type_named(self, name: str) -> object:
        found = self._surroundings.declared(name) if name[:1].isupper() else UNKNOWN
        return TypeName(name) if found is MISSING else found

    def _value(self, node: Node, scope: Scope) -> object:
        return self._by_kind[node.kind](node, scope)

    def _all(self, node: Node, scope: Scope) -> list[object]:
        return [self._value(child, scope) for child in node.children]

    def _statements(self, statements: tuple[Node, ...], scope: Scope) -> object:
        self._steps += len(statements) + 1
        if self._steps > _MAX_STEPS:
            raise TooIntricateError
        for node in statements:
            if node.kind == kinds.FUNCTION:
                # Overloads are not told apart.
                is_overloaded = node.text in scope.variables
                scope.variables[node.text] = UNKNOWN if is_overloaded else Closure(node.children[0], scope)
            elif node.kind == kinds.CLASS:
                scope.variables[node.text] = instance = Instance(node, Scope(scope.path, scope))
                self._statements(tuple(filter(is_declaration, node.children)), instance.scope)
        result: object = UNKNOWN
        for node in statements:
            self.line = node.line
            result = self._by_kind[node.kind](node, scope)
        return result

    def _look_up(self, name: str, innermost: Scope) -> object:
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        scope: Scope | None = innermost
        while scope:
            if name in scope.variables:
                return scope.variables[name]
            if scope.delegate:
                found = scope.delegate if name in ("this", "delegate") else scope.delegate.get(name)
                if found is not MISSING:
                    return found
            scope = scope.parent
        found = self._surroundings.declared(name)
        if found is MISSING and innermost.delegate:
            found = innermost.delegate.invent(name)
        return self._type_named(name) if found is MISSING else found

    def _list(self, node: Node, scope: Scope) -> object:
        if node.text or (node.children and node.children[0].kind == kinds.PAIR):
            return self._arguments("", node.children, scope).named
        return self._all(node, scope)

    def _arguments(self, name: str, nodes: tuple[Node, ...], scope: Scope) -> Call:
        call = Call(name, [])
        for node in nodes:
            if node.kind == kinds.PAIR:
                key, value = (self._value(child, scope) for child in node.children[:2])
                call.named[operators.text_of(key)] = value
            elif isinstance(value := self._value(node, scope), Closure):
                call.block = value
            else:
                call.values.append(value)
        return call

    def _call(self, node: Node, scope: Scope) -> object:
        owner, arguments = node.children[0], node.children[1:]
        if node.text in WATCHED:
            self.met_calls.add((scope.path, node.line))
        if node.text == "task" and len(arguments) == 1 and arguments[0].kind in (kinds.CALL, kinds.NAME):
            # Groovy's `task name(type: Test) { … }`, or `task "${name}Test"(…)`.
            declared = arguments[0]
            name = Node(kinds.STRING, declared.text) if declared.text else next(iter(declared.children), declared)
            arguments = (name, *declared.children[1:])
        if not owner.kind:
            return self._call_in_scope(self._arguments(node.text, arguments, scope), scope)
        receiver = self._value(owner, scope)
        call = self._arguments(node.text, arguments, scope)
        if not call.name and isinstance(receiver, str):
            call.name = receiver
            return self._call_in_scope(call, scope)
        found = self._call_on(receiver, call)
        if found is MISSING and isinstance(receiver, Thing):
            function = self._look_up(call.name, Scope(scope.path, scope))
            if isinstance(function, Closure) and function.block.text.startswith("this,"):
                return self._invoke(function, call, Scope(scope.path, None, receiver))
        return self._unknown_call(call, has_receiver=receiver is UNKNOWN) if found is MISSING else found

    def _declare(self, node: Node, scope: Scope) -> object:
        scope.variables[node.text] = self._value(node.children[0], scope)
        return UNKNOWN

    def _delegate(self, node: Node, scope: Scope) -> object:
        """`val name by tasks.registering(…)` is `tasks.registering("name", …)`."""
        source = node.children[0]
        if source.text in ("project", "settings", "extra") and source.kind != kinds.CALL:
            value = self._look_up(node.text, scope)
        elif source.text in ("tasks", "sourceSets", "configurations") and source.kind != kinds.CALL:
            value = self.member(self._value(source, scope), node.text)
        elif source.kind in (kinds.NAME, kinds.MEMBER, kinds.CALL):
            owner, *arguments = source.children or (kinds.EMPTY,)
            call = Node(kinds.CALL, source.text, source.line, (owner, Node(kinds.STRING, node.text), *arguments))
            value = self._call(call, scope)
        else:
            value = UNKNOWN
        scope.variables[node.text] = value
        return UNKNOWN

    def _assign(self, node: Node, scope: Scope) -> object:
        target, value = node.children[0], self._value(node.children[1], scope)
        if node.text != "=":
            value = operators.operate(node.text[0], self._value(target, scope), value)
        if target.kind == kinds.NAME:
            self._assign_in_scope(target.text, value, scope)
        elif target.kind == kinds.MEMBER or (target.kind == kinds.CALL and len(target.children) == 2):
            owner, *key = self._all(target, scope)
            name = (literal(key[0]) or "") if key else target.text
            if isinstance(owner, dict):
                owner[name] = self.assigned(value)
            elif not (isinstance(owner, Thing) and owner.put(name, value)):
                self._surroundings.on_unknown_assignment(name)
        return UNKNOWN

    def _assign_in_scope(self, name: str, value: object, scope: Scope) -> None:
        while True:
            if name in scope.variables:
                scope.variables[name] = self.assigned(value)
                return
            if scope.delegate and scope.delegate.put(name, value):
                return
            if scope.parent is None:
                return
            scope = scope.parent

    def _if(self, node: Node, scope: Scope) -> object:
        test, *branches = node.children
        verdict = operators.truth(self._value(test, scope))
        if verdict is None:
            self._perhaps(branches, scope)
            return UNKNOWN
        taken, left = branches if verdict else reversed(branches)
        self._pass_over(left, scope, id(left))
        return self._branch(taken, scope)

    def _branch(self, node: Node, scope: Scope) -> object:
        if node.kind != kinds.BLOCK:
            return self._value(node, scope)
        return self._statements(node.children, Scope(scope.path, scope))

    def _perhaps(self, branches: list[Node], scope: Scope) -> None:
        outer, place, early_returns = self.condition, self.place, self._early_returns
        self.condition = place
        for branch in branches:
            try:
                self._branch(branch, scope)
            except EarlyReturn:
                self._early_returns += 1
        # After a return that may happen, the rest of the block may not.
        self.condition = outer if early_returns == self._early_returns else place

    def _other(self, node: Node, scope: Scope) -> object:
        self._perhaps(list(node.children), scope)
        return UNKNOWN

    def _return(self, node: Node, scope: Scope) -> object:
        if node.text == "break" and not self.condition:
            raise TooIntricateError
        raise EarlyReturn(self._value(node.children[0], scope))

    def _operator(self, node: Node, scope: Scope) -> object:
        operator = node.text
        result, *rest = values = self._all(node, scope)
        if operator in ("&&", "||", "!"):
            verdicts = set(map(operators.truth, values))
            decisive = operator == "||"
            if decisive not in verdicts and None in verdicts:
                return UNKNOWN
            return (decisive in verdicts) == (operator != "&&")
        if operator == "?:":
            return result if operators.truth(result) or isinstance(result, Thing) else UNKNOWN
        if operator == "<<":
            self._call_on(result, Call("add", rest))
            return result
        for operand in rest:
            result = operators.operate(operator, result, operand)
        return result if rest else UNKNOWN


def is_declaration(node: Node) -> bool:
    return node.kind in (kinds.FUNCTION, kinds.CLASS, kinds.DECLARE)
