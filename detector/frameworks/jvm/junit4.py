"""JUnit 4: annotated methods, inherited from superclasses even through an override that lacks the annotation."""

from collections.abc import Iterator

from detector.frameworks.jvm.base import JvmFramework, JvmTest, annotated_with_bodies, names_in, skip
from detector.frameworks.jvm.junit3 import has_test_shape
from detector.frameworks.jvm.runners import IGNORE, KNOWN_RUNNERS, PARAMETERIZED, RUN_WITH, runner_of, short_name
from detector.frameworks.jvm.skips import opening_skip
from detector.languages.jvm.facts import simple_name
from detector.project.jvm.classes import JvmClass, Marks, Member
from detector.project.jvm.scope import JvmFile
from detector.project.jvm.suites import Suite
from detector.report import Trait

TEST = "org.junit.Test"
THEORY = "org.junit.experimental.theories.Theory"
CATEGORY = "org.junit.experimental.categories.Category"
SUITE_CLASSES = "org.junit.runners.Suite.SuiteClasses"
RULES = ("org.junit.Rule", "org.junit.ClassRule")
LIFECYCLE = names_in("org.junit", "Before After BeforeClass AfterClass")
_RULE_TYPES = names_in(
    "org.junit.rules",
    "TestRule MethodRule RuleChain TemporaryFolder ExpectedException Timeout DisableOnDebug TestName ErrorCollector "
    "ExternalResource Verifier TestWatcher TestWatchman Stopwatch",
)
_METHOD_PROVIDERS = "com.carrotsearch.randomizedtesting.annotations.TestMethodProviders"


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    tested = suite.cls
    goes_by_name = _finds_tests_by_name(tested)
    has_tests = goes_by_name or framework.annotates_any(tested.lineage)
    if not has_tests or not suite.is_written_to_run or framework.is_helper(tested):
        return
    runner = runner_of(tested)
    class_traits = [runner.trait] if runner else []
    class_traits += [f"{rule.kind}({rule.name})" for owner in tested.lineage for rule in rules_of(owner)]
    class_tags = next((_categories(owner.marks) for owner in tested.lineage if CATEGORY in owner.marks), [])
    # Most tests have a bare `@Test`, and share these.
    plain_traits, plain_tags = tuple(dict.fromkeys(class_traits)), tuple(dict.fromkeys(class_tags))
    class_ignored = tested.marks.get(IGNORE)
    is_parameterized = runner is not None and runner.base == PARAMETERIZED

    def is_test(member: Member) -> bool:
        return not framework.test_annotations.isdisjoint(member.marks) or (goes_by_name and has_test_shape(member))

    for member, body in annotated_with_bodies(tested.lineage, is_test):
        test = framework.test_of(suite, member, body)
        row, marks = test.row, member.marks
        row.parameterized = is_parameterized or bool(member.method.parameters)
        if len(marks) == 1 and TEST in marks and not marks[TEST][0].arguments:
            row.traits, row.tags = plain_traits, plain_tags
        else:
            row.traits = tuple(dict.fromkeys(_method_traits(marks) + class_traits))
            row.tags = tuple(dict.fromkeys(class_tags + _categories(marks)))
        if ignored := marks.get(IGNORE) or class_ignored:
            skip(row, ignored[0].first())
        elif (reason := opening_skip(body)) is not None:
            skip(row, reason)
        yield test


def _finds_tests_by_name(tested: JvmClass) -> bool:
    """RandomizedRunner can be told to take `test*` methods too, as Lucene's base class does."""
    found = tested.nearest_mark(_METHOD_PROVIDERS)
    return found is not None and any("JUnit3" in name for name in found[1].arguments.get("value", ()))


def _method_traits(marks: Marks) -> list[str]:
    if TEST in marks:
        return [f"@Test({argument})" for argument in marks[TEST][0].arguments]
    return ["@Theory"] if THEORY in marks else []


def _categories(marks: Marks) -> list[str]:
    if CATEGORY not in marks:
        return []
    return [simple_name(name) for name in marks[CATEGORY][0].arguments.get("value", ())]


def rules_of(owner: JvmClass) -> Iterator[Trait]:
    """The rules that a class declares itself, as fields or as methods."""
    holders = [(field.type, marks) for field, marks in owner.fields]
    if not owner.method_marks.isdisjoint(RULES):
        holders += [(member.method.returns, member.marks) for member in owner.members]
    for rule_type, marks in holders:
        for kind in RULES:
            if kind in marks:
                yield Trait(f"@{simple_name(kind)}", short_name(rule_type), marks[kind][0].line)


def file_traits(file: JvmFile) -> Iterator[Trait]:
    for declared in file.classes:
        for annotation in declared.marks.get(RUN_WITH, ()):
            yield Trait("@RunWith", short_name(annotation.first()), annotation.line)
        yield from rules_of(declared)


JUNIT4 = JvmFramework(
    id="junit4",
    label="JUnit 4",
    family="JUnit",
    colour=2,
    packages=("org.junit.",),
    foreign_packages=("org.junit.jupiter.", "org.junit.platform.", "org.junit.vintage.", "org.junit.support."),
    claims_by_import=True,
    test_annotations=frozenset({TEST, THEORY}),
    other_names=LIFECYCLE
    | KNOWN_RUNNERS
    | _RULE_TYPES
    | {RUN_WITH, IGNORE, CATEGORY, SUITE_CLASSES, _METHOD_PROVIDERS, *RULES},
    collect=collect,
    file_traits=file_traits,
)
