"""The few things that are read from inside Java's method bodies, without parsing them."""

import re
from collections.abc import Iterator

from detector.languages.jvm.java_text import GAP, NOT_CODE, STRING

_LITERAL = rb"(?:true|false|" + STRING + rb"(?:\s*+\+\s*+" + STRING + rb")*+)"
_OPENING = re.compile(
    rb"\{" + GAP + rb"(?:(\})|((?:throw new )?[\w.]++\(\s*+(?:" + _LITERAL + rb"\s*+,?\s*+)*+\))\s*+;)?"
)
_NOT_CODE = re.compile(NOT_CODE)
_ANNOTATION = re.compile(NOT_CODE + rb"|@(?!Override\b|SuppressWarnings\b)([\w.]++)")
_POSSIBLE_ANNOTATION = re.compile(rb"@(?!Override\b|SuppressWarnings\b)\w")
# The literal comes first so that the search can skip ahead to it.
_TEST_CALL = re.compile(
    rb"test(?<![\w$]test)(?<!void test)(?:[\w$]*+(?=\s*+\()"
    # A method reference, or a look-up by reflection.
    rb'|(?:(?<=::test)|(?<=Method\("test)|(?<=\.class, "test))[\w$]*+)'
)
_CALLED = re.compile(rb"(?<![\w$])[\w$]++(?=\s*+[(.])")
_USED_CLASS = re.compile(rb"(?<![\w.$])(?:new\s++([\w.]++)|((?:[a-z]\w*+\.)*+[A-Z]\w*+)\s*+\.\s*+\w++\s*+\()")
_NAME = re.compile(rb"[\w$]*+")
_LONGEST_NAME = 120
_CLASS_NAME_STRING = re.compile(rb'"((?:[a-z]\w*+\.)++[A-Z]\w*+)"')
_SUITE_MEMBER = re.compile(rb"(?<![\w.$])([\w.$]+?)\.(?:class\b|suite\s*\()|\bnew\s+([\w.$]+)")


def opening_of(body: bytes) -> tuple[bool, str]:
    """Whether the body is empty, and its first statement if that has only literals for arguments."""
    found = _OPENING.match(body)
    if found is None or found.lastindex is None:
        return False, ""
    return bool(found[1]), " ".join(found[2].decode().split()) if found[2] else ""


def annotations_in(code: bytes, first_line: int) -> Iterator[tuple[str, int]]:
    if not _POSSIBLE_ANNOTATION.search(code):
        return
    position, line = 0, first_line
    for token in _ANNOTATION.finditer(code):
        if token[1]:
            line += code.count(b"\n", position, token.start())
            position = token.start()
            yield token[1].decode(), line


def called_test_names(source: bytes) -> tuple[str, ...]:
    """Comments are not told from code here: a name too many only silences a finding."""
    return tuple(sorted({name.decode() for name in _TEST_CALL.findall(source)}))


def calls_in(body: bytes) -> tuple[str, ...]:
    return tuple(sorted({name.decode() for name in _CALLED.findall(body)}))


def classes_used_in(expression: bytes) -> tuple[str, ...]:
    found = _USED_CLASS.findall(_NOT_CODE.sub(b" ", expression))
    return tuple(dict.fromkeys((created or called).decode() for created, called in found))


def class_literals(source: bytes, suffix: bytes = b".class") -> tuple[str, ...]:
    """Each name is read backwards from its suffix, which is far quicker than trying every word."""
    names = set()
    position = source.find(suffix)
    while position >= 0:
        if name := _NAME.match(source[max(position - _LONGEST_NAME, 0) : position][::-1]):
            names.add(name[0][::-1])
        position = source.find(suffix, position + len(suffix))
    return tuple(sorted(name.decode() for name in names if name))


def suite_members(source: bytes) -> list[str]:
    code = _NOT_CODE.sub(b" ", source)
    names = {literal or created for literal, created in _SUITE_MEMBER.findall(code)}
    if b"forName(" in code or b"loadClass(" in code:
        names |= {b"Class", *_CLASS_NAME_STRING.findall(source)}
    return sorted(name.decode() for name in names)
