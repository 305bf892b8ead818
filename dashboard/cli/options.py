"""The options that several commands share."""

from pathlib import Path

import click

format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True
)
cache_option = click.option(
    "--cache",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep what was read here, so that the next run parses only the files that changed.",
)
repository_option = click.option(
    "--repo",
    "repository",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Read OLD and NEW as branches, tags or commits of this git repository.",
)
