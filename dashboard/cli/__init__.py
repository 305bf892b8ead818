"""The `testcensus` command. A subcommand is imported when it runs, so `scan` never loads Django."""

import io
import sys
from importlib import import_module

import click

from detector.errors import InputError

COMMANDS = ("scan", "diff", "check", "push", "history", "serve", "manage")


class BadInput(click.ClickException):
    exit_code = 2


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from error


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="testcensus")
def main() -> None:
    """Which tests a repository has, in which frameworks, and which of them never run."""
    # A test's name may have any character, and a CI log on Windows takes only those of its code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
