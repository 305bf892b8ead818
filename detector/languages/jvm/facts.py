"""What a JVM source file declares.

A type name is qualified where a single import says what it means, and as written otherwise.
"""

from typing import Literal

import msgspec

from detector.languages.jvm.scala_facts import Routine

# Modifiers as the class file has them, implicit ones included. Plain bits, because linking tests them for every method.
PUBLIC = 1
PROTECTED = 2
PRIVATE = 4
STATIC = 8
ABSTRACT = 16
# Kotlin's. The parameters and the result are still as the source has them.
SUSPEND = 1024
# Of a Scala class: it has no public constructor without parameters.
NEEDS_ARGUMENTS = 2048

VOID = "void"
# What a method returns where the language infers it, and the reader cannot.
UNKNOWN_TYPE = ""

# The name of the class that holds a Kotlin file's top-level tests. Its real one comes from the file's name.
FILE_CLASS = "<file>"

# Names of calls that have none: `"title" { … }`, and `fun title() { … }` in a lambda.
INVOKE = "<invoke>"
LOCAL_FUNCTION = "<fun>"
# Stands before the name or sign in `"title" should { … }` and `"title" - { … }`.
INFIX = "<infix>"

# The `superclass` of an alias is the type that it stands for. An object is one of Scala's that has no class beside it.
Kind = Literal["class", "interface", "annotation", "enum", "alias", "object"]


class Fact(msgspec.Struct, array_like=True, gc=False):
    pass


class Import(Fact):
    # A wildcard import ends in `.*`.
    name: str
    line: int
    # The name that `import … as` gives it.
    alias: str = ""


class Annotation(Fact):
    name: str
    line: int
    # Strings are decoded, a class literal is its type's name, and anything else is as written.
    arguments: dict[str, tuple[str, ...]] = {}

    def first(self, argument: str = "value") -> str:
        values = self.arguments.get(argument)
        return values[0] if values else ""


class Method(Fact):
    name: str
    line: int
    modifiers: int
    # Simple type names without type arguments: what decides whether one method overrides another.
    parameters: tuple[str, ...]
    returns: str
    annotations: tuple[Annotation, ...]
    fingerprint: str = ""
    has_empty_body: bool = False
    # The first statement, if it is a call or a `throw new` whose arguments are all literals.
    opening: str = ""
    # For a method annotated `Before…` or `After…`: the names that its body calls, or calls something on.
    calls: tuple[str, ...] = ()
    # In Groovy: the labels of the body's own statements. A private method that has some is kept.
    labels: tuple[str, ...] = ()


class Field(Fact):
    name: str
    line: int
    type: str
    annotations: tuple[Annotation, ...]
    # Where a call gives it its value: the classes that the call creates or calls something on, as written.
    made_of: tuple[str, ...] = ()


class TypeDeclaration(Fact):
    name: str
    line: int
    kind: Kind
    modifiers: int
    # The index of the enclosing type in JvmFacts.types, which lists it earlier. None at the top level.
    outer: int | None
    superclass: str
    interfaces: tuple[str, ...]
    annotations: tuple[Annotation, ...]
    # All but the unannotated private ones, which no runner looks at.
    methods: list[Method]
    # Only the annotated ones.
    fields: list[Field]
    # An interface whose methods the compiler copies, with their annotations, into each class that implements it.
    is_trait: bool = False
    # Where it is not the file's, as in one of Scala's `package a { … }` blocks.
    package: str | None = None


class Call(Fact):
    name: str
    line: int
    # Its first argument, or what it is called on. A string is decoded, and anything else is as written.
    title: str = ""
    is_literal: bool = False
    has_lambda: bool = False
    has_receiver: bool = False
    # Its other arguments by name or position, and those of a `.config(…)` after it.
    options: dict[str, str] = {}
    fingerprint: str = ""
    # Those in its lambda.
    calls: tuple["Call", ...] = ()
    # Each `if` or `when` among its neighbours that it is part of: its offset, and a number for the branch.
    branches: tuple[tuple[int, int], ...] = ()


class Script(Fact):
    """The calls in a function or property that may declare tests. Without a name, those that initialise a class."""

    name: str
    # An index into JvmFacts.types. None at the top level.
    owner: int | None
    calls: tuple[Call, ...]
    first_parameter: str = ""


class JvmFacts(Fact):
    package: str
    imports: list[Import] = []
    types: list[TypeDeclaration] = []
    # Annotations inside bodies, as on the methods of an anonymous class.
    local_annotations: list[Annotation] = []
    # The names starting with `test` that some body calls or refers to.
    called_test_names: tuple[str, ...] = ()
    # The simple name of each type that the file mentions as `X.class`.
    class_literals: tuple[str, ...] = ()
    # In a file with a `suite` method: every type that its bodies mention as `X.class`, `X.suite()` or `new X`.
    # Where it loads classes by name, also `Class` and the names in its strings.
    suite_members: tuple[str, ...] = ()
    # Set in a sketch, which has only this and the package: the simple names that the file may extend,
    # implement or be annotated with. A sketch is read whole once one of them proves to carry tests.
    sketched_names: tuple[str, ...] | None = None
    # Annotations and superclasses that are written with their package, and so need no import.
    named_in_full: list[Import] = []
    # The packages that the language imports without being asked, as far as they hold test classes.
    default_packages: tuple[str, ...] = ()
    scripts: list[Script] = []
    # Whether the compiler gives a class a copy, annotations and all, of each method that it has from an interface.
    bridges_interfaces: bool = False
    # The rest is Scala's. In a sketch: the types that the file may declare, which its name does not tell.
    sketched_types: tuple[str, ...] = ()
    routines: list[Routine] = []
    # Simple names after `new`. In a file that lists nested suites, those of all types.
    created_types: tuple[str, ...] = ()
    # Simple names that its objects and anonymous classes may extend.
    extended_by_objects: tuple[str, ...] = ()


def simple_name(name: str) -> str:
    return name[name.rfind(".") + 1 :]


def is_hook(annotations: tuple[Annotation, ...]) -> bool:
    """Whether a method with these annotations needs its `calls`."""
    return any("Before" in annotation.name or "After" in annotation.name for annotation in annotations)
