"""Printing that keeps a repository's text from being taken for markup or terminal commands."""

import re

from rich import box
from rich.console import Console
from rich.table import Column, Table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MOST_LISTED = 20
# A pipe has no width to fit, and a wrapped path could not be searched for.
_PIPE_WIDTH = 200


def make_console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def print_rest(console: Console, total: int) -> None:
    """After a list that was cut to MOST_LISTED."""
    if total > MOST_LISTED:
        console.print(f"  and {total - MOST_LISTED:,} more; --format json lists them all.", style="dim")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def count_table(label: str, *counts: str) -> Table:
    """A table with one column of names, and numbers in the others."""
    columns = [Column(heading, justify="right") for heading in counts]
    return Table(Column(label, overflow="fold"), *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
