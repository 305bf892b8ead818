"""The statements of a module and of its classes. Of a function's body it keeps only a few marks."""

import re
from dataclasses import dataclass, field

from detector.languages.fingerprint import fingerprint
from detector.languages.line_counter import LineCounter
from detector.languages.python import bodies
from detector.languages.python.facts import TELLING_ATTRIBUTES, AnyStatement, Certainty, Class, Function
from detector.languages.python.lines import block_end, code_only, group_end, next_line, split_at, statement_end
from detector.languages.python.simple_statements import shortened, simple_statements

# What stands in a function that stands in a function is not looked at.
_DEEPEST_FUNCTION = 1
_DEEPEST_BLOCK = 40
# Looking for the other mentions of a name reads the file again. Beyond this, every name counts as mentioned.
_SEARCH_BUDGET = 200_000_000

_KEYWORD = re.compile(r"@|(?:async[ \t]++)?(\w*+)")
_HEADER = re.compile(r"[ \t]*+(\w++)[ \t]*+")
# Most functions are written so, and need no more than this match.
_PLAIN_FUNCTION = re.compile(r"def (\w++)\(([\w, ]*+)\)(?: -> None)?:")
_PARAMETER = re.compile(r"\s*+(\w++)")
_BRANCHES = frozenset({"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "match", "case"})
_MAIN = re.compile(r"""if[ (]*+(?:__name__ *+== *+["']__main__["']|["']__main__["'] *+== *+__name__)""")
_NEVER = re.compile(r"(?:el)?if[ (]++(?:(?:\w++\.)?(?:TYPE_CHECKING|MYPY|PY2)|False|0)[ )]*+")
_SELF_USE = re.compile(rf"self\.({'|'.join(TELLING_ATTRIBUTES)})\b")
_ASSERT_METHOD = re.compile(r"self\.(?:assert[A-Z]|fail\()")


@dataclass(slots=True)
class _Block:
    statements: list[AnyStatement] = field(default_factory=list)
    # By name: the latest definition that always happens, and where it ends.
    defined: dict[str, tuple[Function | Class, int]] = field(default_factory=dict)


class Outline:
    def __init__(self, text: str, first_line: int = 1, function_depth: int = 0) -> None:
        self.has_main_block = False
        self._text = text
        self._function_depth = function_depth
        self._line_at = LineCounter(text, "\n", first_line).line_at
        self._budget = _SEARCH_BUDGET
        block = _Block()
        self._read_block(block, 0, -1, "always", 0)
        self.statements = tuple(block.statements)

    def _read_block(self, block: _Block, at: int, header_indent: int, certainty: Certainty, depth: int) -> int:
        """Reads from the header's colon, and returns the end of the block's last statement."""
        text = self._text
        if depth > _DEEPEST_BLOCK:
            return block_end(text, at, header_indent)
        decorators: list[str] = []
        indent = header_indent + 1
        while True:
            start, found_indent = next_line(text, at)
            if start == len(text) or text[start] == "#":
                return len(text)
            if at == 0 or text.find("\n", at, start) >= 0:
                if found_indent <= header_indent:
                    return at
                indent = found_indent
            if plain := _PLAIN_FUNCTION.match(text, start):
                function = Function(plain[1], self._line_at(start), certainty, tuple(decorators))
                function.parameters = tuple(plain[2].replace(",", " ").split())
                at = self._read_body(block, function, plain.end(), indent)
                decorators = []
                continue
            word = _KEYWORD.match(text, start)
            assert word
            keyword, at = word[1], statement_end(text, start)
            if keyword is None:
                decorators.append(shortened(text[start + 1 : at]))
                continue
            if keyword == "def" and (header := _HEADER.match(text, word.end())):
                function = Function(header[1], self._line_at(start), certainty, tuple(decorators))
                function.is_async = text[start] == "a"
                parameters, colon = self._signature(header.end(), at)
                required = (part for part in parameters if "=" not in part or len(split_at("=", part, 1)) == 1)
                function.parameters = tuple(name[1] for part in required if (name := _PARAMETER.match(part)))
                at = self._read_body(block, function, colon, indent)
            elif keyword == "class" and (header := _HEADER.match(text, word.end())):
                found = Class(header[1], self._line_at(start), certainty, tuple(decorators))
                at = self._read_class(block, found, start, self._signature(header.end(), at), indent, depth)
            elif keyword in _BRANCHES and (condition := _condition(keyword, text[start:at])) is not None:
                at = self._read_branch(block, keyword, condition, start, indent, certainty, depth)
            else:
                block.statements += simple_statements(keyword, text[start:at], self._line_at(start), certainty)
                at += text.startswith(";", at)
            decorators = []

    def _read_branch(
        self, block: _Block, keyword: str, condition: str, start: int, indent: int, certainty: Certainty, depth: int
    ) -> int:
        colon = start + len(condition) + 1
        is_main = bool(_MAIN.match(condition))
        self.has_main_block |= is_main
        if is_main or _NEVER.fullmatch(condition):
            return block_end(self._text, colon, indent)
        if keyword == "except":
            certainty = "fallback"
        elif certainty == "always" and keyword not in ("with", "finally"):
            certainty = "maybe"
        return self._read_block(block, colon, indent, certainty, depth + 1)

    def _signature(self, at: int, end: int) -> tuple[list[str], int]:
        """What stands in the parentheses, and the place after the colon."""
        text, inside = self._text, ""
        if text.startswith("[", at):
            at = group_end(text, at)
        if text.startswith("(", at):
            opening, at = at, group_end(text, at)
            inside = text[opening + 1 : at - 1]
        parts = split_at(",", code_only(inside) if "#" in inside else inside)
        colon = at + len(split_at(":", text[at:end], 1)[0]) + 1
        return [stripped for part in parts if (stripped := part.strip())], min(colon, end)

    def _read_body(self, block: _Block, function: Function, colon: int, indent: int) -> int:
        end = block_end(self._text, colon, indent)
        body = self._text[colon:end]
        function.fingerprint = fingerprint(body.encode())
        bodies.mark(function, body)
        if self._function_depth < _DEEPEST_FUNCTION and ("def " in body or "yield" in body):
            if "def test" in body:
                inner = Outline(body, self._line_at(colon), self._function_depth + 1).statements
                function.unused_inner = bodies.unused_tests(inner, body)
            bodies.mark_inner_functions(function, body)
        self._define(block, function, colon, end)
        return end

    def _read_class(
        self, block: _Block, found: Class, start: int, signature: tuple[list[str], int], indent: int, depth: int
    ) -> int:
        arguments, colon = signature
        for argument in arguments:
            name, *value = split_at("=", argument, 1)
            if not value:
                found.bases += (shortened(argument),)
            elif name.strip() == "metaclass":
                found.metaclass = shortened(value[0])
        members = _Block()
        end = self._read_block(members, colon, indent, "always", depth + 1)
        found.body = tuple(members.statements)
        for use in _SELF_USE.finditer(self._text, colon, end):
            if use[1] not in found.self_uses:
                found.self_uses[use[1]] = found.line + self._text.count("\n", start, use.start())
        if not any(base.endswith("TestCase") for base in found.bases):
            found.calls_assert_methods = bool(_ASSERT_METHOD.search(self._text, colon, end))
            if any(member.name.startswith(("test", "Test")) for member in found.body):
                around = (0, start), (end, len(self._text))
                found.is_mentioned = any(self._mentions(found.name, *span) for span in around)
        self._define(block, found, colon, end)
        return end

    def _define(self, block: _Block, definition: Function | Class, colon: int, end: int) -> None:
        block.statements.append(definition)
        if definition.certainty != "always":
            return
        if earlier := block.defined.get(definition.name):
            # Its own header may still use the earlier one, as a base or a default value.
            earlier[0].is_replaced = not self._mentions(definition.name, earlier[1], colon)
        block.defined[definition.name] = definition, end

    def _mentions(self, name: str, start: int, end: int) -> bool:
        self._budget -= end - start
        if self._budget < 0:
            return True
        text = self._text
        while (at := text.find(name, start, end)) >= 0:
            start = at + len(name)
            is_word = (
                not (f"a{text[at - 1 : at]}".isidentifier() and at)
                and not f"a{text[start : start + 1] or ' '}".isidentifier()
            )
            if is_word and not text.endswith(("def ", "class "), 0, at):
                return True
        return False


def _condition(keyword: str, statement: str) -> str | None:
    """The header before its colon. None where the word is just a name, as `match` can be."""
    header, *rest = split_at(":", statement, 1)
    if not rest or (keyword in ("match", "case") and (header.strip() == keyword or "=" in header[: len(keyword) + 2])):
        return None
    return header
