"""A focus that the change commits. A test that joins a group which was focused already adds none."""

from collections import defaultdict
from collections.abc import Iterator

from detector.compare.entries import grouped
from detector.frameworks.registry import FRAMEWORKS
from detector.gate.pasts import Past, Pasts
from detector.gate.verdict import Item, title_of
from detector.languages import javascript, language_of
from detector.project.samples import is_sample
from detector.report import Finding, FindingKey, TestRow, key_of

FOCUS_RULES = ("js-focused", "ruby-focused-example")
# For frameworks that have no rule of their own.
RULE = "committed-focus"
FIX = "Remove the focus mark."
_FOCUSING_GROUPS = frozenset(each.id for each in FRAMEWORKS.values() if each.focuses_groups_unmarked)


def new_focus(pasts: Pasts) -> Iterator[Item]:
    dismissed = [each.finding for each in pasts.new.dismissed]
    marks = grouped([*pasts.new.findings, *dismissed], lambda each: each.path if each.rule in FOCUS_RULES else None)
    by_mark: defaultdict[FindingKey, list[Past]] = defaultdict(list)
    unmarked: list[Past] = []
    for before, test in pasts:
        if test.status != "focused":
            continue
        if mark := _mark_of(test, marks):
            by_mark[key_of(mark)].append((before, test))
        elif not _is_spared(test):
            unmarked.append((before, test))
    old_marks = {(path, each.rule, each.subject) for each in pasts.old_findings for path in pasts.paths_after(each)}
    for finding in pasts.new.findings:
        under = by_mark.get(key_of(finding), [])
        tests = [test for before, test in under if not _was_focused(before)]
        if tests and (finding.path, finding.rule, finding.subject) not in old_marks and not _is_old_group(under):
            yield _item(finding.rule, finding.path, finding.line, finding.subject, finding.message, finding.fix, tests)
    yield from _without_findings(unmarked, pasts)


def _without_findings(focused: list[Past], pasts: Pasts) -> Iterator[Item]:
    if not focused:
        return
    suites = grouped(pasts, lambda past: (past[1].path, past[1].suite))
    for address, found in grouped(focused, lambda past: (past[1].path, past[1].suite)).items():
        is_group = all(test.framework in _FOCUSING_GROUPS and test.status != "active" for _, test in suites[address])
        if is_group and _is_old_group(found):
            continue
        for before, test in found:
            if not _was_focused(before):
                message = f"{title_of(test)} is focused, so other tests may be left out of the run."
                yield _item(RULE, test.declared_at.path, test.declared_at.line, title_of(test), message, FIX, [test])


def _item(rule: str, path: str, line: int, subject: str, message: str, fix: str, tests: list[TestRow]) -> Item:
    return Item(
        kind="focused",
        rule=rule,
        path=path,
        line=line,
        subject=subject,
        message=message,
        fix=fix,
        count=len(tests),
        tests=tests,
    )


def _mark_of(test: TestRow, marks: dict[str, list[Finding]]) -> Finding | None:
    """The nearest mark above the test. Those that name it, or a group around it, come first."""
    place = test.declared_at
    above = [mark for mark in marks.get(place.path, ()) if mark.line <= place.line]
    above += marks.get(test.path, ()) if test.path != place.path else ()
    title = f"{title_of(test)} > "
    naming = [mark for mark in above if title.startswith(f"{mark.subject} > ") or mark.subject == test.name]
    return max(naming or above, key=lambda mark: (mark.path == place.path, mark.line), default=None)


def _is_spared(test: TestRow) -> bool:
    """In JavaScript every focus has a finding, unless it is under a condition or in a fixture."""
    return language_of(test.path) in javascript.LANGUAGES or is_sample(test.path)


def _was_focused(test: TestRow | None) -> bool:
    return test is not None and (test.stopped_by or test).status == "focused"


def _is_old_group(tests: list[Past]) -> bool:
    olds = [before for before, _ in tests if before and before.status != "skipped"]
    return bool(olds) and all(map(_was_focused, olds))
