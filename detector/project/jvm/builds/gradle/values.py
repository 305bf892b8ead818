"""What a script's expressions stand for: strings, booleans, lists and maps as Python's own, and the kinds here."""

from collections.abc import Iterator
from enum import Enum

import msgspec

from detector.languages.gradle.facts import Node


class Absent(Enum):
    UNKNOWN = "only running the build would tell"
    MISSING = "not a member of this object, so the next one in scope is asked"


UNKNOWN = Absent.UNKNOWN
MISSING = Absent.MISSING
# Stands in a string for a part that is unknown.
HOLE = "\0"
LONGEST_VALUE = 4000


class Maybe(msgspec.Struct):
    """An item that is in a list only under some condition."""

    item: object


class TypeName(msgspec.Struct, frozen=True):
    name: str


class Thing:
    """An object of Gradle's API."""

    def get(self, name: str) -> object:
        return MISSING

    def invent(self, name: str) -> object:
        """For a name that nothing else has. Groovy declares a source set or a configuration by naming it."""
        return MISSING

    def put(self, name: str, value: object) -> bool:
        return False

    def call(self, call: "Call") -> object:
        return MISSING


class Namespace(Thing):
    """An object that only holds others."""

    def __init__(self, **members: object) -> None:
        self.members = members

    def get(self, name: str) -> object:
        return self.members.get(name, MISSING)


class Stranger(Thing):
    """An object that is not understood or of no interest. It keeps `exclude` and the like from an outer object."""

    def get(self, name: str) -> object:
        return UNKNOWN if name in ("name", "path") else MISSING

    def put(self, name: str, value: object) -> bool:
        return name in ("includes", "excludes", "enabled", "isEnabled", "name", "classpath")

    def call(self, call: "Call") -> object:
        return UNKNOWN if call.name in ("include", "exclude", "plugins") else MISSING


class Scope(msgspec.Struct, eq=False):
    path: str
    parent: "Scope | None" = None
    # The object whose members are in scope.
    delegate: Thing | None = None
    variables: dict[str, object] = {}


class Closure(msgspec.Struct, eq=False):
    block: Node
    scope: Scope


class Call(msgspec.Struct):
    name: str
    values: list[object]
    named: dict[str, object] = {}
    block: Closure | None = None

    @property
    def first(self) -> object:
        return self.values[0] if self.values else UNKNOWN

    @property
    def type_name(self) -> str:
        found = (value for value in (*self.values, self.named.get("type")) if isinstance(value, TypeName))
        return next(found, TypeName("")).name


def literal(value: object) -> str | None:
    """The value, if it is a string that is wholly known."""
    return value if isinstance(value, str) and HOLE not in value else None


def shown(text: str) -> str:
    """For a name or a reason that reaches the report, where a database would refuse the hole's character."""
    return text.replace(HOLE, "…")


def flattened(value: object) -> Iterator[tuple[object, bool]]:
    """The items of lists in lists, each with whether it is surely there."""
    pending = [(value, True)]
    for _ in range(LONGEST_VALUE):  # A list can hold itself.
        if not pending:
            return
        item, is_sure = pending.pop()
        if isinstance(item, list):
            pending += [(inner, is_sure) for inner in reversed(item)]
        elif isinstance(item, Maybe):
            pending.append((item.item, False))
        else:
            yield item, is_sure
    yield UNKNOWN, False


def items_of(value: object) -> list[object]:
    return [item for item, _ in flattened(value)] if isinstance(value, list | Maybe) else [value]


def lower_first(name: str) -> str:
    return name[:1].lower() + name[1:]


def upper_first(name: str) -> str:
    return name[:1].upper() + name[1:]
