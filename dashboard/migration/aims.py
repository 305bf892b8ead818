"""The goal in force: an admin's, or else the one that goes without saying."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from re import Pattern

from dashboard.curation.patterns import compile_glob
from dashboard.migration.models import Exemption, Goal
from dashboard.reports.vocabulary import framework_term


@dataclass(frozen=True)
class Succession:
    """Where `old` and `new` stand together, a team is moving. `older` ones then have to go too."""

    old: str
    new: str
    older: tuple[str, ...] = ()


SUCCESSIONS = [Succession("junit4", "junit5", older=("junit3",))]


@dataclass(frozen=True)
class Aim:
    sources: tuple[str, ...]
    target: str
    due: date | None = None
    exemptions: tuple[Exemption, ...] = ()
    # None when nobody set it.
    goal_id: int | None = None

    @property
    def source_label(self) -> str:
        return " and ".join(framework_term(source).label for source in self.sources)

    @property
    def target_label(self) -> str:
        return framework_term(self.target).label

    @property
    def version(self) -> list[object]:
        """All that its counts depend on."""
        return [self.sources, self.target, [(each.pk, each.pattern, each.is_exact) for each in self.exemptions]]

    def exemption_of(self, path: str) -> Exemption | None:
        """The first that matches, so that each exempt test is counted once."""
        for exemption, glob in self._matchers:
            if glob.search(path) if glob else path == exemption.pattern:
                return exemption
        return None

    def exempts(self, path: str) -> bool:
        return self.exemption_of(path) is not None

    @cached_property
    def _matchers(self) -> list[tuple[Exemption, Pattern[str] | None]]:
        return [(each, None if each.is_exact else compile_glob(each.pattern)) for each in self.exemptions]


def set_aims(repository_ids: Iterable[int]) -> dict[int, Aim]:
    """The admins' goals, by repository."""
    goals = Goal.objects.filter(repository__in=repository_ids).prefetch_related("exemptions")
    return {
        goal.repository_id: Aim(tuple(goal.sources), goal.target, goal.due, tuple(goal.exemptions.all()), goal.pk)
        for goal in goals
    }


def assumed_aim(present: Collection[str], past: Collection[str] = ()) -> Aim | None:
    """From the frameworks that have tests now, and those that once had: a finished migration keeps its goal."""
    seen = {*present, *past}
    for succession in SUCCESSIONS:
        if succession.new in present and succession.old in seen:
            return Aim((succession.old, *(each for each in succession.older if each in seen)), succession.new)
    return None
