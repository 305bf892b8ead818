"""The Migration page as GitHub's and GitLab's Markdown, for a tracking issue."""

import re
from collections.abc import Sequence

from dashboard.migration.groups import Group
from dashboard.migration.page import MigrationPage
from dashboard.reports.exports import Row
from dashboard.reports.templatetags.census import counted

# An issue's body holds 65,536 characters on GitHub.
MAX_ROWS = 100
MAX_OBSTACLES = 15


def literal(text: str) -> str:
    """A code span, in which no link, tag, @mention or #reference comes alive."""
    text = " ".join(text.split()) or "?"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _cell(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    # Renderers disagree on whether a backslash before an escaped bar undoes the escape.
    return str(value).replace("\\|", "\\ |").replace("|", "\\|")


def _table(title: str, words: Sequence[str], numbers: Sequence[str], rows: Sequence[Row], total: int) -> str:
    """`rows` are the first of `total`."""
    if not rows:
        return ""
    rule = ["---"] * len(words) + ["--:"] * len(numbers)
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in ([*words, *numbers], rule, *rows)]
    more = f"\n\nAnd {total - len(rows):,} more." if total > len(rows) else ""
    return f"### {title}\n\n" + "\n".join(lines) + more


def _groups(name: str, groups: Sequence[Group]) -> str:
    rows = [
        [
            literal(group.label),
            group.stage.label,
            group.percent_by_tests,
            group.counts.tests_left,
            *(group.counts.tests_by_readiness.get(key, 0) for key in ("ready", "rewrite", "blocked")),
            group.counts.files_left,
        ]
        for group in groups[:MAX_ROWS]
    ]
    numbers = ["Done", "Tests left", "Ready", "Rewrite", "Blocked", "Files left"]
    return _table(f"{name}s", [name, "Stage"], numbers, rows, len(groups))


def _summary(page: MigrationPage) -> str:
    whole, burn_down = page.whole, page.burn_down
    lines = []
    if whole.tests:
        lines += [
            f"**{whole.percent_by_tests} done by tests:** {whole.tests_done.count:,} of {whole.tests:,}",
            f"**{whole.percent_by_files} done by files:** {whole.files_done.count:,} of {whole.files:,}",
        ]
    for key, classes in whole.classes_by_readiness.items():
        if classes.count:
            tests = counted(whole.tests_by_readiness[key].count, "test")
            lines.append(f"{classes.term.label}: {tests} in {counted(classes.count, 'class,classes')}")
    if burn_down.outlook:
        lines.append(f"Finish, as of {page.today}: {burn_down.finish}")
    if page.aim.due:
        lines.append(f"Goal: {page.aim.due}" + (f" ({burn_down.verdict.label.lower()})" if burn_down.verdict else ""))
    return "\n".join(f"- {line}" for line in lines)


def _provenance(page: MigrationPage) -> str:
    scan = page.report.scan
    source = f"at commit {literal(scan.commit)}" if scan.commit else f"in {literal(scan.archive_name or str(scan))}"
    return f"Measured by TestCensus {source} ({scan.committed_at or scan.input_at:%Y-%m-%d})."


def as_markdown(page: MigrationPage) -> str:
    blockers = [
        [literal(r.obstacle.name), r.obstacle.kind, r.classes.count, r.tests.count]
        for r in page.blockers[:MAX_OBSTACLES]
    ]
    rewrites = [
        [literal(r.obstacle.name), literal(r.obstacle.counterpart), r.classes.count, r.tests.count]
        for r in page.rewrites[:MAX_OBSTACLES]
    ]
    exempt = [
        [literal(r.exemption.pattern), literal(r.exemption.reason), r.tests.count]
        for r in page.exemptions[:MAX_OBSTACLES]
    ]
    parts = [
        f"## {literal(page.report.repository.name)}: {page.aim.source_label} to {page.aim.target_label}",
        _summary(page),
        _groups("Module", page.modules),
        _groups("Owner", page.owners) if page.has_owners else "",
        _table("Blockers", ["Blocker", "Kind"], ["Classes", "Tests held up"], blockers, len(page.blockers)),
        _table("Known rewrites", ["From", "To"], ["Classes", "Tests"], rewrites, len(page.rewrites)),
        _table("Exempt", ["Path", "Reason"], ["Tests"], exempt, len(page.exemptions)),
        _provenance(page),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
