"""The gate's options and output, for every command that judges."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from detector.config import ON_REQUEST
from detector.config.tables import MistakeError, chosen
from detector.errors import InputError
from detector.frameworks.registry import FRAMEWORKS
from detector.gate import Verdict
from detector.gate.formats import FORMATS

Command = TypeVar("Command", bound=Callable[..., Any])

FAILED = 1


def gate_options(command: Command) -> Command:
    """Adds `forbid` and `fail_on`, for `Policy.tightened`, and `output` and `copies`, for `print_verdict`."""
    options = (
        click.option(
            "--forbid",
            multiple=True,
            metavar="FRAMEWORK",
            callback=_names_among(FRAMEWORKS, "framework"),
            help="Fail on a new test in this framework, such as junit4. Repeat it for several.",
        ),
        click.option(
            "--fail-on",
            multiple=True,
            metavar=f"[{'|'.join(ON_REQUEST)}]",
            callback=_names_among(ON_REQUEST, "value"),
            help="Also fail on tests that were removed, are newly skipped, or newly run but not as meant.",
        ),
        click.option("--format", "output", type=click.Choice(list(FORMATS)), default="text", show_default=True),
        click.option(
            "--write",
            "copies",
            type=(click.Choice(list(FORMATS)), click.Path(path_type=Path, dir_okay=False)),
            multiple=True,
            metavar="FORMAT FILE",
            help="Also write the verdict to this file. Repeat it for several.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def print_verdict(verdict: Verdict, output: str, copies: Iterable[tuple[str, Path]] = ()) -> None:
    """Raises InputError if a copy cannot be written."""
    sys.stdout.flush()
    sys.stdout.buffer.write(_encoded(verdict, output))
    sys.stdout.buffer.flush()
    write_copies(verdict, copies)


def write_copies(verdict: Verdict, copies: Iterable[tuple[str, Path]]) -> None:
    for name, path in copies:
        try:
            path.write_bytes(_encoded(verdict, name))
        except OSError as error:
            cause = f"{path} cannot be written: {error.strerror}."
            raise InputError("unwritable", cause, "Give --write a file in a folder that exists.") from None


def exit_status(verdict: Verdict) -> int:
    return 0 if verdict.passed else FAILED


def _encoded(verdict: Verdict, output: str) -> bytes:
    return FORMATS[output](verdict).encode(errors="replace") + b"\n"


def _names_among(choices: Iterable[str], noun: str) -> Callable[..., tuple[str, ...]]:
    def check(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        names = (name.strip() for value in values for name in value.split(","))
        try:
            return tuple(chosen(name, list(choices), noun, "was given") for name in names)
        except MistakeError as mistake:
            raise click.BadParameter(f"{mistake.cause} {mistake.next_step}") from None

    return check
