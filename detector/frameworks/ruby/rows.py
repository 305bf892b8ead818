"""From groups to the rows that the runner would list."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from detector.frameworks.alternatives import exclude_each_other, without_alternatives
from detector.frameworks.ruby.groups import Group, Mark, Written
from detector.project.ruby.files import RubyFile
from detector.report import Status, TestRow

_PRECEDENCE: tuple[Status, ...] = ("skipped", "todo", "xfail", "focused")


@dataclass(eq=False)
class RubyTest:
    row: TestRow
    written: Written
    file: RubyFile
    # The later definition that takes its place.
    replaced_by: Written | None = None
    focus: Mark | None = None


class Lister:
    def __init__(self, mentioned: set[str]) -> None:
        self._mentioned = mentioned

    def tests_of(
        self, groups: Iterable[Group], home: RubyFile | None = None, *, inherits: bool = True
    ) -> list[RubyTest]:
        """With those of the groups inside them. `home` is the file that the tests of a superclass are counted in."""
        tests = [test for group in groups for test in self._tests_in(group, home, inherits=inherits)]
        public_first = sorted(tests, key=lambda test: not test.written.is_public)
        kept = without_alternatives(
            ((test.row.suite, test.row.name), test.row, test.written.branches) for test in public_first
        )
        return [test for test in tests if id(test.row) in kept]

    def _tests_in(self, group: Group, home: RubyFile | None = None, *, inherits: bool = True) -> Iterator[RubyTest]:
        taken: set[str] = set()
        for owner, file in _ancestors(group, home, inherits=inherits):
            last = {written.method: written for written in owner.tests}
            last_in_file = {(written.method, written.file): written for written in owner.tests}
            last_in_branch = {(written.method, written.branches): written for written in owner.tests}
            for written in owner.tests:
                if written.method and written.method in taken:
                    continue
                later = last_in_file[written.method, written.file] if written.method else written
                if exclude_each_other(written.branches, later.branches):
                    later = last_in_branch[written.method, written.branches]
                if not self._has_row(written, later):
                    continue
                test = _test(group, written, file or written.file)
                test.row.inherited |= owner is not group
                test.replaced_by = later if later is not written else None
                yield test
            taken |= last.keys() | owner.undefined
        for child in group.children:
            yield from self._tests_in(child)

    def _has_row(self, written: Written, later: Written) -> bool:
        if later is not written and (written.is_conditional or later.is_conditional or later.at == written.at):
            return False
        if written.is_public:
            return True
        # A private method that is called, takes arguments or checks nothing is a helper.
        body = written.body
        starts = tuple(name for name in written.file.sketch.mentions if name.endswith("_"))
        is_called = written.method in self._mentioned or written.method.startswith(starts)
        return body is not None and body.asserts and not body.parameters and not is_called


def _ancestors(group: Group, home: RubyFile | None, *, inherits: bool) -> list[tuple[Group, RubyFile | None]]:
    """In the order in which Ruby looks for a method, each with the file that brings it in."""
    found: dict[Group, RubyFile | None] = {}
    waiting: list[tuple[Group, RubyFile | None]] = [(group, None)]
    while waiting:
        owner, file = waiting.pop()
        if owner not in found:
            found[owner] = file
            if owner.superclass and inherits:
                waiting.append((owner.superclass, home))
            waiting += [(mixin, file or including) for mixin, including in owner.mixins]
    return list(found.items())


def _test(group: Group, written: Written, file: RubyFile) -> RubyTest:
    around = group.outwards()
    marks: dict[Status, Mark] = {}
    for mark in (*(mark for outer in reversed(around) for mark in outer.marks), *written.marks):
        marks[mark.status] = mark
    marks = {status: mark for status, mark in marks.items() if mark.is_set}
    for outer in around:
        for mark in outer.setup_marks:
            marks.setdefault(mark.status, mark)
        if outer.replaces_setup:
            break
    opening, words = written.body.opening if written.body else ("", "")
    if status := group.framework.openings.get(opening):
        marks.setdefault(status, Mark(status, written.at, words))
    if written.body is None:
        marks["todo"] = Mark("todo", written.at)
    chosen = next((marks[status] for status in _PRECEDENCE if status in marks), None)
    row = TestRow(
        path=file.path,
        suite=group.suite,
        name=written.name,
        framework=group.framework.id,
        status=chosen.status if chosen else "active",
        parameterized=written.is_repeated,
        declared_at=written.at,
        inherited=written.at.path != file.path,
        reason=chosen.reason if chosen else "",
        tags=tuple(sorted({*written.tags, *(tag for outer in around for tag in outer.tags)})),
        fingerprint=written.body.fingerprint if written.body else "",
    )
    return RubyTest(row, written, file, focus=marks.get("focused"))
