"""An override of a Jupiter test that does not repeat the annotation."""

from collections.abc import Iterator

from detector.findings.base import Fault, Rule
from detector.findings.jvm.guards import has_unknown_annotation, is_fixture
from detector.findings.jvm.subjects import method_fault
from detector.frameworks.jvm.census import JvmCensus
from detector.frameworks.jvm.junit5 import DISABLED, JUNIT5, visible_members
from detector.frameworks.jvm.runners import IGNORE
from detector.frameworks.jvm.skips import opening_skip
from detector.languages.jvm.facts import PRIVATE, PROTECTED, PUBLIC, STATIC
from detector.project.jvm.classes import Member


def check(census: JvmCensus) -> Iterator[Fault]:
    annotations = census.definition_of(JUNIT5).test_annotations
    for suite in census.suites:
        tested = suite.cls
        if len(tested.hierarchy) == 1 or is_fixture(tested):
            continue
        listed = {test.member.signature for test in census.tests_by_suite.get(suite, ()) if test.member}
        hidden = {
            member.signature: member
            for owner in reversed(tested.hierarchy[1:])
            for member in owner.members
            if member.signature not in listed
            and not annotations.isdisjoint(member.composed_marks)
            and not member.method.modifiers & (PRIVATE | STATIC)
        }
        for override in visible_members(tested) if hidden else ():
            original = hidden.get(override.signature)
            if original is None or original is override or override.method.has_empty_body:
                continue
            if not _is_visible_to(original, override) or opening_skip(override) is not None:
                continue
            marks = override.composed_marks
            is_switched_off = DISABLED in marks or IGNORE in marks or DISABLED in original.composed_marks
            if is_switched_off or has_unknown_annotation(override.marks, override.owner):
                continue
            message = (
                f"{override.method.name} overrides a test of {original.owner.name} without its annotation, "
                "so JUnit 5 runs neither."
            )
            fix = "Repeat the test annotation on the override. To switch the test off, add @Disabled as well."
            yield method_fault(override, message, fix, unlisted=1)


def _is_visible_to(original: Member, override: Member) -> bool:
    """Another package cannot override a package-private method, and newer versions of JUnit run it."""
    is_open = bool(original.method.modifiers & (PUBLIC | PROTECTED))
    return is_open or original.owner.file.package == override.owner.file.package


RULE = Rule(id="override-drops-test", title="Override that dropped @Test", check=check)
