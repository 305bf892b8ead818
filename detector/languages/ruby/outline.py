"""From a syntax tree to statements."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from detector.languages.fingerprint import fingerprint
from detector.languages.grammars import line_of, text_of
from detector.languages.ruby.facts import Body, Call, Choice, Definition, Method, Statement, Value
from detector.languages.ruby.values import arguments_of, items_of, one_line, parameters_of, value_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DEEPEST = 60
_SEQUENCES = frozenset(
    {"program", "body_statement", "block_body", "then", "else", "do", "begin", "ensure", "parenthesized_statements"}
    | {"ERROR"}
)
_CONDITIONALS = frozenset({"if", "elsif", "unless", "if_modifier", "unless_modifier", "conditional"})
_NO_STATEMENTS = frozenset({"comment", "heredoc_body", "empty_statement"})
_VISIBILITIES = frozenset({"private", "protected", "public"})
# These blocks hold most of a test file's code and run only with the tests, so what is inside declares nothing.
_RUN_LATER = frozenset(
    {"it", "its", "specify", "example", "scenario", "test", "should", "xit", "fit", "define_method"}
    | {"let", "let!", "subject", "before", "after", "around", "setup", "teardown"}
)
_ASSERTION = re.compile(rb"\b(?:assert|refute|flunk|must_|wont_|expect|should|verify)")
_EVALUATED_TEST = re.compile(r"^[ \t]*+def (test_(?:\w|#\{[^}\n]{0,200}\})*+)", re.MULTILINE)


def outline(node: "Node | None", depth: int = 0) -> tuple[Statement, ...]:
    return tuple(_statements(node, depth)) if node else ()


def _statements(node: "Node", depth: int) -> Iterator[Statement]:
    if depth > _DEEPEST:
        return
    kind, field, depth = node.type, node.child_by_field_name, depth + 1
    if kind == "call":
        yield from _call(node, depth)
    elif kind in _SEQUENCES:
        for child in node.named_children:
            yield from _statements(child, depth)
    elif kind in ("method", "singleton_method"):
        yield _method(node, depth)
    elif kind in ("identifier", "yield"):
        yield Call(text_of(node) if kind == "identifier" else kind, line_of(node))
    elif kind in ("class", "module"):
        parent = field("superclass")
        superclass = one_line(parent).removeprefix("<").strip() if parent else ""
        yield Definition(
            text_of(field("name")), line_of(node), kind == "module", superclass, outline(field("body"), depth)
        )
    elif kind == "singleton_class":
        methods = (found for found in outline(field("body"), depth) if isinstance(found, Method))
        yield from (replace(method, is_singleton=True) for method in methods)
    elif kind in _CONDITIONALS:
        yield from _conditional(node, depth)
    elif kind in ("case", "case_match"):
        arms = (arm for arm in node.named_children if arm.type in ("when", "in_clause", "else"))
        yield Choice(tuple(outline(arm.child_by_field_name("body") or arm, depth) for arm in arms))
    elif kind == "rescue" or (kind == "binary" and text_of(field("operator")) in ("&&", "||", "and", "or")):
        if statements := outline(field("body") or field("right"), depth):
            yield Choice((statements,))
    elif kind in ("for", "while", "until"):
        yield Call("each", line_of(node), "?", block=Body(outline(field("body"), depth)))
    elif kind == "assignment":
        yield from _assignment(node, depth)
    elif kind in ("alias", "undef"):
        names = tuple(Value("symbol", value_of(name).text) for name in node.named_children)
        yield Call(f"{kind}_method", line_of(node), arguments=names)


def _conditional(node: "Node", depth: int) -> Iterator[Choice]:
    field = node.child_by_field_name
    branches = outline(field("consequence") or field("body"), depth), outline(field("alternative"), depth)
    condition, is_negated = field("condition"), node.type.startswith("unless")
    if condition and condition.type == "unary" and text_of(condition.child_by_field_name("operator")) in ("!", "not"):
        condition, is_negated = condition.child_by_field_name("operand"), not is_negated
    if any(branches):
        yield Choice(branches[::-1] if is_negated else branches, value_of(condition) if condition else None)


def _assignment(node: "Node", depth: int) -> Iterator[Statement]:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None:
        return
    if left.type == "identifier":
        yield Call("=", line_of(node), text_of(left))
    if right.type != "call":
        return
    for found in _call(right, depth):
        is_class = isinstance(found, Call) and found.name == "new" and found.receiver in ("Class", "Module")
        if isinstance(found, Call) and is_class and left.type == "constant":
            superclass = found.arguments[0].text if found.arguments else ""
            statements = found.block.statements if found.block else ()
            yield Definition(text_of(left), found.line, found.receiver == "Module", superclass, statements)
        elif isinstance(found, Call) and found.block:
            yield found


def _method(node: "Node", depth: int) -> Method:
    name = text_of(node.child_by_field_name("name"))
    is_singleton = node.type == "singleton_method"
    body = _body(node, depth, runs_later=name.startswith("test_") and not is_singleton and not _has_parameters(node))
    return Method(name, line_of(node), body, is_singleton)


def _has_parameters(node: "Node") -> bool:
    parameters = node.child_by_field_name("parameters")
    return parameters is not None and parameters.named_child_count > 0


def _call(node: "Node", depth: int) -> Iterator[Statement]:
    field = node.child_by_field_name
    name, target, block, given = text_of(field("method")), field("receiver"), field("block"), field("arguments")
    receiver = _receiver(target)
    if receiver == "?" and block is None:
        # As in `describe("x") { … }.run`.
        if target and target.type == "call" and target.child_by_field_name("block"):
            yield from _statements(target, depth)
        return
    children = given.named_children if given else []
    if name in _VISIBILITIES and children and children[0].type == "method":
        yield replace(_method(children[0], depth), visibility=name)
        return
    arguments = arguments_of(given) if given else ()
    if name in ("send", "__send__", "public_send") and arguments and arguments[0].kind == "symbol":
        name, arguments = arguments[0].text, arguments[1:]
    body = None
    if block:
        is_untitled = not arguments or bool(arguments[0].key) or not arguments[0].text or name == "its"
        body = _body(block, depth, runs_later=name in _RUN_LATER and not receiver, summarise=is_untitled)
    elif name in ("class_eval", "module_eval") and arguments:
        body = _evaluated(node, children[0])
    passes_block = any(child.type in ("block_argument", "forward_argument") for child in children)
    yield Call(name, line_of(node), receiver, arguments, body, passes_block, items_of(target))


def _receiver(node: "Node | None") -> str:
    if node is None or node.type == "self":
        return ""
    return one_line(node).removeprefix("::") if node.type in ("constant", "scope_resolution", "identifier") else "?"


def _evaluated(call: "Node", code: "Node") -> Body:
    """The test methods in a string of code."""
    if code.type == "heredoc_beginning":
        # The text of a heredoc follows its line, which may end further out in the tree.
        following = call.next_named_sibling or (call.parent and call.parent.next_named_sibling)
        code = following if following and following.type == "heredoc_body" else code
    text, line, position = text_of(code), line_of(code), 0
    methods = []
    for match in _EVALUATED_TEST.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        methods.append(Method(match[1], line, Body()))
    return Body(tuple(methods))


def _body(owner: "Node", depth: int, *, runs_later: bool, summarise: bool = False) -> Body:
    parameters = parameters_of(owner.child_by_field_name("parameters"))
    node = owner.child_by_field_name("body")
    if node is None:
        return Body(parameters=parameters)
    statements = () if runs_later else outline(node, depth)
    code = node.text or b""
    return Body(
        statements,
        parameters,
        _opening(node),
        fingerprint(code),
        one_line(node) if summarise else "",
        owner.type == "method" and _ASSERTION.search(code) is not None,
    )


def _opening(body: "Node") -> tuple[str, str]:
    first: Node | None = body
    if body.type in _SEQUENCES:
        first = next((child for child in body.named_children if child.type not in _NO_STATEMENTS), None)
    if first is not None and first.type == "return" and first.named_child_count:
        first = first.named_children[0].named_child(0) if first.named_children[0].named_child_count else None
    if first is not None and first.type == "identifier":
        return text_of(first), ""
    if first is None or first.type != "call" or _receiver(first.child_by_field_name("receiver")):
        return "", ""
    given = first.child_by_field_name("arguments")
    words = value_of(given.named_children[0]) if given and given.named_child_count else None
    return text_of(first.child_by_field_name("method")), words.text if words and words.kind != "other" else ""
