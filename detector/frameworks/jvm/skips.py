"""A skip without condition as a body's first statement."""

import re

from detector.frameworks.jvm.base import names_in
from detector.languages.jvm.java_text import decode_string
from detector.project.jvm.classes import Member

_STRING = r'"(?:[^"\\]|\\.)*"'
_SKIP = re.compile(
    rf"""(?:[\w.]*\bAssum\w+\.)?(?:assumeTrue\((?:{_STRING}|[\s,+])*false|assumeFalse\((?:{_STRING}|[\s,+])*true)
    |(?:[\w.]*\bAssumptions\.)?abort\(
    |throw\ (?:new\ )?[\w.]*\b(?:SkipException|TestAbortedException|AssumptionViolatedException)\(""",
    re.VERBOSE,
)
_ABORT_IMPORTS = names_in("org.junit.jupiter.api.Assumptions", "abort *")


def opening_skip(member: Member) -> str | None:
    """The reason, possibly empty, if the method's first statement always skips the test."""
    opening = member.method.opening
    if not opening or not _SKIP.match(opening):
        return None
    # A test's own helper can have that name too.
    if opening.startswith("abort(") and _ABORT_IMPORTS.isdisjoint(
        found.name for found in member.owner.file.facts.imports
    ):
        return None
    return "".join(map(decode_string, re.findall(_STRING, opening)))
