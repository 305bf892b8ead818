"""`testcensus push`."""

import os
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import click

from dashboard.cli.gate import exit_status, gate_options
from dashboard.cli.push.ci import current_job
from dashboard.cli.push.outcome import judged, outcome_of
from dashboard.cli.push.preparing import prepare
from dashboard.cli.push.printing import print_outcome, print_queued
from dashboard.cli.push.server import Server
from dashboard.cli.push.waiting import say
from detector.config import OnRequest


@click.command(name="push")
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("--repository", envvar="TESTCENSUS_REPOSITORY", default="", metavar="NAME", help="Default: the origin's.")
@click.option("--team", envvar="TESTCENSUS_TEAM", default="", metavar="NAME", help="Needed if you upload to several.")
@click.option("--branch", default="", metavar="NAME", help="Default: what the CI job or git says.")
@click.option("--default-branch", default="", metavar="NAME", help="Default: what the CI job, git or the server says.")
@click.option("--uncommitted", is_flag=True, help="Push the tracked files as they are on disk, only to compare them.")
@click.option("--gate", is_flag=True, help="Exit with 1 on new test debt. --forbid and --fail-on imply it.")
@gate_options
@click.option("--wait/--no-wait", default=True, help="--no-wait ends once the server has the files.")
@click.option("--timeout", type=click.IntRange(1, 86400), default=1800, show_default=True, metavar="SECONDS")
@click.option("--retries", type=click.IntRange(0, 100), default=7, show_default=True, help="For each request.")
@click.option("--idempotency-key", "key", default="", metavar="KEY", help="Pushes with one key make one scan.")
def command(
    path: Path,
    repository: str,
    team: str,
    branch: str,
    default_branch: str,
    uncommitted: bool,
    gate: bool,
    forbid: tuple[str, ...],
    fail_on: tuple[OnRequest, ...],
    output: str,
    copies: tuple[tuple[str, Path], ...],
    wait: bool,
    timeout: int,
    retries: int,
    key: str,
) -> None:
    """Send a checkout's commit to a server, and compare it with the default branch.

    TESTCENSUS_URL names the server, and TESTCENSUS_TOKEN holds an uploader's API token. The exit status is 0 when all
    is well, 1 when the gate fails, and 2 when the push or its scan does.
    """
    gate = gate or bool(forbid or fail_on)
    wants_verdict = gate or bool(copies) or output not in ("text", "json")
    if wants_verdict and not wait:
        raise click.UsageError("The gate needs the scan's result. Leave out --no-wait.")
    if not (key.isascii() and key.isprintable()):
        raise click.BadParameter("Use ASCII letters, digits and punctuation.", param_hint="--idempotency-key")
    url, token = (os.environ.get(name, "") for name in ("TESTCENSUS_URL", "TESTCENSUS_TOKEN"))
    with closing(Server(url, token, retries=retries, seconds=timeout, say=say)) as server:
        push = prepare(path, current_job(os.environ), branch.strip(), default_branch.strip(), uncommitted)
        push.description.repository = repository.strip() or push.description.repository
        say(f"Pushing {push.summary} to {server.url}")
        form = push.description.as_form() | {"team": team}
        accepted = server.submit(form, push.archive_name, push.package.archive, key.strip() or str(uuid4()))
        if not wait:
            print_queued(server, accepted, output)
            return
        outcome = outcome_of(server, accepted, push.description)
        verdict = None
        if wants_verdict:
            outcome, verdict = judged(server, outcome, push.policy.tightened(forbid, fail_on), push.config)
    print_outcome(outcome, verdict, output, copies)
    if gate and verdict:
        raise SystemExit(exit_status(verdict))
