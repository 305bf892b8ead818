"""The few things that matter in a function's body. Each is looked for only where a plain search gives cause."""

import re
from collections import Counter
from collections.abc import Iterable

from detector.languages.python.facts import AnyStatement, Function
from detector.languages.python.lines import STRING, block_end, code_only, next_line, statement_end
from detector.languages.python.simple_statements import shortened

_DOCSTRING = re.compile(rf"[rRuU]?(?:{STRING})", re.DOTALL)
_SKIPPING_CALL = re.compile(
    r"(?:raise[ \t]++|return[ \t]++)?((?:\w++\.)*+(?:skip|skipTest|Skip\w*+|xfail))\b(?![ \t]*+[=.])"
)
_PARAMETRIZED = re.compile(r"""\.parametrize\(\s*+(?:argnames=)?(["'][\w, ]++["']|[(\[][\w\s,"']++[)\]])?""")
_INNER_FUNCTION = re.compile(r"\n([ \t]++)(?:async[ \t]++)?def[ \t]++(\w++)")
_RETURNED = re.compile(r"\breturn[ \t]++([^\n]*+)")
_YIELD_OR_BOUNDARY = re.compile(r"\b(?:yield|lambda)\b|\\\n|[()\[\]{},:;\n]")
_WORD = re.compile(r"\w++")
_TEST_WORD = re.compile(r"\btest\w*+")


def mark(function: Function, body: str) -> None:
    function.asserts = "assert" in body or "raises" in body
    if "kip" in body or "xfail" in body:
        function.opening_call = _opening_call(body)
    if "subTest" in body or "subtests.test(" in body:
        code = code_only(body)
        function.has_subtests = ".subTest(" in code or "subtests.test(" in code
    if function.name == "pytest_generate_tests":
        names = (name for names in _PARAMETRIZED.findall(body) for name in _WORD.findall(names) or "*")
        function.parametrizes = tuple(names)
    if function.name == "pytest_pycollect_makeitem":
        function.collects_classes = "Class" in body or "isclass" in body
    function.returns_function = "return lambda" in body


def mark_inner_functions(function: Function, body: str) -> None:
    """Tells the function's own `yield` and `return` from those of the functions inside it."""
    code = code_only(body)
    own, names, at = [], set(), 0
    while inner := _INNER_FUNCTION.search(code, at):
        own.append(code[at : inner.start()])
        names.add(inner[2])
        at = block_end(code, statement_end(code, inner.end()), len(inner[1]))
    code = "".join([*own, code[at:]])
    function.yields = "yield" in code and _yields_outside_lambdas(code)
    function.returns_function |= any(not names.isdisjoint(_WORD.findall(value)) for value in _RETURNED.findall(code))


def _yields_outside_lambdas(code: str) -> bool:
    """A lambda ends with the bracket or the statement around it, or at a comma after its parameters."""
    depth = 0
    # Of the outermost lambda that is open: its depth, and how many colons are yet to end parameters there.
    lambda_depth, colons_due = None, 0
    for token in _YIELD_OR_BOUNDARY.findall(code):
        depth += (token in "([{") - (token in ")]}")
        if lambda_depth is None:
            if token == "yield":
                return True
            if token == "lambda":
                lambda_depth, colons_due = depth, 1
        elif depth < lambda_depth or (depth == 0 and token in ";\n"):
            lambda_depth = None
        elif depth == lambda_depth:
            colons_due += (token == "lambda") - (token == ":")
            if token == "," and colons_due <= 0:
                lambda_depth = None
    return False


def unused_tests(inner: Iterable[AnyStatement], body: str) -> tuple[Function, ...]:
    if "locals()" in body or "vars()" in body or "_getframe" in body:
        return ()
    mentions = Counter(_TEST_WORD.findall(body))
    return tuple(
        statement
        for statement in inner
        if isinstance(statement, Function) and statement.certainty == "always" and mentions[statement.name] == 1
    )


def _opening_call(body: str) -> str:
    start, _ = next_line(body, 0)
    if docstring := _DOCSTRING.match(body, start):
        start, _ = next_line(body, docstring.end())
    call = _SKIPPING_CALL.match(body, start)
    if not call:
        return ""
    statement = body[call.start(1) : statement_end(body, start)]
    return "" if re.search(r"\b(?:if|and|or)\b", code_only(statement).rpartition(")")[2]) else shortened(statement)
