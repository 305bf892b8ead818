"""Gradle's containers of named objects, such as tasks and source sets."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Generic, TypeVar

from detector.languages.gradle.vocabulary import CREATORS
from detector.project.jvm.builds.gradle.interpreter import Interpreter
from detector.project.jvm.builds.gradle.operators import truth
from detector.project.jvm.builds.gradle.values import MISSING, Call, Closure, Stranger, Thing, literal, shown

_FINDERS = frozenset({"named", "getByName", "findByName", "getting", "existing", "get", "getAt", "getByPath"})
_ITERATORS = frozenset({"all", "configureEach", "each", "forEach", "whenTaskAdded", "whenObjectAdded"})

_NOT_ITEMS = _FINDERS | {"findAll", "find", "filter", "collect", "map", "withType", "configure", "apply"}

Item = TypeVar("Item", bound=Thing)


class Container(Thing, ABC, Generic[Item]):
    # The names under which scripts ask for this container's type.
    type_names: Collection[str] = ()

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.items: dict[str, Item] = {}
        # Each is followed for the items that exist and for those to come, under the condition that it was given in.
        self._actions: list[tuple[Selection[Item], Closure, str]] = []

    @abstractmethod
    def make(self, name: str) -> Item: ...

    def create(self, name: str, call: Call) -> Item | None:
        """None for an item that is of no interest."""
        return self.ensure(name)

    def find(self, name: str, call: Call) -> Item | None:
        return self.ensure(name)

    def ensure(self, name: str) -> Item:
        name = shown(name)
        if name not in self.items:
            item = self.items[name] = self.make(name)
            for selection, block, condition in list(self._actions):
                with self.interpreter.under(condition):
                    selection.apply(item, block)
        return self.items[name]

    def _unused_name(self) -> str:
        """For an item whose own is computed. A loop or a function makes several at one place."""
        name = f"at {self.interpreter.place}"
        return f"{name} ({len(self.items)})" if name in self.items else name

    def for_all(self, selection: "Selection[Item]", block: Closure, *, is_loop: bool) -> None:
        """A loop reaches only the items that exist, of which a script need not have named all."""
        self.interpreter.pass_over(block)
        condition = self.interpreter.condition
        if is_loop and not isinstance(self, OpenContainer):
            condition = condition or self.interpreter.place
        self._actions.append((selection, block, condition))
        for item in list(self.items.values()):
            selection.apply(item, block)

    def get(self, name: str) -> object:
        return self.items.get(name, MISSING)

    def call(self, call: Call) -> object:
        name = literal(call.first)
        if call.name in CREATORS:
            item = self.create(name or self._unused_name(), call)
        elif call.name in _FINDERS and name is not None:
            item = self.find(name, call)
        else:
            return Selection(self).call(call)
        if item is None and not (call.block and call.block.block.is_telling):
            return Stranger()
        return MISSING if item is None else self.interpreter.configure(item, call.block)


class OpenContainer(Container[Item]):
    """One whose items a script can declare just by naming them."""

    def invent(self, name: str) -> object:
        return self.ensure(name) if name[:1].islower() else MISSING

    def call(self, call: Call) -> object:
        found = super().call(call)
        if found is MISSING and call.block and not call.values and call.name not in _NOT_ITEMS:
            return self.interpreter.configure(self.ensure(call.name), call.block)
        return found


class Selection(Thing, Generic[Item]):
    def __init__(self, container: Container[Item], tests: tuple[Closure, ...] = ()) -> None:
        self._container = container
        self._tests = tests

    def apply(self, item: Item, block: Closure) -> None:
        interpreter = self._container.interpreter
        verdicts = {truth(interpreter.run(test, item)) for test in self._tests}
        if False not in verdicts:
            with interpreter.under(interpreter.place if None in verdicts else ""):
                interpreter.run(block, item)

    def call(self, call: Call) -> object:
        if call.name == "matching" and call.block:
            return Selection(self._container, (*self._tests, call.block))
        if call.name == "withType" and call.type_name not in self._container.type_names:
            return MISSING
        if call.name == "withType" or call.name in _ITERATORS:
            if call.block:
                self._container.for_all(self, call.block, is_loop=call.name in ("each", "forEach"))
            return self
        if call.name in _FINDERS and literal(call.first) is not None:
            return self._container.call(call)
        return MISSING
