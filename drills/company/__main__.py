"""Fills the empty database that TESTCENSUS_DATA_DIR or DATABASE_URL names with a generated company."""

import os
from time import monotonic

import click
from django.core.management import call_command

from dashboard.cli.django_setup import set_up_django
from detector.errors import InputError
from drills.company import generate


@click.command(help=__doc__)
@click.option("--fraction", type=click.FloatRange(0, 1, min_open=True), default=1.0, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
def main(fraction: float, seed: int) -> None:
    os.environ.setdefault("TESTCENSUS_LOG_LEVEL", "warning")
    started = monotonic()
    try:
        set_up_django()
        call_command("migrate", verbosity=0)
        generate(fraction, seed, lambda line: click.echo(f"{monotonic() - started:5.0f} s  {line}"))
    except InputError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
