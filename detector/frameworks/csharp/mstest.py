"""MSTest."""

from detector.frameworks.csharp.base import Candidate, CSharpFramework, all_marks, first_string, of_kind
from detector.languages.csharp.facts import Argument

_TESTS = frozenset({"TestMethod", "DataTestMethod"})
_DATA = ("DataRow", "DynamicData", "DataSource")
_LIFECYCLE = {f"{scope}{step}" for scope in ("Test", "Class", "Assembly") for step in ("Initialize", "Cleanup")}


class MSTest(CSharpFramework):
    def skip_of(self, candidate: Candidate) -> Argument | None:
        ignored = of_kind([*candidate.marks, *candidate.class_marks[0]], "Ignore")
        return ignored[0].reason() if ignored else None

    def is_parameterized(self, candidate: Candidate) -> bool:
        return bool(candidate.method.parameters or of_kind(candidate.marks, *_DATA))

    def tags_of(self, candidate: Candidate) -> list[str]:
        return [mark.reason().text for mark in all_marks(candidate, "TestCategory")]

    def display_name_of(self, candidate: Candidate) -> str:
        return first_string([mark for mark in of_kind(candidate.marks, *_TESTS) if not mark.own], "DisplayName", "")


MSTEST = MSTest(
    id="mstest",
    label="MSTest",
    family="MSTest",
    colour=22,
    namespace="Microsoft.VisualStudio.TestTools.UnitTesting",
    libraries=("mstest", "mstest.testframework", "mstest.sdk", "microsoft.visualstudio.qualitytools.unittestframework"),
    test_kinds=_TESTS,
    plain_kind="TestMethod",
    other_kinds=frozenset(
        {*_DATA, *_LIFECYCLE, "TestClass", "Ignore", "TestCategory", "DeploymentItem", "DoNotParallelize"}
    ),
    telling_kinds=_TESTS | {"TestClass"},
    derived_names={"TestMethod$": "TestMethod", "TestClass$": "TestClass"},
    skip_calls=frozenset({"Assert.Inconclusive"}),
    class_kind="TestClass",
    needs_public_class=True,
    needs_plain_method=True,
    internals_attribute="DiscoverInternals",
    runs_hidden_tests=False,
)
