"""A build script as a tree of calls, blocks and assignments, the same for Groovy and Kotlin."""

from collections.abc import Iterator
from typing import Final

import msgspec

# The kinds of node, each with what its text and children hold.
NOTHING: Final = 0
STRING: Final = 1  # The value.
TEMPLATE: Final = 2  # Children: the parts to join.
NAME: Final = 3  # A name, number or keyword.
MEMBER: Final = 4  # The member's name. Child: its owner.
CALL: Final = 5  # The name, empty where the receiver itself is called. Children: receiver, then arguments.
BLOCK: Final = 6  # The parameters, joined by commas. Children: statements.
LIST: Final = 7  # Children: items, or the pairs of a map.
PAIR: Final = 8  # Children: key and value.
ASSIGN: Final = 9  # The operator. Children: target and value.
DECLARE: Final = 10  # The variable. Child: its value.
DELEGATE: Final = 11  # Kotlin's `val name by child`.
IF: Final = 12  # Children: condition, then, else.
OPERATOR: Final = 13  # The operator. Children: operands.
FUNCTION: Final = 14  # The name. Child: a block, whose first parameter is `this` in an extension.
CLASS: Final = 15  # The name. Children: the name of each type that it extends, then members.
RETURN: Final = 16  # Child: the value.
OTHER: Final = 17  # The keyword of a loop, switch or the like. Children: what may or may not be run.


class Node(msgspec.Struct, array_like=True, gc=False):
    kind: int
    text: str = ""
    line: int = 0
    children: tuple["Node", ...] = ()
    # On a block: whether it names something that can bear on which tests run.
    is_telling: bool = False
    # On a block: the names that it assigns or adds to, at any depth.
    changed_names: tuple[str, ...] = ()

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children


EMPTY: Final = Node(NOTHING)


class Script(msgspec.Struct, array_like=True, gc=False):
    statements: tuple[Node, ...] = ()
    # Why the tree cannot be trusted, or empty.
    fault: str = ""
    # The lines of the calls that choose a test framework, such as `useJUnitPlatform()`.
    choice_lines: tuple[int, ...] = ()
    # Whether it names the main class of a test runner, which it may start with no Test task.
    names_runner: bool = False
    # The line of each call such as `register("slow", Slow)`, with a type that it gives or that this one extends.
    created_types: tuple[tuple[int, str], ...] = ()


class Catalog(msgspec.Struct, array_like=True, gc=False):
    """Keys are accessors: the alias `junit-jupiter` is `junit.jupiter`."""

    versions: dict[str, str] = {}
    # As `group:artifact:version`, where the version may be empty.
    libraries: dict[str, str] = {}
    bundles: dict[str, list[str]] = {}
    # As `id:version`.
    plugins: dict[str, str] = {}


def accessor_of(alias: str) -> str:
    return alias.replace("-", ".").replace("_", ".")
