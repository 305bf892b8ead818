"""Reads a build script, or a class of build logic, in Groovy or Kotlin."""

from collections.abc import Iterator

from detector.languages.base import Reader
from detector.languages.gradle.expressions import TooDeepError
from detector.languages.gradle.facts import BLOCK, CALL, CLASS, MEMBER, NAME, Node, Script
from detector.languages.gradle.statements import ScriptParser
from detector.languages.gradle.vocabulary import CHOICES, CREATORS, names_runner

MAX_BYTES = 1_000_000
_MAX_TOKENS = 100_000
_MAX_HEIGHT = 100
_TOO_LARGE = Script(fault="is too large to read")


def read(content: bytes) -> Script:
    if len(content) > MAX_BYTES:
        return _TOO_LARGE
    parser = ScriptParser(content.decode(errors="replace"))
    if len(parser.tokens) > _MAX_TOKENS:
        return _TOO_LARGE
    try:
        statements = parser.script()
        _check_height(statements)
    except TooDeepError:
        return Script(fault="is nested too deeply to read")
    fault = f"has brackets that do not match at line {parser.unbalanced_line}" if parser.unbalanced_line else ""
    words = set(parser.tokens)
    choices = words & CHOICES
    lines = tuple(line for token, line in zip(parser.tokens, parser.lines, strict=True) if token in choices)
    created_types = tuple(_created_types(statements)) if words & CREATORS else ()
    return Script(statements, fault, lines, any(map(names_runner, words)), created_types)


def _created_types(statements: tuple[Node, ...]) -> Iterator[tuple[int, str]]:
    nodes = [node for statement in statements for node in statement.walk()]
    classes = (node for node in nodes if node.kind == CLASS)
    parents = {node.text: [child.text for child in node.children if child.kind == NAME] for node in classes}
    for call in (node for node in nodes if node.kind == CALL and node.text in CREATORS):
        for name in _types_among(call.children[1:]):
            yield from ((call.line, each) for each in (name, *parents.get(name, ())))


def _types_among(arguments: tuple[Node, ...]) -> Iterator[str]:
    for node in arguments:
        if node.kind in (NAME, MEMBER) and node.text[:1].isupper():
            yield node.text
        elif node.kind != BLOCK:
            yield from _types_among(node.children)


def _check_height(statements: tuple[Node, ...]) -> None:
    """A long chain of calls is a tall tree, though the parser reads it in a loop."""
    level = list(statements)
    for _ in range(_MAX_HEIGHT):
        level = [child for node in level for child in node.children]
    if level:
        raise TooDeepError


READER = Reader(facts_type=Script, read=read)
