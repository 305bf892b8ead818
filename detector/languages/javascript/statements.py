"""Reduces functions, statements and the names that they bind."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from detector.languages.fingerprint import fingerprint
from detector.languages.javascript.expressions import ExpressionReader, first_child
from detector.languages.javascript.facts import (
    OPAQUE,
    Assign,
    Await,
    Block,
    Call,
    Choice,
    Constant,
    Expression,
    Function,
    Import,
    Member,
    Name,
    Parameter,
    Return,
)
from detector.languages.javascript.outline import TITLED_CALL

Bindings = dict[str, Expression | None]

_LOOPS = frozenset({"for_in_statement", "for_statement", "while_statement", "do_statement"})
_HOLDERS = frozenset({"finally_clause", "catch_clause", "else_clause", "labeled_statement", "ERROR"})
_CONDITIONAL = frozenset({"try_statement", "switch_statement", "switch_case", "switch_default"})
_JUMPS = frozenset({"break_statement", "continue_statement", "return_statement", "throw_statement"})
_MAY_SWITCH_OFF = re.compile(rb"\b(?:skip|fixme|pending|fail|todo)\(")
_SUBTEST = re.compile(rb"\.test\(\s*+['\"`]")
_WAITS = re.compile(rb"(?<!Promise\.resolve)\(|await")

_DONE = re.compile(rb"(?:async\s*+)?(?:function\s*+)?\(?\s*+done\b")
_OPENING_BYTES = 400
_DEEPEST = 90


class StatementReader(ExpressionReader):
    def function(self, node: Node, *, runs_later: bool = False) -> Expression:
        body = node.child_by_field_name("body")
        if body is None:
            return OPAQUE
        source, start, end = self.source, body.start_byte, body.end_byte
        # What an async function declares comes too late, unless it plainly is a suite's body.
        is_idle = runs_later or (not self.is_whole and source.startswith(b"async", node.start_byte))
        may_declare = self.may_declare(body, TITLED_CALL if runs_later else None)
        if runs_later and not self.done_line and _DONE.match(source, node.start_byte, start):
            self.done_line = node.start_point[0] + 1
        block = self._body(body) if not is_idle or may_declare else None
        opening = (
            self._opening(body) if _MAY_SWITCH_OFF.search(source, start, min(end, start + _OPENING_BYTES)) else None
        )
        return Function(
            tuple(self._parameters(node)) if block or opening else (),
            block,
            fingerprint(source[start:end]),
            opening,
            _SUBTEST.search(source, start, end) is not None,
            _WAITS.search(source, start, end) is None,
            may_declare,
            self.key(node.child_by_field_name("name")),
        )

    def nested(self, node: Node) -> Expression:
        return self.block(node.named_children)

    def _body(self, body: Node) -> Block:
        if body.type == "statement_block":
            return self.block(body.named_children)
        return Block({}, (Return(self.expression(body)),))

    def _opening(self, body: Node) -> Call | None:
        first: Node | None = body
        while first and first.type in ("statement_block", "expression_statement", "return_statement"):
            first = first_child(first)
        if first is None or first.type != "call_expression" or first.end_byte - first.start_byte > _OPENING_BYTES:
            return None
        call = self.expression(first)
        return call if type(call) is Call else None

    def _parameters(self, function: Node) -> Iterator[Parameter]:
        if single := function.child_by_field_name("parameter"):
            yield Parameter(self.text(single), 0)
        elif listed := function.child_by_field_name("parameters"):
            nodes = [node for node in listed.named_children if not node.is_extra]
            for position, node in enumerate(
                node for node in nodes if not self.source.startswith(b"this:", node.start_byte)
            ):
                yield from self._names_in(node, position)

    def _names_in(self, pattern: Node, position: int = 0) -> Iterator[Parameter]:
        pending: list[tuple[Node | None, tuple[str, ...], Node | None]] = [(pattern, (), None)]
        while pending:
            node, keys, default = pending.pop()
            if node is None or len(keys) > _DEEPEST:
                continue
            field = node.child_by_field_name
            match node.type:
                case "identifier":
                    yield Parameter(self.text(node), position, keys, default and self.expression(default))
                case "shorthand_property_identifier_pattern":
                    name = self.text(node)
                    yield Parameter(name, position, (*keys, name), default and self.expression(default))
                case "required_parameter" | "optional_parameter":
                    pending.append((field("pattern"), keys, field("value")))
                case "assignment_pattern" | "object_assignment_pattern":
                    pending.append((field("left"), keys, field("right")))
                case "pair_pattern":
                    pending.append((field("value"), (*keys, self.key(field("key"))), None))
                case "object_pattern":
                    pending += [(child, keys, None) for child in node.named_children]
                case "array_pattern":
                    pending += [(child, (*keys, ""), None) for child in node.named_children]
                case "rest_pattern" if name_node := first_child(node):
                    is_whole_argument = node.parent is not None and not node.parent.type.endswith("_pattern")
                    yield Parameter(self.text(name_node), position, () if is_whole_argument else ("",), None, True)

    def block(self, nodes: Iterable[Node], bindings: Bindings | None = None, *, is_loop: bool = False) -> Block:
        bindings = {} if bindings is None else bindings
        statements: list[Expression] = []
        self.depth += 1
        for node in nodes if self.depth < _DEEPEST else ():
            self.statement(node, bindings, statements)
        self.depth -= 1
        return Block(bindings, tuple(statement for statement in statements if statement is not OPAQUE), is_loop)

    def statement(self, node: Node, bindings: Bindings, statements: list[Expression]) -> None:
        kind, field = node.type, node.child_by_field_name
        if kind == "expression_statement":
            statements.append(self.expression(first_child(node)))
        elif kind in ("lexical_declaration", "variable_declaration"):
            is_constant = self.source.startswith(b"const", node.start_byte)
            for declarator in node.named_children:
                self._declare(declarator, bindings, statements, is_constant=is_constant)
        elif kind in ("function_declaration", "generator_function_declaration", "class_declaration"):
            if name := field("name"):
                bindings[self.text(name)] = self.members(node) if kind == "class_declaration" else self.function(node)
        elif kind == "return_statement":
            statements.append(Return(self.expression(value) if (value := first_child(node)) else Constant(None)))
        elif kind == "if_statement":
            then, otherwise = (self._branch(field(name)) for name in ("consequence", "alternative"))
            statements.append(Choice(self.expression(field("condition")), then, otherwise))
        elif kind in _LOOPS:
            statements.append(self._loop(node))
        elif kind == "statement_block" or kind in _HOLDERS:
            statements.append(self.block(node.named_children))
        elif kind == "switch_body":
            statements.append(_one_of([self.block(cases) for cases in _runs_of_cases(node)]))
        elif kind in _CONDITIONAL:
            statements.append(Choice(OPAQUE, self.block(node.named_children), OPAQUE))
        elif kind in ("call_expression", "internal_module"):
            statements.append(self.expression(node))

    def _branch(self, node: Node | None) -> Expression:
        return self.block([node]) if node else OPAQUE

    def _loop(self, node: Node) -> Block:
        field = node.child_by_field_name
        left = field("left")
        bindings: Bindings = {found.name: OPAQUE for found in self._names_in(left)} if left else {}
        return self.block(filter(None, (field("initializer"), field("body"))), bindings, is_loop=True)

    def _declare(self, node: Node, bindings: Bindings, statements: list[Expression], *, is_constant: bool) -> None:
        target, written = node.child_by_field_name("name"), node.child_by_field_name("value")
        if target is None:
            return
        value = self.expression(written) if written else None
        if type(value) is Block and value.statements and type(value.statements[0]) is Await:
            statements.append(value.statements[0])
            value = value.statements[1]
        if not is_constant and type(value) is Constant:
            value = OPAQUE  # Code that is not followed may change it.
        if target.type == "identifier":
            name = self.text(target)
            if value is not None and name in bindings:
                statements.append(Assign(Name(name), value))
                return
        elif type(value) not in (Name, Import):
            name = f"pattern at {target.start_byte}"
        else:
            name = ""
        if name:
            bindings[name] = value
            # Values are worked out when they are first needed, so one that declares tests is needed here.
            if type(value) is Call and written and self.may_declare(written):
                statements.append(Name(name))
        if target.type != "identifier" and value is not None:
            for found in self._names_in(target):
                part = Name(name) if name else value
                for key in found.keys:
                    part = Member(part, key)
                bindings[found.name] = OPAQUE if found.default or found.is_rest else part


def _runs_of_cases(body: Node) -> list[list[Node]]:
    """A case that does not end in a jump falls into the next, so both may run."""
    runs: list[list[Node]] = [[]]
    for case in body.named_children:
        runs[-1].append(case)
        if _ends_in_jump(case):
            runs.append([])
    return runs


def _ends_in_jump(node: Node) -> bool:
    while node.type in ("switch_case", "switch_default", "statement_block"):
        if not (statements := [child for child in node.named_children if not child.is_extra]):
            return False
        node = statements[-1]
    return node.type in _JUMPS


def _one_of(branches: list[Block]) -> Expression:
    """By halves, since a chain of a large switch's cases would be too deep to follow."""
    if len(branches) == 1:
        return branches[0]
    middle = len(branches) // 2
    return Choice(OPAQUE, _one_of(branches[:middle]), _one_of(branches[middle:]))
