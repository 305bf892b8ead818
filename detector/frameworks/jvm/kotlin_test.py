"""kotlin.test: its own `@Test`, which stands for that of JUnit or TestNG, or of another platform's runner."""

from collections.abc import Iterable, Iterator

from detector.frameworks.jvm.base import JvmFramework, JvmTest, annotated_with_bodies, names_in, skip
from detector.frameworks.jvm.junit5 import DISABLED, DISPLAY_NAME, NESTED
from detector.frameworks.jvm.runners import IGNORE as JUNIT4_IGNORE
from detector.frameworks.jvm.runners import PARAMETERIZED, runner_of
from detector.frameworks.jvm.skips import opening_skip
from detector.languages import KOTLIN
from detector.languages.jvm.facts import ABSTRACT
from detector.project.jvm.classes import Member
from detector.project.jvm.suites import Suite

TEST = "kotlin.test.Test"
IGNORE = "kotlin.test.Ignore"
# A module that has one of JUnit's at hand runs kotlin.test on that JUnit.
_SWITCHES = (IGNORE, DISABLED, JUNIT4_IGNORE)


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    tested = suite.cls
    if not framework.annotates_any(tested.hierarchy):
        return
    if not (suite.is_written_to_run or NESTED in tested.composed_marks):
        return
    around = [enclosing.cls.marks for enclosing in suite.chain()]
    runner = runner_of(tested)

    def is_test(member: Member) -> bool:
        return not framework.test_annotations.isdisjoint(member.marks)

    for member, body in annotated_with_bodies(tested.hierarchy, is_test):
        if body.method.modifiers & ABSTRACT:
            continue
        test = framework.test_of(suite, member, body)
        row = test.row
        row.parameterized = runner is not None and runner.base == PARAMETERIZED
        row.traits = (runner.trait,) if runner else ()
        row.display_name = member.marks[DISPLAY_NAME][0].first() if DISPLAY_NAME in member.marks else ""
        places = (member.marks, body.marks, *around)
        if off := next((marks[name][0] for marks in places for name in _SWITCHES if name in marks), None):
            skip(row, off.first())
        elif (reason := opening_skip(body)) is not None:
            skip(row, reason)
        yield test


def skip_ignored(suite: Suite, tests: Iterable[JvmTest]) -> None:
    """Its `@Ignore` stands for the runner's own, and so switches off the tests of JUnit and TestNG too."""
    if suite.file.source.language is not KOTLIN:
        return
    on_class = next((around.cls.marks[IGNORE] for around in suite.chain() if IGNORE in around.cls.marks), None)
    for test in tests:
        if test.member and (off := test.member.marks.get(IGNORE) or on_class):
            skip(test.row, off[0].first())


KOTLIN_TEST = JvmFramework(
    id="kotlin-test",
    label="kotlin.test",
    family="kotlin.test",
    colour=13,
    packages=("kotlin.test.",),
    # Its assertions serve other frameworks' tests too.
    foreign_packages=("kotlin.test.assert", "kotlin.test.fail", "kotlin.test.expect"),
    claims_by_tests=True,
    test_annotations=frozenset({TEST}),
    other_names=names_in("kotlin.test", "Ignore BeforeTest AfterTest"),
    collect=collect,
    amend=skip_ignored,
)
