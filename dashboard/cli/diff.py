"""`testcensus diff`."""

import sys
from pathlib import Path

import click
import msgspec

from dashboard.cli.options import cache_option, format_option, repository_option
from dashboard.cli.sides import scan_both
from detector.compare import compare


@click.command(name="diff")
@click.argument("old")
@click.argument("new")
@repository_option
@cache_option
@format_option
def command(old: str, new: str, repository: Path | None, output: str, cache: Path | None) -> None:
    """Tell what became of each test between two folders, archives or git revisions."""
    sides = scan_both(old, new, repository, cache)
    if sides.old_problem:
        click.echo(f"OLD has a broken {sides.old_problem} NEW's is used for both.", err=True)
    changes = compare(sides.old.report.tests, sides.new.report.tests)
    if output == "json":
        sys.stdout.buffer.write(msgspec.json.encode({"changes": changes}) + b"\n")
    else:
        from dashboard.cli.changes import print_changes

        print_changes(changes, sides.old.report, sides.new.report)
