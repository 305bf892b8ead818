"""Debt and losses that the rows of tests show."""

from collections.abc import Callable, Iterable, Iterator

from detector.compare.changes import SWITCHED_OFF
from detector.compare.entries import grouped
from detector.config import Policy
from detector.frameworks.registry import FRAMEWORKS
from detector.gate.findings import item_of
from detector.gate.pasts import Past, Pasts
from detector.gate.verdict import Item, Kind, title_of
from detector.report import TestRow, cause_of, key_of

RULE_OF_KIND: dict[Kind, str] = {
    "unreachable": "unreachable-test",
    "forbidden": "forbidden-framework",
    "removed": "removed-test",
    "skipped": "skipped-test",
}


def newly_unreachable(pasts: Pasts, tests: Iterable[Past]) -> Iterator[Item]:
    standing = {(each.finding.rule, each.finding.path, each.finding.subject) for each in pasts.new.dismissed}
    # The tests of these had the status that the dismissal gave them, and show their old fault again.
    lapsed = [
        old for each in pasts.old.dismissed if ((old := each.finding).rule, old.path, old.subject) not in standing
    ]
    dismissed = {(path, finding.rule) for finding in lapsed for path in pasts.paths_after(finding)}

    def was_stopped(before: TestRow | None, test: TestRow) -> bool:
        if before is None:
            return False
        return before.status == "unreachable" or ((test.stopped_by or test).path, test.reason) in dismissed

    stopped = [test for before, test in tests if test.status == "unreachable" and not was_stopped(before, test)]
    findings = {key_of(finding): finding for finding in pasts.new.findings}
    for cause, rows in grouped(stopped, cause_of).items():
        if cause in findings:
            yield item_of("unreachable", findings[cause], len(rows), rows)
    unexplained = (test for test in stopped if cause_of(test) not in findings)
    yield from _items("unreachable", unexplained, lambda test: "never runs", "Make its runner pick it up.")


def newly_forbidden(tests: list[Past], policy: Policy) -> Iterator[Item]:
    """A test that goes from one forbidden framework to another stays old debt."""
    entering = [(before, test) for before, test in tests if test.framework in policy.forbid]
    old_code = {test.declared_at for before, test in entering if before and before.framework in policy.forbid}
    came_from = {id(test): before.framework for before, test in entering if before}

    def describe(test: TestRow) -> str:
        if id(test) in came_from:
            return f"went from {_label(came_from[id(test)])} to {_label(test.framework)}, which takes no new tests"
        return f"is new in {_label(test.framework)}, which takes no new tests"

    rows = [test for before, test in entering if before is None or before.framework not in policy.forbid]
    fix = "Write it for the framework that the repository is moving to."
    heirs = grouped(rows, lambda test: test.path if test.inherited and test.declared_at in old_code else None)
    inherited = {id(test) for found in heirs.values() for test in found}
    yield from _items("forbidden", (test for test in rows if id(test) not in inherited), describe, fix)
    # The base class has not changed, so the place to look at is the class that extends it.
    for path, found in heirs.items():
        suite = " > ".join(found[0].suite) or path
        message = f"{suite} newly inherits tests in {_label(found[0].framework)}, which takes no new tests."
        advice = "Migrate the base class first, or do without it."
        rule = RULE_OF_KIND["forbidden"]
        yield Item(
            kind="forbidden",
            rule=rule,
            path=path,
            line=1,
            subject=suite,
            message=message,
            fix=advice,
            count=len(found),
            tests=found,
        )


def newly_skipped(tests: Iterable[Past]) -> Iterator[Item]:
    idle = (*SWITCHED_OFF, "unreachable")
    rows = (test for before, test in tests if before and before.status not in idle and test.status in SWITCHED_OFF)
    return _items(
        "skipped",
        rows,
        lambda test: f"is now skipped: {test.reason.rstrip('.')}" if test.reason else "is now skipped",
        "Switch it on again, unless it is meant to be off.",
    )


def removed(tests: Iterable[TestRow]) -> Iterator[Item]:
    return _items("removed", tests, lambda test: "was removed", "Put it back, unless it is meant to go.")


def _items(kind: Kind, tests: Iterable[TestRow], describe: Callable[[TestRow], str], fix: str) -> Iterator[Item]:
    """One for each test as it is written, however many classes inherit it."""
    for (place, _), rows in grouped(tests, lambda test: (test.declared_at, test.name)).items():
        subject = title_of(rows[0])
        others = f" (and {len(rows) - 1:,} more from the same code)" if len(rows) > 1 else ""
        yield Item(
            kind=kind,
            rule=RULE_OF_KIND[kind],
            path=place.path,
            line=place.line,
            subject=subject,
            message=f"{subject}{others} {describe(rows[0])}.",
            fix=fix,
            count=len(rows),
            tests=rows,
        )


def _label(framework: str) -> str:
    return FRAMEWORKS[framework].label if framework in FRAMEWORKS else framework
