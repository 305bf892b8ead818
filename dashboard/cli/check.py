"""`testcensus check`."""

from pathlib import Path

import click

from dashboard.cli.gate import exit_status, gate_options, print_verdict
from dashboard.cli.options import cache_option, repository_option
from dashboard.cli.sides import scan_both
from detector.config import FILE_NAME, OnRequest
from detector.engine import no_sources
from detector.gate import judge
from detector.history import require_complete


@click.command(name="check")
@click.argument("new")
@click.option("--against", "old", required=True, metavar="OLD", help="What NEW is compared with.")
@repository_option
@cache_option
@gate_options
def command(
    new: str,
    old: str,
    repository: Path | None,
    cache: Path | None,
    forbid: tuple[str, ...],
    fail_on: tuple[OnRequest, ...],
    output: str,
    copies: tuple[tuple[str, Path], ...],
) -> None:
    """Fail if NEW adds test debt that OLD does not have.

    NEW and OLD are folders, archives or git revisions. New debt is a test that never runs, a committed focus, or a new
    test in a forbidden framework. The exit status is 0 with none, 1 with some, and 2 for bad input.
    """
    sides = scan_both(old, new, repository, cache, under_new_config=True)
    before, after, config = sides.old.detected, sides.new.detected, sides.new.config
    if not (before.files or after.files):
        raise no_sources(after)
    if repository is not None:
        require_complete(before)
        require_complete(after)
    verdict = judge(before, after, config.gate.tightened(forbid, fail_on), config)
    if sides.old_problem:
        verdict.notes.insert(0, f"OLD has a broken {sides.old_problem}")
    elif sides.config_changed:
        verdict.notes.insert(0, f"This change edits {FILE_NAME}, and is judged by the edited file.")
    print_verdict(verdict, output, copies)
    raise SystemExit(exit_status(verdict))
