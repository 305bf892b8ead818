"""What an assessment says."""

from typing import Literal

import msgspec

from detector.report import Location

# `unassessed` is for a pair of frameworks without a table.
Readiness = Literal["ready", "rewrite", "blocked", "unassessed"]


class Obstacle(msgspec.Struct, frozen=True):
    # The same in every class that it holds up and in every scan, so it can stand in a URL.
    key: str
    name: str
    # In words: `rule`, `custom runner`, `shared base class`.
    kind: str
    blocks: bool
    # What takes its place, for a known rewrite.
    counterpart: str
    # Why it blocks, for a blocker.
    reason: str
    # Its declaration if it is the repository's own, and else the same as `used_at`.
    declared_at: Location
    # Where this class, or one that it inherits from, puts it to use.
    used_at: Location


class RemainingClass(msgspec.Struct):
    path: str
    suite: tuple[str, ...]
    module: str
    owners: tuple[str, ...]
    # Inherited ones included. A class that only gathers others has none.
    tests: int
    readiness: Readiness
    # Blockers first.
    obstacles: list[Obstacle]

    @property
    def name(self) -> str:
        return ".".join(self.suite) or self.path


class Blocker(msgspec.Struct):
    """An obstacle, with all that it holds up."""

    obstacle: Obstacle
    classes: list[RemainingClass] = []
    tests: int = 0
    # Those of its tests that nothing else blocks.
    tests_freed: int = 0


class Assessment(msgspec.Struct):
    source: str
    target: str
    # By path and suite.
    classes: list[RemainingClass]
    # Both by the tests held up, most first.
    blockers: list[Blocker]
    rewrites: list[Blocker]
