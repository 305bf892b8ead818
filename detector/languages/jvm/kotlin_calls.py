"""The calls with lambdas by which a Kotlin class or function builds a tree, as Kotest's specs do."""

import re

from detector.languages.fingerprint import fingerprint
from detector.languages.jvm.facts import INFIX, INVOKE, LOCAL_FUNCTION, Call
from detector.languages.jvm.kotlin_branches import branches_among, opens_when
from detector.languages.jvm.kotlin_tokens import (
    NAMES,
    STRING,
    Code,
    Token,
    after_type_arguments,
    is_string,
    kind_at,
    word_at,
)

DEEPEST_NESTING = 40
# What is in their lambdas is a test's own code, which is most of a file and adds nothing to the tree.
_ENDS_OF_THE_TREE = re.compile(
    r"[xf]?(?:test|it|should|[tT]hen|expect|scenario)|(?:before|after)(?:Test|Each|Any|Spec|Container|Project)"
)
_STATEMENTS = frozenset({"if", "when", "for", "while", "catch"})
_BLOCK_KEYWORDS = frozenset({"else", "try", "finally", "do"})
_LONGEST_TITLE = 500


def calls_among(code: Code, tokens: list[Token], depth: int = 0, *, is_when: bool = False) -> tuple[Call, ...]:
    if depth >= DEEPEST_NESTING:
        return ()
    calls: list[Call] = []
    # The head of a `for` whose body has no braces.
    loop: Call | None = None
    for index, branches in enumerate(branches_among(tokens, is_when=is_when)):
        token, call = tokens[index], None
        if loop and token.starts_line and token.kind != "." and not _is_condition(tokens, index - 1):
            loop = None
        if token.kind == "{":
            call = _call_with_lambda(code, tokens, index, depth)
        elif token.kind == "(" and kind_at(tokens, index + 1) != "{":
            if word_at(tokens, index - 1) in ("for", "while"):
                ends_do = word_at(tokens, index - 3) == "do"
                loop = None if ends_do else Call(tokens[index - 1].text, code.line(token), has_lambda=True)
            elif word_at(tokens, index + 2) != "config":
                call = _plain_call(code, tokens, index, depth)
        if call and loop:
            loop.calls = (call,)
            call, loop = loop, None
        if call:
            call.branches = branches
            calls.append(call)
    return tuple(calls)


def _is_condition(tokens: list[Token], index: int) -> bool:
    return kind_at(tokens, index) == "(" and word_at(tokens, index - 1) in _STATEMENTS


def first_parameter(code: Code, parameters: Token) -> str:
    tokens = code.inside(parameters)
    return tokens[0].text if kind_at(tokens, 1) == ":" else ""


def _call_with_lambda(code: Code, tokens: list[Token], index: int, depth: int) -> Call:
    block = tokens[index]
    call = _head(code, tokens, index - 1) or Call("", code.line(block))
    call.has_lambda = True
    call.fingerprint = fingerprint(code.source[block.start : block.end].encode())
    if call.name != INVOKE and not _ENDS_OF_THE_TREE.fullmatch(call.name):
        call.calls = calls_among(code, code.inside(block), depth + 1, is_when=opens_when(tokens, index))
    return call


def _head(code: Code, tokens: list[Token], last: int) -> Call | None:
    """The call that ends at `last`, just before its lambda."""
    kind = kind_at(tokens, last)
    is_infix = kind == "-" or (
        kind in NAMES
        and not tokens[last].starts_line
        and kind_at(tokens, last - 1) in (STRING, "(", *NAMES)
        and word_at(tokens, last) not in _BLOCK_KEYWORDS
        and word_at(tokens, last - 2) not in _STATEMENTS
    )
    if is_infix:
        left = _configured(code, tokens, last - 1)
        if left and left.name != INVOKE:
            left.title = code.value(_operand(tokens, last - 1))
        if left:
            left.name, left.has_receiver = INFIX + tokens[last].text, False
        return left
    return _configured(code, tokens, last)


def _configured(code: Code, tokens: list[Token], last: int) -> Call | None:
    has_options = kind_at(tokens, last) == "("
    dot = last - 1 - has_options
    if kind_at(tokens, dot) != "." or word_at(tokens, dot + 1) != "config":
        return _callee(code, tokens, last)
    call = _callee(code, tokens, dot - 1)
    if call and has_options:
        if kind_at(tokens, dot - 1) in NAMES:
            call = Call(INVOKE, call.line, code.value(_operand(tokens, dot - 1)))
        call.options |= {name: _shown(code, value) for name, value in code.arguments(tokens[last]) if name}
    return call


def _callee(code: Code, tokens: list[Token], last: int) -> Call | None:
    kind = kind_at(tokens, last)
    if not kind:
        return None
    token = tokens[last]
    if kind == STRING:
        return Call(INVOKE, code.line(token), code.value([token]), is_literal=True)
    named = _before_type_arguments(tokens, last - 1 if kind == "(" else last)
    if kind_at(tokens, named) not in NAMES or (kind == "(" and token.starts_line):
        inner = code.inside(token) if kind == "(" else []
        return Call(INVOKE, code.line(token), _shown(code, inner), is_literal=is_string(inner)) if inner else None
    call = Call(tokens[named].text, code.line(tokens[named]))
    if word_at(tokens, named) in _STATEMENTS:
        # Not to be taken for a function named `when`.
        call.name = call.name.replace("when", "if")
    elif kind == "(" and "fun" in (word_at(tokens, named - 1), word_at(tokens, named - 3)):
        call.name, call.title = LOCAL_FUNCTION, call.name
        call.options = {"parameter": first_parameter(code, token)}
    elif kind == "(":
        _add_arguments(code, call, token)
    call.has_receiver = kind_at(tokens, named - 1) == "." and word_at(tokens, named - 2) != "this"
    return call


def _add_arguments(code: Code, call: Call, group: Token) -> None:
    for position, (name, value) in enumerate(code.arguments(group)[:4]):
        if position == 0 and name in ("", "name") and value[0].kind != "{":
            call.title, call.is_literal = _shown(code, value), is_string(value)
        elif value[0].kind == "{":
            result = code.inside(value[0])
            result = result[2:] if kind_at(result, 1) == "->" else result
            call.options[name or str(position)] = code.value(result) if is_string(result) else ""
        else:
            call.options[name or str(position)] = _shown(code, value)


def _plain_call(code: Code, tokens: list[Token], index: int, depth: int) -> Call | None:
    """A call without a trailing lambda that is a statement of its own, such as `include(…)`."""
    named = _before_type_arguments(tokens, index - 1)
    if kind_at(tokens, named) not in NAMES or word_at(tokens, named) in _STATEMENTS or tokens[index].starts_line:
        return None
    if kind_at(tokens, named - 1) == "=" or word_at(tokens, named - 1) == "fun" or kind_at(tokens, index + 1) == "-":
        return None
    call = _callee(code, tokens, index)
    if call and not _ENDS_OF_THE_TREE.fullmatch(call.name):
        for _, value in code.arguments(tokens[index]):
            if value[-1].kind == "{":
                call.calls += calls_among(code, value, depth + 1)
    return call


def _before_type_arguments(tokens: list[Token], last: int) -> int:
    if kind_at(tokens, last) == ">":
        for start in range(last - 1, max(last - 60, 0), -1):
            if tokens[start].kind == "<" and after_type_arguments(tokens, start) == last + 1:
                return start - 1
    return last


def _operand(tokens: list[Token], last: int) -> list[Token]:
    """An expression such as `row.name()` that ends there."""
    start = last
    while start > max(last - 20, 0) and not tokens[start].starts_line:
        if tokens[start].kind not in (".", "(") and tokens[start - 1].kind != ".":
            break
        start -= 1
    return tokens[start : last + 1]


def _shown(code: Code, tokens: list[Token]) -> str:
    if is_string(tokens) or tokens[-1].end - tokens[0].start <= _LONGEST_TITLE:
        return code.value(tokens)
    return " ".join(code.source[tokens[0].start : tokens[0].start + _LONGEST_TITLE].split()) + "…"
