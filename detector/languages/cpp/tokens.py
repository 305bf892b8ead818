"""C++'s comments, literals and preprocessing tokens."""

import re

COMMENT = r"//(?:[^\n\\]++|\\\n?)*+|/\*(?s:.*?)(?:\*/|\Z)"
# A quote between digits is a separator, as in 1'000.
LITERAL = (
    r'"(?<=R")(?<![^\Wu8UL]R")(?P<fence>[^\s()\\"]{0,16}+)\((?s:.*?)(?:\)(?P=fence)"|\Z)'
    r'|"(?:[^"\\\n]++|\\(?s:.))*+"?'
    r"|'(?:(?<![0-9a-fA-F]')|(?<=u8'))(?:[^'\\\n]|\\.){1,12}+'"
)

_TOKEN = re.compile(rf"{COMMENT}|(?P<token>(?:(?:u8|[uUL])?R?)(?:{LITERAL})|\d[\w.']*+|\w++|##|::|\.\.\.|[^\s\\])")
_STRING = re.compile(r'(?:u8|[uUL])?(?:R"([^(]*+)\((.*)\)\1"|"(.*)")', re.DOTALL)
_ESCAPE = re.compile(rb"\\(?:x([0-9a-fA-F]{1,2})|([0-3]?[0-7]{1,2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(?s:(.)))")
_SIMPLE_ESCAPES = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"\n": b""}


def tokens_of(text: str) -> list[str]:
    if text.isidentifier():
        return [text]
    return [token for match in _TOKEN.finditer(text) if (token := match["token"])]


def spelled(tokens: list[str]) -> str:
    """With spaces only between words and after commas, as in `Pair<unsigned int, long>`."""
    parts: list[str] = []
    for token in tokens:
        if parts and (parts[-1] == "," or (_is_word(parts[-1][-1]) and _is_word(token[0]))):
            parts.append(" ")
        parts.append(token)
    return "".join(parts)


def _is_word(character: str) -> bool:
    return character.isalnum() or character in '_"'


def string_value(tokens: list[str]) -> str | None:
    """Of adjacent string literals. None if there is any other token."""
    parts = []
    for token in tokens:
        literal = _STRING.fullmatch(token)
        if literal is None:
            return None
        parts.append(literal[2].encode() if literal[3] is None else _ESCAPE.sub(_unescaped, literal[3].encode()))
    return b"".join(parts).decode(errors="replace")


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[1] or escape[2]:
        return bytes([int(escape[1], 16) if escape[1] else int(escape[2], 8)])
    if point := escape[3] or escape[4]:
        return chr(min(int(point, 16), 0x10FFFF)).encode(errors="replace")
    return _SIMPLE_ESCAPES.get(escape[5], escape[5])
