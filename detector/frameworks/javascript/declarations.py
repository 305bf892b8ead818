"""The suites and tests that a file declares, before they become rows."""

from dataclasses import dataclass, field

from detector.frameworks.alternatives import Branches, without_alternatives
from detector.frameworks.javascript.base import JsFramework, stronger
from detector.report import Location, Status, TestRow


@dataclass(slots=True, eq=False, kw_only=True)
class Declared:
    """A file, a suite or a test."""

    parent: "Declared | None" = None
    titles: tuple[str, ...] = ()
    framework: JsFramework | None = None
    at: Location
    status: Status = "active"
    reason: str = ""
    parameterized: bool = False
    tags: tuple[str, ...] = ()
    fingerprint: str = ""
    is_conditional: bool = False
    branches: Branches = ()
    # The test in whose body it stands.
    inside: "Declared | None" = None
    # Where its suite's body had awaited before it was declared.
    after_await: Location | None = None
    row: TestRow | None = None

    def lineage(self) -> list["Declared"]:
        """Itself first."""
        chain = [self]
        while chain[-1].parent:
            chain.append(chain[-1].parent)
        return chain


@dataclass(slots=True)
class FileTests:
    path: str
    tests: list[Declared] = field(default_factory=list)
    # `it.each(title, body)`, which declares nothing.
    unfinished: list[Declared] = field(default_factory=list)
    # The first line of each test function or hook that it calls.
    calls: dict[str, int] = field(default_factory=dict)
    # The frameworks whose words it imports, directly or not.
    imported: set[str] = field(default_factory=set)
    uses_globals: bool = False
    # The files whose tests it takes in by loading them.
    includes: set[str] = field(default_factory=set)


def make_rows(file: FileTests) -> list[TestRow]:
    """A test that is reached twice under the same titles, as through a helper, is one row."""
    rows: dict[tuple[tuple[str, ...], Location], TestRow] = {}
    firsts = []
    for test in file.tests:
        row = _row(file.path, test)
        test.row = first = rows.setdefault((test.titles, test.at), row)
        if first is row:
            firsts.append(((test.titles, test.inside), row, test.branches))
        else:
            first.parameterized |= row.parameterized or not test.is_conditional
            # `(ready ? it : it.skip)(…)` depends on the run.
            if first.status != row.status:
                first.status, first.reason = "active", ""
    kept = without_alternatives(firsts)
    for test in file.tests:
        test.row = test.row if id(test.row) in kept else None
    return [row for row in rows.values() if id(row) in kept]


def _row(path: str, test: Declared) -> TestRow:
    assert test.framework is not None
    lineage = test.lineage()
    status = test.status
    for group in lineage[1:]:
        status = stronger(status, group.status)
    return TestRow(
        path=path,
        suite=test.titles[:-1],
        name=test.titles[-1],
        framework=test.framework.id,
        status=status,
        parameterized=any(one.parameterized for one in lineage),
        declared_at=test.at,
        inherited=test.at.path != path,
        reason=next((one.reason for one in lineage if one.reason and one.status == status), ""),
        tags=tuple(dict.fromkeys(tag for one in reversed(lineage) for tag in one.tags)),
        fingerprint=test.fingerprint,
    )
