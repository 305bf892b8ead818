"""Readers of pages, the API and downloads use a real `serve` while it works through a queue of scans."""

import io
import sys
import tempfile
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from statistics import median, quantiles

import click

from drills.generated import generated
from drills.readers.trial import Outcome, run_trial
from drills.readers.uploads import REPOSITORIES, make_large_upload, make_uploads
from tests.support.services import running_redis
from tests.system.installation import Installation

# Enough for the users and teams.
_LEAST_COMPANY = 0.002
_PROBLEMS_SHOWN = 10


@click.command(help=__doc__)
@click.option(
    "--postgres", is_flag=True, help="On a PostgreSQL and a Redis of its own, instead of the embedded default."
)
@click.option("--company", is_flag=True, help="On the whole generated company. One scan is of its large repository.")
@click.option(
    "--keep", type=click.Path(file_okay=False, path_type=Path), help="Keeps the generated data for next time."
)
@click.option("--readers", type=click.IntRange(1, 100), default=20, show_default=True)
@click.option("--scans", type=click.IntRange(1, 200), default=20, show_default=True)
@click.option("--files", type=click.IntRange(100, 50_000), default=2000, show_default=True, help="In each scan.")
def main(postgres: bool, company: bool, keep: Path | None, readers: int, scans: int, files: int) -> None:
    with ExitStack() as stack:
        site = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="testcensus-readers-"))))
        site.settings = stack.enter_context(generated(1.0 if company else _LEAST_COMPANY, postgres, keep))
        if postgres:
            site.settings["REDIS_URL"] = stack.enter_context(running_redis())
        uploads = make_uploads(site.folder, REPOSITORIES + scans, files)
        if company:
            uploads[REPOSITORIES] = make_large_upload(site.folder)
        stack.callback(_close_quietly, site)
        site.serve()
        outcome = run_trial(site, uploads[:REPOSITORIES], uploads[REPOSITORIES:], readers)
        is_missed = any(outcome.problems.values())
        if is_missed:
            print(site.log)
    print(f"{readers} readers during {scans} scans of {files:,} files, which took {outcome.queue_seconds:.0f} s")
    _print(outcome)
    print("MISS" if is_missed else "PASS: no error and no half result.")
    sys.exit(is_missed)


def _close_quietly(site: Installation) -> None:
    with redirect_stdout(io.StringIO()):  # It prints the log.
        site.close()


def _print(outcome: Outcome) -> None:
    if len(seconds := outcome.request_seconds) > 1:
        times = median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds)
        print("{:,} requests: median {:.2f} s, p95 {:.2f} s, slowest {:.1f} s".format(len(seconds), *times))
    print(f"{outcome.compared:,} distinct answers were compared with those at rest")
    for check, problems in outcome.problems.items():
        print(f"{len(problems)} {check}", *problems[:_PROBLEMS_SHOWN], sep="\n    ")


if __name__ == "__main__":
    main()
