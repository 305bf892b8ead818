"""The few things that are read from the body of a Kotlin function."""

import re
from collections.abc import Callable

from detector.languages.jvm.facts import UNKNOWN_TYPE, VOID
from detector.languages.jvm.kotlin_tokens import STRING, Code, Token, after_type_arguments, dotted_name, kind_at

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OPENING = re.compile(
    rf"\{{?(?:\s++|//[^\n]*+)*+((?:throw )?[\w.]++(?:<\w++>)?\(\s*+(?:(?:true|false|{_STRING})[\s,+]*+)*+\))"
    r"[ \t]*+(?:[\n;}/]|\Z)"
)
_EMPTY = re.compile(r"\{(?:\s++|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/)*+\}|Unit\Z")
_TEST_CALL = re.compile(
    r"test(?<![\w$]test)(?<!fun test)(?:[\w$]*+(?=\s*+[({<])"
    # A function reference, or a look-up by reflection.
    r'|(?:(?<=::test)|(?<=Method\("test)|(?<=\.java, "test))[\w$]*+)'
)
_CALLED = re.compile(r"(?<![\w$])[\w$]++(?=\s*+[(.{?!])")
_CLASS_LITERAL = re.compile(r"(?<!\w)(\w++)::class\b")
_SUITE_MEMBER = re.compile(r"(?<![\w.])((?:[a-z]\w*+\.)*+[A-Z]\w*+(?:\.[A-Z]\w*+)*+)(?:::class\b|\.suite\(|\()")

_RUN_BLOCKING = "kotlinx.coroutines.runBlocking"
_EXCEPTION = "the exception"
# Libraries' functions whose result has been the same in every release.
_RESULTS = {
    "kotlinx.coroutines.test.runTest": VOID,
    "kotlin.test.assertFails": _EXCEPTION,
    "kotlin.test.assertFailsWith": _EXCEPTION,
    "org.junit.Assert.assertThrows": _EXCEPTION,
    "org.junit.jupiter.api.assertThrows": _EXCEPTION,
    "org.junit.jupiter.api.Assertions.assertThrows": _EXCEPTION,
    "org.junit.jupiter.api.Assertions.assertThrowsExactly": _EXCEPTION,
    "io.kotest.assertions.throwables.shouldThrow": _EXCEPTION,
    "io.kotest.assertions.throwables.shouldThrowAny": _EXCEPTION,
    "io.kotest.assertions.throwables.shouldThrowExactly": _EXCEPTION,
    **{
        f"{owner}.assert{name}": VOID
        for owner in ("kotlin.test", "org.junit.Assert", "org.junit.jupiter.api.Assertions", "junit.framework.TestCase")
        for name in ("Equals", "NotEquals", "True", "False", "Null", "Same")
    },
}
_ASSERTJ = "org.assertj.core.api.Assertions.assertThat"
_FLUENT = frozenset(
    {"isEqualTo", "isNotEqualTo", "isNotNull", "isSameAs", "isInstanceOf", "hasSize", "containsExactly"}
)
KNOWN_FUNCTIONS = frozenset({*_RESULTS, _RUN_BLOCKING, _ASSERTJ})


def is_empty(body: str) -> bool:
    return _EMPTY.match(body) is not None


def opening_of(body: str) -> str:
    """The first statement, if it has only literals for arguments."""
    found = _OPENING.match(body)
    return re.sub(r"^([\w. ]+)<\w+>", r"\1", " ".join(found[1].split())) if found else ""


def called_test_names(source: str) -> tuple[str, ...]:
    """Comments are not told from code here: a name too many only silences a finding."""
    return tuple(sorted(set(_TEST_CALL.findall(source))))


def calls_in(body: str) -> tuple[str, ...]:
    return tuple(sorted(set(_CALLED.findall(body))))


def class_literals(source: str) -> tuple[str, ...]:
    return tuple(sorted(set(_CLASS_LITERAL.findall(source)))) if "::class" in source else ()


def suite_members(source: str) -> tuple[str, ...]:
    return tuple(sorted(set(_SUITE_MEMBER.findall(source))))


def inferred_type(code: Code, expression: list[Token], qualify: Callable[[str], str]) -> str:
    """What `= expression` returns, where that is certain without knowing any types."""
    name, after_name = dotted_name(expression, 0)
    if name == "Unit" and len(expression) == 1:
        return VOID
    if len(expression) == 1 and expression[0].kind == STRING:
        return "String"
    function = qualify(name)
    after_types = after_type_arguments(expression, after_name)
    rest = [token.kind for token in expression[after_types:]]
    if function == _ASSERTJ and rest == ["(", ".", "word", "("] and expression[-2].text in _FLUENT:
        return "AssertJ's assertion"
    if rest not in (["("], ["{"], ["(", "{"]):
        return UNKNOWN_TYPE
    if function != _RUN_BLOCKING:
        return _RESULTS.get(function, UNKNOWN_TYPE)
    if after_types > after_name:
        return VOID if code.text(expression[after_name:after_types]) == "<Unit>" else UNKNOWN_TYPE
    # An early `return@runBlocking` makes the lambda's type Unit, whatever comes last.
    if rest[-1] != "{" or "return@" in code.text(expression):
        return UNKNOWN_TYPE
    last = _last_statement(code.inside(expression[-1]))
    is_nested = qualify(dotted_name(last, 0)[0]) == _RUN_BLOCKING
    return UNKNOWN_TYPE if is_nested else inferred_type(code, last, qualify)


def _last_statement(tokens: list[Token]) -> list[Token]:
    """Empty where the last line may only continue a statement, as after `val x =`, `else` or `if (…)`."""
    start = max((index for index, token in enumerate(tokens) if token.starts_line), default=0)
    before = kind_at(tokens, start - 1)
    is_condition = before == "(" and start >= 2 and tokens[start - 2].text in ("if", "for", "while")
    return tokens[start:] if before in ("", "(", "{", ";", STRING) and not is_condition else []
