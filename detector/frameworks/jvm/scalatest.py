"""ScalaTest: the tests that a suite registers while it is created."""

from collections.abc import Iterator

from detector.frameworks.jvm.base import JvmFramework, JvmTest, skip
from detector.frameworks.jvm.scalatest_styles import ANY_STYLE, BY_CLASS, BY_OUTSIDE_CLASS, PACKAGE, SUITE_MIXINS, Style
from detector.frameworks.jvm.scalatest_tree import Node, TreeBuilder
from detector.languages.jvm.facts import NEEDS_ARGUMENTS, simple_name
from detector.languages.jvm.scala_facts import Word
from detector.project.jvm.classes import JvmClass
from detector.project.jvm.suites import Suite
from detector.report import TestRow

IGNORE = f"{PACKAGE}.Ignore"
DO_NOT_DISCOVER = f"{PACKAGE}.DoNotDiscover"
WRAP_WITH = f"{PACKAGE}.WrapWith"
_TAGS = frozenset(f"{PACKAGE}.tags.{name}" for name in ("Slow", "CPU", "Disk", "Network", "Retryable"))
_STYLES = BY_CLASS | BY_OUTSIDE_CLASS


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    tested = suite.cls
    style = style_of(framework, tested) if tested.file.is_scala and not tested.is_inner else None
    if style is None:
        return
    is_ignored = IGNORE in tested.marks
    tags = [tag for owner in tested.lineage for tag in _tag_annotations(owner)]
    builder = TreeBuilder(tested, style)
    for chain in _leaves(builder.roots()):
        row = _row(framework, suite, chain)
        row.parameterized |= bool(tested.declaration.modifiers & NEEDS_ARGUMENTS)
        row.traits = (style.name,) if style.name else ()
        row.tags = tuple(dict.fromkeys((*tags, *chain[-1].heading.tags)))
        if is_ignored or chain[-1].heading.is_ignored:
            skip(row, "")
        elif (stop := chain[-1].phrase.stop) and not builder.has_own(stop):
            _apply_stop(row, stop, is_early=chain[-1].phrase.stops_early)
        yield JvmTest(row, suite)


def style_of(framework: JvmFramework, tested: JvmClass) -> Style | None:
    supertypes = [supertype for owner in tested.hierarchy for supertype in owner.supertypes]
    outside = [supertype.name for supertype in supertypes if supertype.declared is None]
    if style := next((_STYLES[name] for name in outside if name in _STYLES), None):
        return style
    is_suite = any(supertype.name in framework.base_classes for supertype in supertypes)
    return ANY_STYLE if is_suite else None


def _tag_annotations(owner: JvmClass) -> Iterator[str]:
    for name in owner.marks:
        declared = owner.file.own_annotation(name)
        if name in _TAGS or (declared and any(simple_name(mark) == "TagAnnotation" for mark in declared.marks)):
            yield simple_name(name)


def _leaves(nodes: list[Node], around: tuple[Node, ...] = ()) -> Iterator[tuple[Node, ...]]:
    for node in nodes:
        if node.heading.is_group:
            yield from _leaves(node.children, (*around, node))
        else:
            yield (*around, node)


def _row(framework: JvmFramework, suite: Suite, chain: tuple[Node, ...]) -> TestRow:
    *groups, leaf = chain
    subject = [leaf.heading.subject.text] if leaf.heading.subject else []
    name = leaf.heading.title.text
    full_name = _full_name(chain)
    return TestRow(
        path=suite.file.path,
        suite=(*suite.names, *(group.heading.title.text for group in groups), *subject),
        name=name,
        framework=framework.id,
        status="active",
        parameterized=any(node.is_repeated for node in chain),
        declared_at=leaf.location,
        inherited=leaf.is_inherited,
        display_name=full_name if full_name != name and all(node.heading.is_exact for node in chain) else "",
        fingerprint=leaf.phrase.fingerprint,
    )


def _full_name(chain: tuple[Node, ...]) -> str:
    """As ScalaTest reports it, and as its `-t` option takes it."""
    parts: list[str] = []
    for node in chain:
        heading = node.heading
        title, word = heading.title.text.strip(), heading.word
        if word.lower() in ("feature", "scenario") or (word == "ignore" and parts[:1] == ["Feature:"]):
            parts += ["Feature:" if heading.is_group else "Scenario:", title]
        elif word in ("should", "must", "can", "when", "which", "that"):
            subject = heading.subject.text.strip() if heading.subject else ""
            parts += [title, word] if heading.is_group else [subject, word, title]
        else:
            parts.append(title)
    return " ".join(filter(None, parts))


def _apply_stop(row: TestRow, stop: Word, *, is_early: bool) -> None:
    name, arguments = stop.name, stop.arguments
    if name == "pendingUntilFixed":
        row.status = "xfail"
    elif name == "pending" and not is_early:
        row.status = "todo"
    elif name != "assume" or (arguments and arguments[0].text == "false"):
        skip(row, next((found.text for found in arguments if found.is_string), ""))


SCALATEST = JvmFramework(
    id="scalatest",
    label="ScalaTest",
    family="ScalaTest",
    colour=14,
    packages=(f"{PACKAGE}.", "org.scalatestplus."),
    claims_by_tests=True,
    base_classes=frozenset(BY_CLASS) | SUITE_MIXINS,
    bases_if_outside=frozenset(BY_OUTSIDE_CLASS),
    other_names=_TAGS | {IGNORE, DO_NOT_DISCOVER, WRAP_WITH},
    has_own_runner=True,
    collect=collect,
)
