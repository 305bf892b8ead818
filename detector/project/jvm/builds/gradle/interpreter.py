"""Follows a script's tree as far as its text decides. Nothing of the script is ever executed.

What depends on the machine, the command line or outside code is UNKNOWN. Both branches of an unknown condition are
followed with `condition` set, and the objects that they configure record the change as a possible one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from detector.languages.gradle import facts as kinds
from detector.languages.gradle.facts import Node
from detector.languages.gradle.vocabulary import WATCHED
from detector.project.jvm.builds.gradle.values import (
    UNKNOWN,
    Call,
    Closure,
    Maybe,
    Scope,
    Thing,
)

_MAX_CALL_DEPTH = 40


class TooIntricateError(Exception):
    pass


class EarlyReturn(Exception):
    def __init__(self, value: object) -> None:
        self.value = value


class Surroundings(ABC):
    """What the interpreter asks of the build."""

    @abstractmethod
    def declared(self, name: str) -> object:
        """A class, function or constant of the build logic, or MISSING."""

    @abstractmethod
    def on_unknown_call(self, call: Call, *, has_receiver: bool) -> bool:
        """Whether it has dealt with the call's block."""

    @abstractmethod
    def on_unknown_assignment(self, name: str) -> None: ...


class Interpreter(ABC):
    """Blocks and conditions. `Dispatcher` adds calls, and `Evaluator` the rest of the tree."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        # The place of the innermost unknown condition, or empty where what is followed surely happens.
        self.condition = ""
        self.path, self.line = "", 0
        # The places of the watched calls that were followed, or that are known not to happen.
        self.met_calls: set[tuple[str, int]] = set()
        self._passed_over: set[int] = set()
        self._open_blocks: list[int] = []
        self._early_returns = 0

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    @contextmanager
    def under(self, condition: str) -> Iterator[None]:
        outer, self.condition = self.condition, condition or self.condition
        try:
            yield
        finally:
            self.condition = outer

    @contextmanager
    def regardless(self) -> Iterator[None]:
        """For what does not depend on the condition under which it was reached."""
        outer, self.condition = self.condition, ""
        try:
            yield
        finally:
            self.condition = outer

    def assigned(self, value: object) -> object:
        """What a variable holds after an assignment that may not happen."""
        return UNKNOWN if self.condition else value

    def run_script(self, statements: tuple[Node, ...], scope: Scope) -> object:
        if self.condition and self._open_blocks.count(id(statements)) > 1:
            # Nothing known would end this recursion.
            return UNKNOWN
        self._open_blocks.append(id(statements))
        if len(self._open_blocks) > _MAX_CALL_DEPTH:
            raise TooIntricateError
        outer = self.path, self.line, self.condition, self._early_returns
        self.path = scope.path
        try:
            result = self._statements(statements, scope)
        except EarlyReturn as returned:
            result = returned.value
            self._pass_over(Node(kinds.BLOCK, children=statements, is_telling=True), scope, id(statements))
        if self._early_returns != outer[3]:
            result = UNKNOWN
        self.path, self.line, self.condition, self._early_returns = outer
        self._open_blocks.pop()
        return result

    def run(self, closure: Closure, delegate: Thing | None, *arguments: object) -> object:
        """With a delegate and no arguments, the delegate is the argument too."""
        names = closure.block.text.split(",") if closure.block.text else ["it"]
        values = arguments or (delegate or UNKNOWN,)
        if len(names) > 1 and len(values) == 1 and isinstance(values[0], list):
            values = tuple(values[0])  # `{ a, b -> … }` takes a list apart.
        variables = dict.fromkeys(names, UNKNOWN) | dict(zip(names, values, strict=False))
        return self.run_script(closure.block.children, Scope(closure.scope.path, closure.scope, delegate, variables))

    def run_statement(self, statement: Node, scope: Scope, delegate: Thing) -> object:
        return self.run_script((statement,), Scope(scope.path, scope, delegate))

    def configure(self, thing: Thing, block: Closure | None) -> Thing:
        if block:
            self.run(block, thing)
        return thing

    def run_for_each(self, closure: Closure, items: list[object], *, as_delegate: bool = False) -> list[object]:
        self.pass_over(closure)
        results = []
        for listed in list(items):
            item = listed
            while isinstance(item, Maybe):
                item = item.item
            is_sure = item is listed and item is not UNKNOWN
            with self.under("" if is_sure else self.place):
                result = self.run(closure, item if as_delegate and isinstance(item, Thing) else None, item)
            results.append(result if is_sure else Maybe(result))
        return results

    def pass_over(self, closure: Closure) -> None:
        """For a block that is understood, though it may never be followed."""
        self._pass_over(closure.block, closure.scope, id(closure.block))

    def _pass_over(self, node: Node, scope: Scope, key: int) -> None:
        if node.is_telling and (key := hash((key, scope.path))) not in self._passed_over:
            self._passed_over.add(key)
            self.met_calls.update((scope.path, found.line) for found in node.walk() if found.text in WATCHED)

    @abstractmethod
    def _statements(self, statements: tuple[Node, ...], scope: Scope) -> object: ...
