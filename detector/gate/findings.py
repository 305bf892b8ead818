"""New findings that no test's row shows: their tests have no rows, or do run."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

from detector.compare.entries import grouped
from detector.compare.names import are_alike
from detector.findings.registry import RULES
from detector.gate.focus import FOCUS_RULES
from detector.gate.pasts import FEWEST_CANDIDATES, MOST_COMPARISONS, Pasts
from detector.gate.verdict import Item, Kind
from detector.project.paths import parent_of
from detector.report import Finding, TestRow, cause_of, key_of


def item_of(kind: Kind, finding: Finding, count: int, tests: Iterable[TestRow] = ()) -> Item:
    return Item(
        kind=kind,
        rule=finding.rule,
        path=finding.path,
        line=finding.line,
        subject=finding.subject,
        message=finding.message,
        fix=finding.fix,
        count=count,
        tests=list(tests),
    )


def new_findings(pasts: Pasts) -> Iterator[Item]:
    old_rows, new_rows = (Counter(map(cause_of, side.tests)) for side in (pasts.old, pasts.new))
    olds = [each for each in pasts.old_findings if each.affected_tests > old_rows[key_of(each)]]
    news = [each for each in pasts.new.findings if each.affected_tests > new_rows[key_of(each)]]
    news = [each for each in news if each.rule not in FOCUS_RULES]
    earlier = _Follower(pasts).follow(olds, news)
    already_lost = grouped(pasts.removed, lambda test: test.declared_at.path if test.stopped_by else None)
    # That rule looks only among tests, so a file's first test shows up the methods that were there all along.
    first_tested = ({file.path for file in pasts.old.files} & _paths_of(pasts.new.tests)) - _paths_of(pasts.old.tests)
    for finding in news:
        if finding.rule == "forgotten-annotation" and finding.path in first_tested:
            continue
        before = earlier.get(id(finding))
        # A newer server may know rules that this client does not.
        if finding.rule in RULES and not RULES[finding.rule].stops_tests:
            if before is None:
                yield item_of("amiss", finding, finding.affected_tests)
            continue
        count = finding.affected_tests - new_rows[key_of(finding)]
        if before is None:
            count -= len({test.name for test in already_lost.get(finding.path, ()) if is_about(finding, test)})
        elif _counts_written_tests(finding):
            count -= before.affected_tests - old_rows[key_of(before)]
        else:
            continue
        if count > 0:
            yield item_of("unreachable", finding, count)


def _paths_of(tests: list[TestRow]) -> set[str]:
    return {path for test in tests for path in (test.path, test.declared_at.path)}


def is_about(finding: Finding | Item, test: TestRow) -> bool:
    """Whether a finding that stands for tests without rows covers the one that has, or had, this row."""
    if finding.path not in (test.path, test.declared_at.path):
        return False
    return _counts_written_tests(finding) or _last_name(finding.subject) == _last_name(test.name)


def _counts_written_tests(finding: Finding | Item) -> bool:
    """The other rules name one method, and count it once for each class that would inherit it."""
    return finding.rule in ("abstract-without-subclass", "go-suite-not-run")


def _last_name(subject: str) -> str:
    return re.split(r"\.| > ", subject)[-1]


class _Follower:
    """Finds each finding's earlier self. A file with no rows has no tests to follow it by."""

    def __init__(self, pasts: Pasts) -> None:
        self._pasts = pasts
        self._old_paths, self._new_paths = ({file.path for file in side.files} for side in (pasts.old, pasts.new))
        self._arrived = grouped(pasts.added, lambda test: test.declared_at.path)
        self._earlier: dict[int, Finding] = {}

    def follow(self, olds: list[Finding], news: list[Finding]) -> dict[int, Finding]:
        """By the `id` of the new one."""
        olds = self._pair(olds, news, lambda each: (each.path, each.subject), lambda before, after: True)
        # One that was fixed where it stood cannot also have moved.
        olds = [old for old in olds if not any(is_about(old, test) for test in self._arrived.get(old.path, ()))]
        olds = self._pair(olds, news, lambda each: _last_name(each.subject), self._shares_a_file)
        olds = self._pair(olds, news, lambda each: _last_name(each.subject), lambda before, after: True)
        self._pair(olds, news, lambda each: each.affected_tests, self._is_renamed)
        return self._earlier

    def _pair(
        self,
        olds: list[Finding],
        news: list[Finding],
        key: Callable[[Finding], Hashable],
        accept: Callable[[Finding, Finding], bool],
    ) -> list[Finding]:
        """Returns the old ones that are left."""
        waiting = grouped((new for new in news if id(new) not in self._earlier), lambda new: (new.rule, key(new)))
        left = []
        for old in olds:
            candidates = waiting.get((old.rule, key(old)), [])
            near = candidates[: max(FEWEST_CANDIDATES, MOST_COMPARISONS // len(olds))]
            at = next((at for at, new in enumerate(near) if accept(old, new)), None)
            if at is None:
                left.append(old)
            else:
                self._earlier[id(candidates.pop(at))] = old
        return left

    def _shares_a_file(self, before: Finding, after: Finding) -> bool:
        return after.path in self._pasts.paths_after(before)

    def _is_renamed(self, before: Finding, after: Finding) -> bool:
        is_alike = before.line == after.line or are_alike(_last_name(before.subject), _last_name(after.subject))
        if self._shares_a_file(before, after):
            return is_alike or _counts_written_tests(after)
        is_replaced = before.path not in self._new_paths and after.path not in self._old_paths
        return is_replaced and (is_alike or parent_of(before.path) == parent_of(after.path))
