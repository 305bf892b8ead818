"""NUnit 3 and 4."""

from collections.abc import Mapping

from detector.frameworks.csharp.base import (
    NO_REASON,
    Candidate,
    CSharpFramework,
    Mark,
    all_marks,
    first_string,
    is_given,
    is_true,
    of_kind,
)
from detector.languages.csharp.facts import Argument

_CASES = ("TestCase", "TestCaseSource")
_STRATEGIES = ("Combinatorial", "Pairwise", "Sequential")
_FIXTURES = ("TestFixture", "TestFixtureSource")
_LIFECYCLE = ("SetUp", "TearDown", "OneTimeSetUp", "OneTimeTearDown", "SetUpFixture")


class NUnit(CSharpFramework):
    def enclosing_kinds(self, libraries: Mapping[str, str]) -> tuple[str, ...]:
        return () if libraries.get("nunit", "").startswith(("2.", "3.")) else ("Ignore", "Explicit", "Category")

    def runs_generic_class(self, candidate: Candidate) -> bool:
        return _has_fixture_arguments(candidate)

    def skip_of(self, candidate: Candidate) -> Argument | None:
        for mark in of_kind([*candidate.marks, *candidate.class_marks[0]], "Ignore", "Explicit"):
            if not mark.attribute.named("Until"):
                return mark.reason()
        for variants in (of_kind(candidate.marks, *_CASES), _fixtures(candidate)):
            reasons = [_skip_of_variant(mark) for mark in variants]
            if reasons and all(reasons):
                return reasons[0]
        return None

    def is_parameterized(self, candidate: Candidate) -> bool:
        has_variants = _has_fixture_arguments(candidate) or of_kind(candidate.marks, *_CASES, "Repeat")
        return bool(candidate.method.parameters or has_variants)

    def tags_of(self, candidate: Candidate) -> list[str]:
        listed = first_string([*of_kind(candidate.marks, "Test"), *_fixtures(candidate)], "Category").split(",")
        return [*listed, *(mark.reason().text for mark in all_marks(candidate, "Category"))]

    def display_name_of(self, candidate: Candidate) -> str:
        return first_string(of_kind(candidate.marks, "Test"), "Description")


def _fixtures(candidate: Candidate) -> list[Mark]:
    """Those of the nearest class that has any."""
    return next(filter(None, (of_kind(marks, *_FIXTURES) for marks in candidate.class_marks)), [])


def _has_fixture_arguments(candidate: Candidate) -> bool:
    return any(
        mark.kind == "TestFixtureSource"
        or mark.own
        or "`" in mark.attribute.name
        or mark.attribute.named("", "TypeArgs")
        for mark in _fixtures(candidate)
    )


def _skip_of_variant(mark: Mark) -> Argument | None:
    if is_given(reason := mark.argument("Ignore", "IgnoreReason")) and not mark.attribute.named("Until"):
        # In NUnit 2 it is a flag.
        return {"false": None, "true": NO_REASON}.get(reason.text, reason) if reason else None
    return (mark.argument("Reason") or NO_REASON) if is_true(mark.argument("Explicit")) else None


NUNIT = NUnit(
    id="nunit",
    label="NUnit",
    family="NUnit",
    colour=21,
    namespace="NUnit.Framework",
    libraries=("nunit", "nunit.framework", "nunitlite"),
    test_kinds=frozenset({"Test", "Theory", *_CASES, *_STRATEGIES}),
    plain_kind="Test",
    other_kinds=frozenset({*_FIXTURES, *_LIFECYCLE, "Ignore", "Explicit", "Category", "Repeat", "Property"}),
    inherited_kinds=frozenset({"Test", "Theory", "Category"}),
    telling_kinds=frozenset({"TestFixture", "TestCaseSource"}),
    extensions={
        "UnityEngine.TestTools.UnityTest": "Test",
        "FsCheck.NUnit.Property": "Test",
        "Avalonia.Headless.NUnit.AvaloniaTest": "Test",
        "Avalonia.Headless.NUnit.AvaloniaTheory": "Theory",
        "NUnit.Framework.Interfaces.ISimpleTestBuilder": "Test",
        "NUnit.Framework.Interfaces.ITestBuilder": "TestCaseSource",
        "NUnit.Framework.Interfaces.IFixtureBuilder": "TestFixtureSource",
        "NUnit.Framework.Interfaces.IFixtureBuilder2": "TestFixtureSource",
    },
    skip_calls=frozenset({"Assert.Ignore", "Assert.Inconclusive", "throw IgnoreException"}),
)
