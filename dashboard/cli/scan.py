"""`testcensus scan`."""

import atexit
import gc
import sys
from pathlib import Path

import click

from dashboard.cli.options import cache_option, format_option
from dashboard.cli.progress import progress_bar
from detector.engine import is_wanted, scan
from detector.sources import open_source


@click.command(name="scan")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--rev", "revision", metavar="REVISION", help="Scan this branch, tag or commit of the git repository.")
@format_option
@cache_option
def command(path: Path, revision: str | None, output: str, cache: Path | None) -> None:
    """List the tests in a folder, an archive or a git revision."""
    # The system takes memory back faster than a last collection would.
    atexit.register(gc.freeze)
    with open_source(path, is_wanted, revision=revision) as source, progress_bar("Reading files") as progress:
        result = scan(source, cache=cache, progress=progress)
    if output == "json":
        sys.stdout.buffer.write(result.report.to_json() + b"\n")
    else:
        from dashboard.cli.summary import print_summary

        print_summary(result, is_cached=cache is not None)
