"""Parses the statements of a Groovy or Kotlin script."""

from bisect import bisect_left
from collections.abc import Set
from functools import cached_property

from detector.languages.gradle.expressions import CLOSERS, END, ExpressionParser, call_of, is_string, is_word
from detector.languages.gradle.facts import (
    ASSIGN,
    BLOCK,
    CALL,
    CLASS,
    DECLARE,
    DELEGATE,
    EMPTY,
    FUNCTION,
    IF,
    MEMBER,
    NAME,
    OTHER,
    RETURN,
    STRING,
    TEMPLATE,
    Node,
)
from detector.languages.gradle.vocabulary import DECISIVE, is_inert, is_telling

_MODIFIERS = frozenset(
    {"private", "public", "protected", "internal", "static", "final", "abstract", "open", "override", "const"}
    | {"inline", "data", "sealed", "lateinit", "operator", "infix", "companion"}
)
_DECLARERS = frozenset({"def", "val", "var", "fun", "void", "boolean", "int", "long"})
_CLASSES = frozenset({"class", "object", "interface", "enum"})
_CHANGING_SIGNS = frozenset({"=", "+=", "-=", "<<"})
_CHANGING_METHODS = frozenset({"add", "addAll", "put", "remove", "removeAll", "clear"})
_LONGEST_HEADER = 200


class ScriptParser(ExpressionParser):
    @cached_property
    def _telling_positions(self) -> list[int]:
        tokens = self.tokens
        definitions = self._positions_of({"def", "fun", "void"})[:-1]
        own_functions = {tokens[at + 1] for at in definitions if tokens[at + 2] in ("(", ".")}
        return self._positions_of({*filter(is_telling, set(tokens)), *own_functions})

    @cached_property
    def _decisive_positions(self) -> list[int]:
        return self._positions_of(DECISIVE)

    @cached_property
    def _changed_positions(self) -> list[int]:
        """Of the `x` in `x = …`, `x << …` and `x.add(…)`."""
        tokens = self.tokens
        found = [at - 1 for at in self._positions_of(_CHANGING_SIGNS)[:-1]]
        found += [at - 2 for at in self._positions_of(_CHANGING_METHODS)[:-1] if tokens[at - 1] == "."]
        return sorted(at for at in found if is_word(tokens[at]) and tokens[at - 1] != ".")

    def _positions_of(self, wanted: Set[str]) -> list[int]:
        return [*(position for position, token in enumerate(self.tokens) if token in wanted), len(self.tokens)]

    def _has_passed(self, positions: list[int], start: int) -> bool:
        return positions[bisect_left(positions, start)] < self.at

    def _block_since(self, start: int, parameters: str, statements: tuple[Node, ...]) -> Node:
        positions = self._changed_positions
        changed = positions[bisect_left(positions, start) : bisect_left(positions, self.at)]
        names = tuple(dict.fromkeys(self.tokens[at] for at in changed))
        tells = self._has_passed(self._telling_positions, start)
        return Node(BLOCK, parameters, self.lines[start], statements, tells, names)

    def script(self) -> tuple[Node, ...]:
        statements = self._statements()
        while self.tokens[self.at] != END:
            self.unbalanced_line = self.unbalanced_line or self.lines[self.at]
            self.at += 1
            statements += self._statements()
        return tuple(statements)

    def _statements(self) -> list[Node]:
        statements = []
        while (token := self.tokens[self.at]) not in CLOSERS:
            if token in ("\n", ";", ","):
                self.at += 1
                continue
            start = self.at
            statement = self._statement()
            if statement is not EMPTY and (
                not is_inert(statement) or self._has_passed(self._decisive_positions, start)
            ):
                statements.append(statement)
        return statements

    def block(self) -> Node:
        start = self.at
        self.at += 1
        parameters = self._block_parameters()
        statements = self._statements()
        self.close("}")
        return self._block_since(start, parameters, tuple(statements))

    def _block_parameters(self) -> str:
        self.take("\n")
        end = self.at
        while end < self.at + _LONGEST_HEADER and (is_word(token := self.tokens[end]) or token in ",.:<>?()") and token:
            end += 1
        header = self.tokens[self.at : end]
        # In `{ each(item -> …) }` the arrow is another lambda's.
        if self.tokens[end] != "->" or header.count("(") != header.count(")"):
            return ""
        self.at = end + 1
        return _parameter_names(header)

    def lambda_body(self, parameters: str) -> Node:
        self.take("\n")
        start = self.at
        statements = self.block().children if self.tokens[self.at] == "{" else (self._statement(),)
        return self._block_since(start, parameters, statements)

    def _statement(self) -> Node:
        self.descend()
        self._skip_modifiers()
        token, following = self.tokens[self.at : self.at + 2]
        if token in ("import", "package") and is_word(following):
            while self.tokens[self.at] not in ("\n", ";", END):
                self.at += 1
            node = EMPTY
        elif token in ("for", "while") and following == "(":
            node = self._loop()
        elif token in _CLASSES and (is_word(following) or following == "{"):
            node = self._class()
        elif token in ("continue", "break", "throw"):
            self.at += 1
            node = Node(OTHER if token == "throw" else RETURN, token, self.lines[self.at], (self.expression(),))
        else:
            node = self._declaration() or self._command()
        self.depth -= 1
        return node

    def _skip_modifiers(self) -> None:
        tokens = self.tokens
        while True:
            if tokens[self.at] in _MODIFIERS and is_word(tokens[self.at + 1]):
                self.at += 1
            elif self.take("@"):
                self.skip_type()
                if self.take(":"):
                    self.skip_type()
                if self.take("("):
                    self.items(")")
                self.take("\n")
            else:
                return

    def _declaration(self) -> Node | None:
        tokens, start = self.tokens, self.at
        token = tokens[start]
        if token in _DECLARERS:
            self.at += 1
            if tokens[self.at] == "<":
                self.type_arguments()
            if token == "def" and is_word(tokens[self.at]) and is_word(tokens[self.at + 1]):
                self.at += 1
        elif token[:1].isupper():
            self.skip_type()
        if self.at == start or not is_word(tokens[self.at]):
            self.at = start
            return None
        name, line = tokens[self.at].strip("`"), self.lines[self.at]
        self.at += 1
        if tokens[self.at] == "<":
            self.type_arguments()
        receiver = ""
        while tokens[self.at] == "." and is_word(tokens[self.at + 1]):
            name, receiver = tokens[self.at + 1], "this,"
            self.at += 2
        if self.take("("):
            return self._function(name, receiver, line)
        if self.take(":"):
            self.skip_type()
        kind = DELEGATE if self.take("by") else DECLARE
        if kind == DELEGATE or self.take("="):
            self.take("\n")
            return Node(kind, name, line, (self._command(),))
        return Node(DECLARE, name, line, (EMPTY,))

    def _function(self, name: str, receiver: str, line: int) -> Node:
        start = self.at
        self.items(")")
        parameters = receiver + _parameter_names(self.tokens[start : self.at - 1])
        if self.take(":") or self.take("throws"):
            self.skip_type()
        if self.take("=") or "{" in self.tokens[self.at : self.at + 1 + (self.tokens[self.at] == "\n")]:
            return Node(FUNCTION, name, line, (self.lambda_body(parameters),))
        return EMPTY

    def _class(self) -> Node:
        name, line = self.tokens[self.at + 1], self.lines[self.at]
        self.at += 1
        while (token := self.tokens[self.at]) not in CLOSERS and token != "{":
            if token == "\n" and self.tokens[self.at + 1] not in ("{", "extends", "implements"):
                return EMPTY
            self.at += 1
            if token == "(":
                self.items(")")
        return Node(CLASS, name, line, self.block().children) if token == "{" else EMPTY

    def _loop(self) -> Node:
        keyword, line = self.tokens[self.at], self.lines[self.at]
        self.at += 2
        header = self.items(")")
        last = header[-1] if header else EMPTY
        if keyword == "for" and len(header) <= 2 and len(last.children) == 2 and last.text in ("in", ""):
            variable, items = last.children
            return Node(CALL, "forEach", line, (items, self.lambda_body(variable.text)))
        return Node(OTHER, keyword, line, (self.lambda_body(""),))

    def keyword_expression(self) -> Node | None:
        keyword, line = self.tokens[self.at], self.lines[self.at]
        if keyword != "return" and self.tokens[self.at + 1] not in ("(", "{"):
            return None
        self.at += 1
        if keyword == "return":
            if self.take("@"):
                self.skip_type()
            return Node(RETURN, keyword, line, (self.expression(),))
        header = self.items(")") if self.take("(") else []
        branches = [self.lambda_body("")]
        if keyword == "if":
            self.at += self.tokens[self.at : self.at + 2] == [";", "else"]
            # In a `when`, this `else ->` is the next branch.
            has_else = self.tokens[self.at + 1] != "->" and self.take("else")
            condition = header[0] if len(header) == 1 else EMPTY
            return Node(IF, "", line, (condition, branches[0], self.lambda_body("") if has_else else EMPTY))
        while self.take("catch") or self.take("finally"):
            if self.take("("):
                self.items(")")
            branches.append(self.lambda_body(""))
        return Node(OTHER, keyword, line, tuple(branches))

    def _command(self) -> Node:
        """An expression, an assignment, or calls without brackets such as `id 'java' version '1'`."""
        tokens = self.tokens
        node = self.expression()
        token = tokens[self.at]
        if token in ("=", "+=", "-="):
            self.at += 1
            self.take("\n")
            return Node(ASSIGN, token, node.line, (node, self.expression()))
        if node.kind in (NAME, MEMBER) and token == "\n" and tokens[self.at + 1] == "{":
            self.at += 1
            return call_of(node, [self.block()])
        is_callable = node.kind in (NAME, MEMBER, STRING, TEMPLATE) or (node.kind, node.text) == (CALL, "get")
        if is_callable and (is_word(token) or is_string(token) or token == "!") and token != "else":
            node = call_of(node, self._bare_arguments())
        while node.kind == CALL and is_word(name := tokens[self.at]) and name != "else":
            self.at += 1
            node = Node(CALL, name, node.line, (node, *self._bare_arguments()))
        return node

    def _bare_arguments(self) -> list[Node]:
        arguments = [self.argument()]
        while self.take(","):
            self.take("\n")
            arguments.append(self.argument())
        return arguments


def _parameter_names(tokens: list[str]) -> str:
    """From `a, b`, `String a` or `a: String`."""
    names, nesting, is_named = [""], 0, False
    for token in tokens:
        nesting += (token == "<") - (token == ">")
        if token == "," and not nesting:
            names.append("")
            is_named = False
        elif token in (":", "="):
            is_named = True
        elif is_word(token) and not is_named:
            names[-1] = token
    return ",".join(names)
