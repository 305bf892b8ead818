"""Parses the statements of a Groovy or Kotlin script."""

from functools import cached_property

from detector.languages.gradle.declarations import CLASSES, DeclarationParser, parameter_names
from detector.languages.gradle.expressions import CLOSERS, END, call_of, is_string, is_word
from detector.languages.gradle.facts import (
    ASSIGN,
    BLOCK,
    CALL,
    EMPTY,
    IF,
    MEMBER,
    NAME,
    OTHER,
    RETURN,
    STRING,
    TEMPLATE,
    Node,
)
from detector.languages.gradle.landmarks import Landmarks
from detector.languages.gradle.vocabulary import is_inert

_LONGEST_HEADER = 200


class ScriptParser(DeclarationParser):
    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self.tokens)

    def _block_since(self, start: int, parameters: str, statements: tuple[Node, ...]) -> Node:
        tells, names = self._landmarks.tells(start, self.at), self._landmarks.changed_names(start, self.at)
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
            if statement is not EMPTY and (not is_inert(statement) or self._landmarks.decides(start, self.at)):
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
        return parameter_names(header)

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
        elif token in CLASSES and (is_word(following) or following == "{"):
            node = self._class()
        elif token in ("continue", "break", "throw"):
            self.at += 1
            node = Node(OTHER if token == "throw" else RETURN, token, self.lines[self.at], (self.expression(),))
        else:
            node = self._declaration() or self._command()
        self.depth -= 1
        return node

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
