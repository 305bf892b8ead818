"""Parses the declarations of a Groovy or Kotlin script: variables, functions and classes."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import takewhile

from detector.languages.gradle.expressions import CLOSERS, ExpressionParser, is_word
from detector.languages.gradle.facts import CLASS, DECLARE, DELEGATE, EMPTY, FUNCTION, NAME, Node

_MODIFIERS = frozenset(
    {"private", "public", "protected", "internal", "static", "final", "abstract", "open", "override", "const"}
    | {"inline", "data", "sealed", "lateinit", "operator", "infix", "companion"}
)
_DECLARERS = frozenset({"def", "val", "var", "fun", "void", "boolean", "int", "long"})
CLASSES = frozenset({"class", "object", "interface", "enum"})


class DeclarationParser(ExpressionParser):
    @abstractmethod
    def _command(self) -> Node: ...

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
        parameters = receiver + parameter_names(self.tokens[start : self.at - 1])
        if self.take(":") or self.take("throws"):
            self.skip_type()
        if self.take("=") or "{" in self.tokens[self.at : self.at + 1 + (self.tokens[self.at] == "\n")]:
            return Node(FUNCTION, name, line, (self.lambda_body(parameters),))
        return EMPTY

    def _class(self) -> Node:
        tokens = self.tokens
        name, line = tokens[self.at + 1], self.lines[self.at]
        self.at += 1
        supertypes: list[Node] = []
        while (token := tokens[self.at]) not in CLOSERS and token not in ("{", ";"):
            if token == "\n" and tokens[self.at + 1] not in ("{", "extends", "implements"):
                break
            self.at += 1
            if token == "(":
                self.items(")")
            elif token in ("extends", ":"):
                supertypes += self._supertypes()
        members = self.block().children if token == "{" else ()
        return Node(CLASS, name, line, (*supertypes, *members))

    def _supertypes(self) -> Iterator[Node]:
        while True:
            self.take("\n")
            start = self.at
            self.skip_type()
            qualified = takewhile(lambda token: token != "<", self.tokens[start : self.at])
            yield Node(NAME, ["", *qualified][-1], self.lines[start])
            if self.take("("):
                self.items(")")
            if not self.take(","):
                return


def parameter_names(tokens: list[str]) -> str:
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
