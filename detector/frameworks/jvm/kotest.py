"""Kotest: the leaves of a spec's tree, and the annotated functions of an AnnotationSpec."""

import re
from collections.abc import Iterator

from detector.frameworks.alternatives import without_alternatives
from detector.frameworks.jvm.base import JvmFramework, JvmTest, annotated_with_bodies, skip
from detector.frameworks.jvm.kotest_styles import BY_CLASS, DATA_DRIVEN, JUNIT4_PACKAGE, PACKAGE
from detector.frameworks.jvm.kotest_tree import Node, TreeBuilder
from detector.frameworks.jvm.runners import runner_of
from detector.languages.jvm.facts import Annotation, simple_name
from detector.project.jvm.classes import JvmClass, Marks
from detector.project.jvm.suites import Suite
from detector.report import TestRow

ANNOTATION_SPEC = f"{PACKAGE}.AnnotationSpec"
IGNORED = "io.kotest.core.annotation.Ignored"
TAGS = "io.kotest.core.annotation.Tags"

_TAG_NAME = re.compile(r'NamedTag\("([^"]*)"\)|(?<![\w"])([A-Z]\w*)(?![\w.(])')


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    spec = suite.cls
    base = spec.outside_base
    if spec.is_inner:
        return
    if base == ANNOTATION_SPEC:
        tests = _annotated_tests(framework, suite)
    elif base in BY_CLASS:
        tests = _tree_tests(framework, suite, TreeBuilder(spec).roots(BY_CLASS[base]))
    else:
        return
    ignored = spec.composed_marks.get(IGNORED)
    tags = [tag for found in spec.composed_marks.get(TAGS, ()) for tag in found.arguments.get("value", ())]
    for test in tests:
        test.row.traits = (simple_name(base),)
        test.row.tags = tuple(dict.fromkeys((*tags, *test.row.tags)))
        if ignored:
            skip(test.row, ignored[0].first() or ignored[0].first("reason"))
        yield test


def _tree_tests(framework: JvmFramework, suite: Suite, roots: list[Node]) -> Iterator[JvmTest]:
    rows = [(_row(framework, suite, chain), chain[-1].branches) for chain in _leaves(roots)]
    kept = without_alternatives((_unswitched_titles(row), row, branches) for row, branches in rows)
    return (JvmTest(row, suite) for row, _ in rows if id(row) in kept)


def _unswitched_titles(row: TestRow) -> tuple[str, ...]:
    return tuple(title.removeprefix("!").removeprefix("f:") for title in (*row.suite, row.name))


def _leaves(nodes: list[Node], around: tuple[Node, ...] = ()) -> Iterator[tuple[Node, ...]]:
    for node in nodes:
        chain = (*around, node)
        yield from _leaves(node.children, chain) if node.children else (chain,)


def _row(framework: JvmFramework, suite: Suite, chain: tuple[Node, ...]) -> TestRow:
    leaf = chain[-1]
    titles = [node.title for node in chain]
    # A table that is all there is in its container goes by the container's title, having none of its own.
    if leaf.title in DATA_DRIVEN and len(chain) > 1 and len(chain[-2].children) == 1:
        titles.pop()
    row = TestRow(
        path=suite.file.path,
        suite=(*suite.names, *titles[:-1]),
        name=titles[-1],
        framework=framework.id,
        status="active",
        parameterized=any(node.is_repeated or node.call.options.get("invocations", "1") != "1" for node in chain),
        declared_at=leaf.location,
        inherited=leaf.is_inherited,
        fingerprint=leaf.call.fingerprint,
        tags=tuple(
            named or declared
            for node in chain
            for named, declared in _TAG_NAME.findall(node.call.options.get("tags", ""))
        ),
    )
    if any(map(_is_switched_off, chain)):
        skip(row, "")
    elif chain[0].word.switch == "f" or chain[0].title.startswith("f:"):  # Only a root can have the focus.
        row.status = "focused"
    return row


def _is_switched_off(node: Node) -> bool:
    options = node.call.options
    is_disabled = options.get("enabled") == "false" or options.get("enabledIf", "").replace(" ", "") == "{false}"
    return is_disabled or node.word.switch == "x" or node.title.startswith("!")


def _annotated_tests(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    for member, body in annotated_with_bodies(suite.cls.hierarchy, lambda found: bool(_own_mark(found.marks, "Test"))):
        if member is body:
            test = framework.test_of(suite, member)
            if _own_mark(member.marks, "Ignore") or test.row.name.startswith("!"):
                skip(test.row, "")
            yield test


def _own_mark(marks: Marks, name: str) -> list[Annotation] | None:
    """AnnotationSpec's annotations are nested in it, so a spec needs no import for them."""
    spellings = (name, f"AnnotationSpec.{name}", f"{ANNOTATION_SPEC}.{name}", f"{PACKAGE}.{name}")
    return next((marks[spelling] for spelling in spellings if spelling in marks), None)


def runs_as_junit4(spec: JvmClass) -> bool:
    """The styles in that package carry `@RunWith(KotestTestRunner::class)` themselves."""
    return runner_of(spec) is not None or (spec.outside_base or "").startswith(f"{JUNIT4_PACKAGE}.")


KOTEST = JvmFramework(
    id="kotest",
    label="Kotest",
    family="Kotest",
    colour=16,
    # Its matchers and property testing serve other frameworks' tests too.
    packages=("io.kotest.core.", "io.kotest.runner."),
    base_classes=frozenset({*BY_CLASS, ANNOTATION_SPEC}),
    other_names=frozenset({IGNORED, TAGS}),
    runs_as_junit4=runs_as_junit4,
    collect=collect,
)
