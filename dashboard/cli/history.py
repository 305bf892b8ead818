"""`testcensus history`."""

import sys
from collections import Counter
from pathlib import Path

import click
import msgspec

from dashboard.cli.options import cache_option, format_option
from dashboard.cli.progress import progress_bar
from detector.config import FILE_NAME, config_of
from detector.history import Commit, choose_points, is_shallow, scan_commits
from detector.report import Report
from detector.sources import open_source


class Counts(msgspec.Struct):
    # By framework, whatever their status.
    tests: dict[str, int]
    skipped: int
    unreachable: int


@click.command(name="history")
@click.argument("path", type=click.Path(path_type=Path))
@click.option(
    "--points", type=click.IntRange(min=1), default=50, show_default=True, metavar="N", help="How many commits to scan."
)
@click.option("--rev", "revision", default="HEAD", metavar="REVISION", help="End at this branch, tag or commit.")
@format_option
@cache_option
def command(path: Path, points: int, revision: str, output: str, cache: Path | None) -> None:
    """Count a git repository's tests by framework over its whole life."""
    commits = choose_points(path, points, revision)
    # Only the last commit's file can still be repaired.
    with open_source(path, FILE_NAME.__eq__, revision=commits[-1].id) as head:
        config_of(head)
    if is_shallow(path):
        click.echo(
            "This clone is shallow, so its history starts late. Run git fetch --unshallow for all of it.", err=True
        )
    counts: dict[str, Counts] = {}
    problems: dict[str, str] = {}
    with progress_bar("Scanning commits") as progress:
        if progress:
            progress(0, len(commits))
        ids = [commit.id for commit in commits]
        for commit_id, found in scan_commits(path, ids, _count, cache=cache, on_broken_config=problems.__setitem__):
            counts[commit_id] = found
            if progress:
                progress(len(counts), len(commits))
    for commit in commits:
        if commit.id in problems:
            click.echo(f"Commit {commit.id[:10]} is counted without its broken {problems[commit.id]}", err=True)
    rows = [(commit, counts[commit.id]) for commit in commits]
    if output == "json":
        _print_json(rows)
    else:
        _print_table(rows)


def _count(report: Report) -> Counts:
    frameworks = Counter(test.framework for test in report.tests)
    statuses = Counter(test.status for test in report.tests)
    return Counts(dict(sorted(frameworks.items())), statuses["skipped"], statuses["unreachable"])


def _print_json(rows: list[tuple[Commit, Counts]]) -> None:
    points = [
        {"commit": commit.id, "date": commit.date.isoformat(), "subject": commit.subject}
        | msgspec.structs.asdict(counts)
        for commit, counts in rows
    ]
    sys.stdout.buffer.write(msgspec.json.encode({"points": points}) + b"\n")


def _print_table(rows: list[tuple[Commit, Counts]]) -> None:
    from dashboard.cli.terminal import count_table, make_console
    from detector.frameworks.registry import FRAMEWORKS

    frameworks = list(dict.fromkeys(framework for _, counts in rows for framework in counts.tests))
    labels = (FRAMEWORKS[framework].label for framework in frameworks)
    table = count_table("Date and commit", *labels, "Tests", "Skipped", "Never run")
    for commit, counts in rows:
        by_framework = [counts.tests.get(framework, 0) for framework in frameworks]
        numbers = (*by_framework, sum(by_framework), counts.skipped, counts.unreachable)
        table.add_row(f"{commit.date.date()} {commit.id[:10]}", *(f"{number:,}" for number in numbers))
    make_console().print(table)
