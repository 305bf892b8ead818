"""Go source with its comments and literals blanked, so that patterns meet only code."""

import re
from functools import cached_property

from detector.languages.line_counter import LineCounter

_LITERAL = rb""""(?:[^"\\\n]++|\\.)*+"?|`[^`]*+`?|'(?:[^'\\\n]++|\\.)*+'?"""
_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_NO_CODE = re.compile(_COMMENT + b"|" + _LITERAL)
_STRING = re.compile(rb'\s*+(?:"((?:[^"\\\n]++|\\.)*+)"|`([^`]*+)`)')
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_BRACKETS = {ord("{"): re.compile(rb"[{}]"), ord("("): re.compile(rb"[()]"), ord("["): re.compile(rb"[][]")}
_ESCAPES = {"n": " ", "t": " "}
# Comments for tools, which are no part of a comment group's text.
_DIRECTIVE = re.compile(rb"//(?:line |extern |export |[a-z0-9]++:[a-z0-9])")


def _blank(match: re.Match[bytes]) -> bytes:
    text = match[0]
    return text.translate(_BLANKS) if text.startswith(b"/") else b'"' + b" " * (len(text) - 1)


class Text:
    """`code` has the offsets of `source`. Of a literal it keeps one opening quote."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.line_at = LineCounter(source, b"\n").line_at

    @cached_property
    def code(self) -> bytes:
        return _NO_CODE.sub(_blank, self.source)

    def after_closing(self, opening: int, limit: int) -> int:
        """The offset after the bracket that closes the one at `opening`, or else `limit`."""
        opener, depth = self.code[opening], 0
        for bracket in _BRACKETS[opener].finditer(self.code, opening, limit):
            depth += 1 if bracket[0][0] == opener else -1
            if depth == 0:
                return bracket.end()
        return limit

    def string_at(self, offset: int) -> str:
        literal = _STRING.match(self.source, offset)
        if literal is None:
            return ""
        if literal[1] is None:
            return literal[2].decode()
        return re.sub(r'\\(["\\nt])', lambda escape: _ESCAPES.get(escape[1], escape[1]), literal[1].decode())

    def last_comment(self, start: int, end: int) -> str:
        """The first line of text in the last group. Code or a blank line ends a group, as does a line that has code."""
        group: list[bytes] = []
        previous_end, follows_code = start, False
        for match in _NO_CODE.finditer(self.source, start, end):
            if not match[0].startswith(b"/"):
                continue
            gap = self.source[previous_end : match.start()]
            if gap.strip() or gap.count(b"\n") > (0 if follows_code else 1):
                group, follows_code = [], bool(gap.rpartition(b"\n")[2].strip())
            if not _DIRECTIVE.match(match[0]):
                group.append(match[0][2:] if match[0].startswith(b"//") else match[0][2:-2])
            previous_end = match.end()
        return b"\n".join(group).strip().partition(b"\n")[0].decode()[:40]
