"""A skip without condition as a body's first statement."""

import re

from detector.frameworks.jvm.base import names_in
from detector.languages.jvm.java_text import decode_string
from detector.project.jvm.classes import JvmClass, Member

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
    if opening.startswith("abort(") and not _sees_jupiters_abort(member.owner):
        return None
    return "".join(map(decode_string, re.findall(_STRING, opening)))


def _sees_jupiters_abort(cls: JvmClass) -> bool:
    """A helper can have that name too, and a method of the class hides an imported one."""
    is_imported = any(found.name in _ABORT_IMPORTS for found in cls.file.facts.imports)
    members = (member for outer in cls.enclosing() for owner in outer.hierarchy for member in owner.members)
    return is_imported and all(member.method.name != "abort" for member in members)
