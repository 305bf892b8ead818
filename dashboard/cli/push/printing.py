"""What a push prints, in each format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from dashboard.cli.changes import print_changes
from dashboard.cli.gate import print_verdict, write_copies
from dashboard.cli.push.answers import Accepted
from dashboard.cli.push.outcome import Outcome
from dashboard.cli.push.server import Server
from dashboard.cli.push.waiting import say
from dashboard.cli.terminal import printable
from detector.compare import compare
from detector.gate import Verdict


def print_queued(server: Server, scan: Accepted, output: str) -> None:
    if output == "json":
        click.echo(msgspec.json.encode(_about(scan)))
    else:
        click.echo(server.shown(f"Scan {scan.id} is {scan.status}: {scan.url}"))


def print_outcome(outcome: Outcome, verdict: Verdict | None, output: str, copies: Iterable[tuple[str, Path]]) -> None:
    for line in outcome.lines():
        # Formats that a program reads get standard output to themselves.
        click.echo(printable(line), err=output in ("json", "markdown", "sarif"))
    if output == "json":
        click.echo(msgspec.json.encode(_as_json(outcome, verdict)))
        if verdict:
            write_copies(verdict, copies)
    elif verdict:
        print_verdict(verdict, output, copies)
    elif outcome.base:
        print_changes(compare(outcome.base_report.tests, outcome.report.tests), outcome.base_report, outcome.report)
    if outcome.caveat and not (verdict and output == "text"):
        say(outcome.caveat)


def _about(scan: Accepted) -> dict[str, Any]:
    return {"id": scan.id, "url": scan.url, "on_default_branch": scan.on_default_branch}


def _as_json(outcome: Outcome, verdict: Verdict | None) -> dict[str, Any]:
    return {
        **_about(outcome.scan),
        "tests": len(outcome.report.tests),
        "base": outcome.base,
        "changes": compare(outcome.base_report.tests, outcome.report.tests),
        **(msgspec.structs.asdict(verdict) if verdict else {}),
    }
