"""The readable form of a comparison."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from dashboard.cli.terminal import MOST_LISTED, counted, make_console, print_rest, printable
from detector.compare import LOSSES, Change, sentence
from detector.frameworks.registry import FRAMEWORKS
from detector.report import Report, TestRow

# What a reviewer has to look at is never cut short.
LISTED_IN_FULL = (*LOSSES, "skipped")


def print_changes(changes: list[Change], old: Report, new: Report) -> None:
    console = make_console()
    console.print(sentence(changes), style="bold", soft_wrap=True)
    console.print(f"{counted(len(old.tests), 'test')} before, {len(new.tests):,} after.")
    for note in _notes(old, new):
        console.print(printable(note), style="yellow", soft_wrap=True)
    for kind, group in groupby(changes, key=lambda change: change.kind):
        rows = list(group)
        lines = list(_by_suite(rows) if kind in ("migrated", "moved") else map(_describe, rows))
        shown = lines if kind in LISTED_IN_FULL else lines[:MOST_LISTED]
        console.print(f"\n{kind.capitalize()} ({len(rows):,})", style="bold red" if kind in LOSSES else "bold")
        console.out("\n".join(f"  {printable(line)}" for line in shown))
        if len(shown) < len(lines):
            print_rest(console, len(lines))


def _notes(old: Report, new: Report) -> Iterator[str]:
    """Reasons for which tests can seem removed or added."""
    for name, report, other in (("OLD", old, new), ("NEW", new, old)):
        if not report.files:
            yield f"{name} has no source files."
        test_files = {test.path for test in other.tests}
        for skipped in report.skipped:
            if skipped.path in test_files:
                yield f"{name} passes over {skipped.path}: {skipped.reason}."


def _describe(change: Change) -> str:
    test = change.test
    name = f"{change.old.name} → {test.name}" if change.old and change.kind == "renamed" else test.name
    line = f"{' › '.join((*test.suite, name))}  {test.declared_at.path}:{test.declared_at.line}"  # noqa: RUF001
    if test.status == "active":
        return line
    return f"{line}  [{test.status}: {test.reason}]" if test.reason else f"{line}  [{test.status}]"


def _by_suite(changes: list[Change]) -> Iterator[str]:
    """Whole classes move and migrate, so one line stands for all their tests."""
    ways = Counter(_way(change.kind, change.old, change.test) for change in changes if change.old)
    return (f"{way}  ({counted(tests, 'test')})" for way, tests in ways.items())


def _way(kind: str, old: TestRow, new: TestRow) -> str:
    if kind == "migrated":
        return f"{_suite(new)}: {FRAMEWORKS[old.framework].label} → {FRAMEWORKS[new.framework].label}"
    return f"{old.path} → {new.path}" if old.suite == new.suite else f"{_suite(old)} → {_suite(new)}"


def _suite(test: TestRow) -> str:
    return " › ".join(test.suite) or test.path  # noqa: RUF001
