"""TestNG: annotated methods, and every public void method under a class-level `@Test`."""

from collections.abc import Iterator

from detector.frameworks.jvm.base import JvmFramework, JvmTest, annotated_with_bodies, names_in, skip
from detector.frameworks.jvm.skips import opening_skip
from detector.languages.jvm.facts import ABSTRACT, PUBLIC, VOID, Annotation
from detector.project.jvm.classes import Member
from detector.project.jvm.suites import Suite

PACKAGE = "org.testng.annotations"
TEST = f"{PACKAGE}.Test"
IGNORE = f"{PACKAGE}.Ignore"
FACTORY = f"{PACKAGE}.Factory"
# A method with one of these is no test, even under a class-level `@Test`.
_OTHER_DUTIES = names_in(
    PACKAGE,
    "BeforeSuite AfterSuite BeforeTest AfterTest BeforeGroups AfterGroups BeforeClass AfterClass "
    "BeforeMethod AfterMethod DataProvider Factory ObjectFactory",
)


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    tested = suite.cls
    class_level = tested.nearest_mark(TEST)
    if not suite.is_written_to_run or not (class_level or framework.annotates_any(tested.hierarchy)):
        return
    class_groups = [group for owner in tested.lineage for mark in owner.marks.get(TEST, ()) for group in _groups(mark)]
    class_ignored = tested.nearest_mark(IGNORE)
    has_factory = any(FACTORY in owner.method_marks for owner in tested.lineage)

    def is_test(member: Member) -> bool:
        if member.method.modifiers & ABSTRACT and member.owner.declaration.kind == "interface":
            return False
        return not framework.test_annotations.isdisjoint(member.marks) or _is_test_by_its_class(member)

    for member, body in annotated_with_bodies(tested.hierarchy, is_test):
        test = framework.test_of(suite, member, body)
        row = test.row
        settings = _settings_of(member)
        row.parameterized = (
            has_factory or bool(member.method.parameters) or settings.first("invocationCount") not in ("", "1")
        )
        row.tags = tuple(dict.fromkeys(class_groups + _groups(settings)))
        row.display_name = settings.first("description") if TEST in member.marks else ""
        row.traits = tuple(f"@Test({name})" for name in settings.arguments if name not in _SHOWN_ELSEWHERE)
        # A method's @Ignore works by changing its @Test, so one that has only its class's still runs.
        method_ignored = member.marks.get(IGNORE) if TEST in member.marks else None
        if ignored := method_ignored or (class_ignored and [class_ignored[1]]):
            skip(row, ignored[0].first())
        elif settings.first("enabled") == "false" or settings.first("invocationCount") == "0":
            skip(row, settings.first("description"))
        elif (reason := opening_skip(body)) is not None:
            skip(row, reason)
        yield test


_SHOWN_ELSEWHERE = ("enabled", "groups", "description")


def _is_test_by_its_class(member: Member) -> bool:
    method = member.method
    return (
        bool(method.modifiers & PUBLIC)
        and method.returns == VOID
        and _OTHER_DUTIES.isdisjoint(member.marks)
        and member.owner.nearest_mark(TEST) is not None
    )


def _settings_of(member: Member) -> Annotation:
    """The method's own `@Test`, which replaces that of its class."""
    if TEST in member.marks:
        return member.marks[TEST][0]
    class_level = member.owner.nearest_mark(TEST)
    return class_level[1] if class_level else Annotation(TEST, member.method.line)


def _groups(annotation: Annotation) -> list[str]:
    return list(annotation.arguments.get("groups", ()))


TESTNG = JvmFramework(
    id="testng",
    label="TestNG",
    family="TestNG",
    colour=4,
    packages=("org.testng.",),
    claims_by_tests=True,
    test_annotations=frozenset({TEST}),
    other_names=_OTHER_DUTIES | {IGNORE} | names_in(PACKAGE, "Listeners Parameters Guice"),
    collect=collect,
)
