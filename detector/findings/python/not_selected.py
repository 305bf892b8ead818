"""A file of tests that the runner's settings do not reach."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from detector.findings.base import Fault, Rule
from detector.project.paths import name_of

if TYPE_CHECKING:
    from detector.frameworks.python.census import PythonCensus

# By the kind of miss: the cause and the fix.
_WORDS = {
    "name": (
        "its name does not match {setting} ({values}){origin}",
        "Rename it to match, or add a pattern for it to {setting}.",
    ),
    "testpaths": ("it lies outside {setting} ({values}){origin}", "Move it, or add its folder to {setting}."),
    "ignored": ("{setting} ({values}){origin} leaves it out", "Move it, or change {setting}, if it is meant to run."),
    "discovery": ("Django's runner finds only files named {values}", "Rename it so that it starts with test."),
}


def check(census: "PythonCensus") -> Iterator[Fault]:
    first_lines: dict[str, int] = {}
    for test in census.tests:
        if (miss := test.miss) is None:
            continue
        path, definition = test.row.path, test.cls or test.function
        name = name_of(path)
        origin = f" in {miss.origin}" if miss.origin else ", pytest's default,"
        cause, fix = (
            words.format(setting=miss.setting, values=" ".join(miss.values), origin=origin)
            for words in _WORDS[miss.kind]
        )
        line = first_lines.setdefault(path, definition.facts.line if definition else 1)
        message = f"{name} is not selected by this configuration: {cause.rstrip(',')}."
        yield Fault(path=path, line=line, subject=name, message=message, fix=fix, rows=[test.row])


RULE = Rule(id="python-not-selected", title="File not selected", check=check)
