"""Spock: the methods with labelled blocks, in a class that descends from `Specification`."""

from collections.abc import Iterator

import msgspec

from detector.frameworks.jvm.base import JvmFramework, JvmTest, names_in, skip
from detector.frameworks.jvm.junit3 import JUNIT3, probably_extends_test_case
from detector.frameworks.jvm.skips import opening_skip
from detector.languages.jvm.facts import Annotation, simple_name
from detector.project.jvm.builds import Builds
from detector.project.jvm.classes import JvmClass, Marks, Member
from detector.project.jvm.suites import Suite
from detector.report import Location

PACKAGE = "spock.lang"
IGNORE = f"{PACKAGE}.Ignore"
IGNORE_REST = f"{PACKAGE}.IgnoreRest"
PENDING_FEATURE = f"{PACKAGE}.PendingFeature"
TAG = f"{PACKAGE}.Tag"

_BLOCKS = frozenset({"given", "setup", "when", "then", "expect", "cleanup", "where"})
_CHECKING_BLOCKS = frozenset({"then", "expect"})
_FIXTURE_METHODS = frozenset({"setup", "cleanup", "setupSpec", "cleanupSpec"})
# Each with the one condition under which it always skips.
_CONDITIONS = {f"{PACKAGE}.IgnoreIf": "{true}", f"{PACKAGE}.Requires": "{false}"}
_TRAITS = names_in(PACKAGE, "Unroll Rollup Stepwise Retry Timeout FailsWith IgnoreIf Requires PendingFeatureIf")
_SINCE_SPOCK_2 = names_in(PACKAGE, "Rollup PendingFeatureIf Isolated Execution ResourceLock TempDir Tag")

# Libraries' specifications. Others are told by their subclasses' blocks: see `_is_specification`.
_BASES = (
    names_in("geb.spock", "GebSpec GebReportingSpec")
    | names_in("grails.plugin.geb", "ContainerGebSpec")
    | names_in("grails.test.hibernate", "HibernateSpec")
    | names_in("grails.test.spock", "IntegrationSpec")
    | names_in("nebula.test", "IntegrationSpec IntegrationTestKitSpec ProjectSpec PluginProjectSpec")
    | {f"{PACKAGE}.Specification"}
)


def collect(framework: JvmFramework, suite: Suite) -> Iterator[JvmTest]:
    tested = suite.cls
    # The compiler renames each feature, so one of the same name in a subclass runs beside it, not in its place.
    features = [member for owner in tested.lineage for member in owner.members if _is_feature(member, owner)]
    if not features or suite.parent or not _is_specification(framework, tested, features):
        return
    class_marks = [owner.marks for owner in tested.lineage]
    class_reason = _reason_to_skip_class(tested)
    has_focus = any(IGNORE_REST in feature.marks for feature in features)
    for feature in features:
        test = framework.test_of(suite, feature)
        row, marks = test.row, feature.marks
        row.parameterized = "where" in feature.method.labels
        row.tags = tuple(dict.fromkeys(tag.first() for found in (*class_marks, marks) for tag in found.get(TAG, ())))
        row.traits = tuple(f"@{simple_name(name)}" for name in {**marks, **tested.marks} if name in _TRAITS)
        reasons = (_reason_to_skip(marks), class_reason, opening_skip(feature))
        if (reason := next((found for found in reasons if found is not None), None)) is not None:
            skip(row, reason)
        elif IGNORE_REST in marks:
            row.status = "focused"
        elif has_focus:
            skip(row, "Another feature has @IgnoreRest")
        elif PENDING_FEATURE in marks:
            row.status, row.reason = "xfail", marks[PENDING_FEATURE][0].first("reason")
        yield test


def _is_feature(member: Member, owner: JvmClass) -> bool:
    """Spock does not rewrite the methods of a trait."""
    method = member.method
    return not _BLOCKS.isdisjoint(method.labels) and member.owner is owner and method.name not in _FIXTURE_METHODS


def _is_specification(framework: JvmFramework, tested: JvmClass, features: list[Member]) -> bool:
    """An unknown base is taken for one, unless the blocks only decorate the tests of another framework."""
    if framework.is_base_of(tested):
        return True
    if tested.outside_base is None or JUNIT3.is_base_of(tested):
        return False
    if probably_extends_test_case(tested) and any(feature.method.name.startswith("test") for feature in features):
        return False
    marks = (mark for owner in tested.lineage for mark in (*owner.marks, *owner.method_marks))
    if any(mark.startswith(("org.junit.", "org.testng.")) and mark.endswith("Test") for mark in marks):
        return False
    return any(not _CHECKING_BLOCKS.isdisjoint(feature.method.labels) for feature in features)


def _reason_to_skip(marks: Marks) -> str | None:
    """The reason, possibly empty, if the annotations skip without condition."""
    if IGNORE in marks:
        return marks[IGNORE][0].first()
    return next((switch.first("reason") for switch in _switches(marks)), None)


def _switches(marks: Marks) -> Iterator[Annotation]:
    yield from marks.get(IGNORE, ())
    for name, constant in _CONDITIONS.items():
        yield from (found for found in marks.get(name, ()) if found.first().replace(" ", "") == constant)


def _reason_to_skip_class(tested: JvmClass) -> str | None:
    for owner in tested.lineage:
        if any(owner is tested or switch.first("inherited") == "true" for switch in _switches(owner.marks)):
            return _reason_to_skip(owner.marks)
    return None


def as_listed(tests: list[JvmTest], builds: Builds) -> list[JvmTest]:
    """Before Spock 2, an ignored specification is one skipped test with the class's name, and shows no features."""
    suite = tests[0].suite
    tested = suite.cls
    if IGNORE not in tested.marks or _is_on_spock_2(tested, builds):
        return tests
    row = msgspec.structs.replace(
        tests[0].row,
        name=tested.name,
        declared_at=Location(tested.file.path, tested.declaration.line),
        reason=tested.marks[IGNORE][0].first(),
        parameterized=False,
        inherited=False,
        traits=(),
        fingerprint="",
    )
    return [JvmTest(row, suite)]


def _is_on_spock_2(tested: JvmClass, builds: Builds) -> bool:
    """With no sign of a version at all, the answer is the one skip of the class that every version reports."""
    if version := builds.version_of(SPOCK.id, tested.file.path):
        return not version.startswith(("0.", "1."))
    # A build that names no version takes it from a platform or a catalog, and those that are kept up have Spock 2.
    if builds.exist:
        return True
    used = {name for owner in tested.lineage for name in (*owner.marks, *owner.method_marks)}
    used.update(name for owner in tested.lineage for _, marks in owner.fields for name in marks)
    return "inherited" in tested.marks[IGNORE][0].arguments or not used.isdisjoint(_SINCE_SPOCK_2)


SPOCK = JvmFramework(
    id="spock",
    label="Spock",
    family="Spock",
    colour=28,
    packages=("spock.", "org.spockframework.", "geb.spock."),
    claims_by_tests=True,
    base_classes=_BASES,
    other_names=_TRAITS | _SINCE_SPOCK_2 | {IGNORE, IGNORE_REST, PENDING_FEATURE},
    collect=collect,
    as_listed=as_listed,
)
