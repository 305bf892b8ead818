"""The readable form of a scan."""

from collections import Counter

from rich.console import Console
from rich.table import Table

from dashboard.cli.terminal import MOST_LISTED, count_table, counted, make_console, print_rest, printable
from detector.config import FILE_NAME
from detector.engine import ScanResult
from detector.frameworks.registry import FRAMEWORKS
from detector.languages.unread import in_words, worth_a_warning
from detector.report import ROLES, STATUSES, Report
from detector.roles import has_inline_tests

# More frameworks than this do not fit side by side in a terminal.
MOST_COLUMNS = 5


def print_summary(result: ScanResult, *, is_cached: bool) -> None:
    report = result.report
    console = make_console()
    console.print(_headline(report), style="bold", soft_wrap=True)
    roles = Counter(file.role for file in report.files)
    inline = sum(map(has_inline_tests, report.files))
    notes = {"test": f" ({inline:,} of them production code with inline tests)"} if inline else {}
    by_role = ", ".join(f"{roles[role]:,} {role}{notes.get(role, '')}" for role in ROLES)
    console.print(f"{counted(len(report.files), 'source file')}: {by_role}.", soft_wrap=True)
    if unread := worth_a_warning(report.unread_languages, len(report.files)):
        console.print(f"Not read: {in_words(unread)}. Their tests are in no count.", soft_wrap=True)
    if is_cached:
        console.print(f"Parsed {counted(result.parsed_files, 'file')}; the cache had the rest.")
    if report.tests:
        console.print("", _framework_table(report), sep="\n")
        _print_modules(console, report)
    findings = [f"{found.path}:{found.line} [{found.rule}] {found.message} {found.fix}" for found in report.findings]
    _print_list(console, "Findings", findings)
    dismissed = [
        f"{each.finding.path}:{each.finding.line} [{each.finding.rule}] {each.reason}" for each in report.dismissed
    ]
    _print_list(console, f"Dismissed by {FILE_NAME}", dismissed)
    _print_list(console, "Passed over", [f"{skipped.path}: {skipped.reason}" for skipped in report.skipped])


def _headline(report: Report) -> str:
    if not report.tests:
        return "No tests were found."
    files = len({test.path for test in report.tests})
    headline = f"{counted(len(report.tests), 'test')} in {counted(files, 'file')}"
    if inherited := sum(test.inherited for test in report.tests):
        headline += f", {inherited:,} of them inherited"
    if unreachable := sum(test.status == "unreachable" for test in report.tests):
        headline += f". {unreachable:,} never run{'s' if unreachable == 1 else ''}"
    return headline + "."


def _framework_table(report: Report) -> Table:
    by_status = Counter((test.framework, test.status) for test in report.tests)
    statuses = [status for status in STATUSES if any(found == status for _, found in by_status)]
    files = Counter(file.framework for file in report.files if file.role == "test")
    tests = Counter(test.framework for test in report.tests)
    table = count_table("Framework", "Test files", "Tests", *map(str.capitalize, statuses))
    for framework in sorted(FRAMEWORKS, key=lambda framework: -tests[framework]):
        if tests[framework] or files[framework]:
            counts = (files[framework], tests[framework], *(by_status[framework, status] for status in statuses))
            table.add_row(FRAMEWORKS[framework].label, *(f"{count:,}" for count in counts))
    return table


def _print_modules(console: Console, report: Report) -> None:
    module_of = {file.path: file.module for file in report.files}
    counts = Counter((module_of[test.path], test.framework) for test in report.tests)
    totals = Counter(module_of[test.path] for test in report.tests)
    if len(totals) < 2:
        return
    frameworks = [framework for framework, _ in Counter(test.framework for test in report.tests).most_common()]
    if len(frameworks) <= MOST_COLUMNS:
        table = count_table("Module", *(FRAMEWORKS[framework].label for framework in frameworks))
        for module, _ in totals.most_common(MOST_LISTED):
            table.add_row(printable(module), *(f"{counts[module, framework]:,}" for framework in frameworks))
    else:
        table = count_table("Module", "Tests")
        table.add_column("Frameworks")
        for module, total in totals.most_common(MOST_LISTED):
            used = [f"{FRAMEWORKS[each].label} {counts[module, each]:,}" for each in frameworks if counts[module, each]]
            table.add_row(printable(module), f"{total:,}", ", ".join(used))
    console.print("", table, sep="\n")
    print_rest(console, len(totals))


def _print_list(console: Console, heading: str, lines: list[str]) -> None:
    if not lines:
        return
    console.print(f"\n{heading} ({len(lines):,})", style="bold")
    for line in lines[:MOST_LISTED]:
        console.print(f"  {printable(line)}", soft_wrap=True)
    print_rest(console, len(lines))
