"""Build constraints: those written in a file, and those that its name implies."""

import re
from collections.abc import Mapping

from detector.languages.go.facts import Constraint
from detector.project.paths import name_of

SYSTEMS = frozenset(
    "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 "  # noqa: SIM905
    "windows zos".split()
)
ARCHITECTURES = frozenset(
    "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64 "  # noqa: SIM905
    "ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm".split()
)
_ALSO_COUNTS_AS = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
_TOKEN = re.compile(r"&&|\|\||[!()]|[\w.]+")
_MOST_TOKENS = 200
# Three-valued logic in which "and" is the minimum and "or" the maximum.
_NO, _MAYBE, _YES = -1, 0, 1


def can_hold(expression: str, known: Mapping[str, bool]) -> bool:
    """Whether the expression may be true, given some of its tags. One that cannot be read may."""
    tokens = _TOKEN.findall(expression)[::-1]

    def either() -> int:
        value = both()
        while tokens[-1:] == ["||"]:
            tokens.pop()
            value = max(value, both())
        return value

    def both() -> int:
        value = single()
        while tokens[-1:] == ["&&"]:
            tokens.pop()
            value = min(value, single())
        return value

    def single() -> int:
        token = tokens.pop() if tokens else ""
        if token == "!":
            return -single()
        if token == "(":
            value = either()
            del tokens[-1:]
            return value
        return _MAYBE if token not in known else _YES if known[token] else _NO

    return len(tokens) > _MOST_TOKENS or either() != _NO or bool(tokens)


def needs_ignore_tag(constraint: Constraint | None) -> bool:
    return constraint is not None and not can_hold(constraint.expression, {"ignore": False})


def platform_in_name(path: str) -> tuple[str, ...]:
    """The system, the architecture or both, as in `poll_linux_arm64_test.go`."""
    words = name_of(path).partition(".")[0].removesuffix("_test").split("_")[1:]
    if len(words) >= 2 and words[-2] in SYSTEMS and words[-1] in ARCHITECTURES:
        return tuple(words[-2:])
    return tuple(word for word in words[-1:] if word in SYSTEMS or word in ARCHITECTURES)


def can_hold_on(expression: str, platform_word: str) -> bool:
    """Whether the expression may be true in a file that is named for this system or architecture."""
    if platform_word in ARCHITECTURES:
        return can_hold(expression, {each: each == platform_word for each in ARCHITECTURES})
    return any(
        can_hold(expression, {each: each in tags for each in SYSTEMS})
        for tags in ((system, _ALSO_COUNTS_AS.get(system)) for system in SYSTEMS)
        if platform_word in tags
    )
