"""What is in the way, ranked by how much it holds up."""

from collections.abc import Iterable

import msgspec

from detector.migration import Assessment, Obstacle


class Held(msgspec.Struct):
    """An obstacle, and how much it holds up."""

    obstacle: Obstacle
    classes: int = 0
    tests: int = 0
    # Those that nothing else blocks.
    tests_freed: int = 0


class Ranking:
    """Adds up the assessments of single files. An obstacle is shown where it is first met."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._by_source: dict[str, dict[str, Held]] = {source: {} for source in sources}

    def add(self, assessment: Assessment) -> None:
        for each in (*assessment.blockers, *assessment.rewrites):
            held = Held(each.obstacle, len(each.classes), each.tests, each.tests_freed)
            _add(self._by_source[assessment.source], held)

    def ranked(self, *, blocking: bool) -> list[Held]:
        """One obstacle can hold up tests of several old frameworks."""
        by_key: dict[str, Held] = {}
        for of_source in self._by_source.values():
            for held in of_source.values():
                if held.obstacle.blocks == blocking:
                    _add(by_key, held)
        return sorted(by_key.values(), key=lambda each: (-each.tests, each.obstacle.name, each.obstacle.key))


def _add(by_key: dict[str, Held], held: Held) -> None:
    total = by_key.setdefault(held.obstacle.key, Held(held.obstacle))
    total.classes += held.classes
    total.tests += held.tests
    total.tests_freed += held.tests_freed
