"""JUnit 5 (Jupiter, and JUnit 6): annotated methods, also through interfaces and composed annotations."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

from detector.frameworks.jvm.base import JvmFramework, JvmTest, names_in, skip
from detector.frameworks.jvm.runners import IGNORE, short_name
from detector.frameworks.jvm.skips import opening_skip
from detector.languages.jvm.facts import ABSTRACT, STATIC, Annotation, simple_name
from detector.project.jvm.classes import JvmClass, Marks, Member, Signature
from detector.project.jvm.scope import JvmFile
from detector.project.jvm.suites import Suite
from detector.report import Trait

API = "org.junit.jupiter.api"
TEST = f"{API}.Test"
TEST_FACTORY = f"{API}.TestFactory"
NESTED = f"{API}.Nested"
DISABLED = f"{API}.Disabled"
DISPLAY_NAME = f"{API}.DisplayName"
TAG = f"{API}.Tag"
TAGS = f"{API}.Tags"
EXTEND_WITH = f"{API}.extension.ExtendWith"
REGISTER_EXTENSION = f"{API}.extension.RegisterExtension"
LIFECYCLE = names_in(API, "BeforeEach AfterEach BeforeAll AfterAll")
MIGRATION_SUPPORT = "org.junit.jupiter.migrationsupport.EnableJUnit4MigrationSupport"
RULE_SUPPORT = "org.junit.jupiter.migrationsupport.rules.EnableRuleMigrationSupport"

_CLASS_TEMPLATES = frozenset({f"{API}.ClassTemplate", "org.junit.jupiter.params.ParameterizedClass"})
# Libraries' annotations that carry one of Jupiter's.
_LIBRARY_TEMPLATES = (
    names_in("org.junitpioneer.jupiter", "RetryingTest RepeatFailedTest CartesianProductTest")
    | names_in("io.github.artsok", "RepeatedIfExceptionsTest ParameterizedRepeatedIfExceptionsTest")
    | {
        "org.junitpioneer.jupiter.cartesian.CartesianTest",
        "com.code_intelligence.jazzer.junit.FuzzTest",
        "com.google.testing.junit.testparameterinjector.junit5.TestParameterInjectorTest",
        "org.tabletest.junit.TableTest",
    }
)
# Each of these runs its method several times.
TEMPLATES = (
    names_in(API, "RepeatedTest TestFactory TestTemplate")
    | {"org.junit.jupiter.params.ParameterizedTest"}
    | _LIBRARY_TEMPLATES
)


class Surroundings(NamedTuple):
    """What a class and those around it say about its tests."""

    # Whether one of them is only the base of nested classes, where its tests run instead.
    is_base: bool = False
    tags: tuple[str, ...] = ()
    is_template: bool = False
    honours_ignore: bool = False
    disabled: Annotation | None = None
    ignored: Annotation | None = None

    def inside(self, tested: JvmClass) -> "Surroundings":
        inherited = [owner.composed_marks for owner in tested.hierarchy if owner.marks]
        return Surroundings(
            self.is_base or bool(tested.is_inner and tested.subclasses and not is_nested(tested)),
            tuple(dict.fromkeys([*self.tags, *(tag for marks in inherited for tag in _tags(marks))])),
            self.is_template or any(not _CLASS_TEMPLATES.isdisjoint(marks) for marks in inherited),
            self.honours_ignore or any(map(_brings_ignore_support, inherited)),
            (_class_mark(tested, DISABLED) if inherited else None) or self.disabled,
            (_class_mark(tested, IGNORE) if inherited else None) or self.ignored,
        )


_surroundings: WeakKeyDictionary[Suite, Surroundings] = WeakKeyDictionary()


def _surroundings_of(suite: Suite) -> Surroundings:
    """Each suite builds on its parent's, so that deep nesting costs no more than wide."""
    unknown = list(takewhile(lambda around: around not in _surroundings, suite.chain()))
    for around in reversed(unknown):
        outside = _surroundings[around.parent] if around.parent else Surroundings()
        _surroundings[around] = outside.inside(around.cls)
    return _surroundings[suite]


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    if not framework.annotates_any(suite.cls.hierarchy):
        return
    around = _surroundings_of(suite)
    if around.is_base or (framework.is_helper(suite.cls) and not is_nested(suite.cls)):
        return
    class_tags, is_template = around.tags, around.is_template
    class_traits = ("@Nested",) if is_nested(suite.cls) else ()
    switches = (DISABLED, IGNORE) if around.honours_ignore else (DISABLED,)
    class_off = around.disabled or (around.ignored if around.honours_ignore else None)

    for member in visible_members(suite.cls):
        marks = member.composed_marks
        if framework.test_annotations.isdisjoint(marks) or member.method.modifiers & ABSTRACT:
            continue
        test = framework.test_of(suite, member)
        row = test.row
        row.parameterized, row.tags, row.traits = is_template, class_tags, class_traits
        off = class_off
        if len(marks) > 1 or TEST not in marks:
            templates = [f"@{simple_name(name)}" for name in marks if name in TEMPLATES]
            row.parameterized |= bool(templates)
            row.traits = (*templates, *class_traits)
            row.tags = tuple(dict.fromkeys((*class_tags, *_tags(marks))))
            row.display_name = marks[DISPLAY_NAME][0].first() if DISPLAY_NAME in marks else ""
            off = next((marks[name][0] for name in switches if name in marks), class_off)
        if off:
            skip(row, off.first())
        elif (reason := opening_skip(member)) is not None:
            skip(row, reason)
        yield test


def is_nested(tested: JvmClass) -> bool:
    """A superclass does not hand `@Nested` down, but an interface does."""
    return _class_mark(tested, NESTED) is not None


def visible_members(tested: JvmClass) -> list[Member]:
    """The methods that Jupiter looks at: an override hides a method together with its annotations."""
    if len(tested.hierarchy) == 1:
        return tested.members
    visible: dict[Signature, Member] = {}
    for owner in tested.hierarchy:
        is_interface = owner.declaration.kind == "interface"
        for member in owner.members:
            if not (is_interface and member.method.modifiers & STATIC) and not _is_bound_below(member, visible):
                visible.setdefault(member.signature, member)
    return list(visible.values())


def _is_bound_below(member: Member, visible: dict[Signature, Member]) -> bool:
    """Whether a subclass overrides the method with a class in the place of a type variable such as `T`."""
    name, parameters = member.signature
    if not any(map(_is_type_variable, parameters)):
        return False
    return any(
        other.owner is not member.owner
        and other_name == name
        and len(others) == len(parameters)
        and all(mine == theirs or _is_type_variable(mine) for mine, theirs in zip(parameters, others, strict=True))
        for (other_name, others), other in visible.items()
    )


def _is_type_variable(name: str) -> bool:
    return len(name) <= 2 and name.isupper()


def _class_mark(tested: JvmClass, name: str) -> Annotation | None:
    """An annotation that is not `@Inherited`. Jupiter still finds it on interfaces, and inside one that is."""
    owners = [tested]
    for owner in owners:
        if name in owner.composed_marks:
            return owner.composed_marks[name][0]
        direct = (supertype.declared for supertype in owner.supertypes if not supertype.is_class)
        owners += [interface for interface in direct if interface and interface not in owners]
    for base in (base for base in tested.lineage[1:] if base.marks):
        for carrier in filter(None, map(base.file.own_annotation, base.marks)):
            if name in carrier.composed_marks and any(simple_name(mark) == "Inherited" for mark in carrier.marks):
                return carrier.composed_marks[name][0]
    return None


def _brings_ignore_support(marks: Marks) -> bool:
    return MIGRATION_SUPPORT in marks or "IgnoreCondition" in extensions_in(marks)


def extensions_in(marks: Marks) -> list[str]:
    return [short_name(name) for found in marks.get(EXTEND_WITH, ()) for name in found.arguments.get("value", ())]


def _tags(marks: Marks) -> list[str]:
    tags = [annotation.first() for annotation in marks.get(TAG, ())]
    # `@Tags({@Tag("a"), @Tag("b")})` keeps its elements as they are written.
    elements = (element for annotation in marks.get(TAGS, ()) for element in annotation.arguments.get("value", ()))
    return tags + [_tag_in(element) for element in elements]


def _tag_in(element: str) -> str:
    argument = element.partition("(")[2].removesuffix(")")
    return re.sub(r"^\s*value\s*=", "", argument).strip(' "')


def file_traits(file: JvmFile) -> Iterator[Trait]:
    for declared in file.classes:
        marks = declared.marks
        for annotation in marks.get(NESTED, ()):
            yield Trait("@Nested", declared.name, annotation.line)
        for annotation in marks.get(DISPLAY_NAME, ()):
            yield Trait("@DisplayName", annotation.first(), annotation.line)
        for annotation in marks.get(EXTEND_WITH, ()):
            for extension in annotation.arguments.get("value", ()):
                yield Trait("@ExtendWith", short_name(extension), annotation.line)
        for field, field_marks in declared.fields:
            for annotation in field_marks.get(REGISTER_EXTENSION, ()):
                yield Trait("@RegisterExtension", short_name(field.type), annotation.line)


JUNIT5 = JvmFramework(
    id="junit5",
    label="JUnit 5",
    family="JUnit",
    colour=1,
    packages=("org.junit.jupiter.",),
    claims_by_import=True,
    test_annotations=TEMPLATES | {TEST},
    other_names=LIFECYCLE
    | _CLASS_TEMPLATES
    | {NESTED, DISABLED, DISPLAY_NAME, TAG, TAGS, EXTEND_WITH, REGISTER_EXTENSION, MIGRATION_SUPPORT, RULE_SUPPORT},
    collect=collect,
    file_traits=file_traits,
)
