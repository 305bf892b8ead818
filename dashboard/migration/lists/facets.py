"""The filters of the Migration lists."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from dashboard.migration.rows import File, Remaining
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import READINESS, owner_label
from dashboard.reports.vocabulary import module_label

Row = TypeVar("Row")


@dataclass(frozen=True)
class Facet(Generic[Row]):
    """One parameter of the address. A row matches if the value is among its own, so an unknown one matches nothing."""

    name: str
    label: str
    values_of: Callable[[Row], Iterable[str]]
    # The menu's labels by value. A facet without any is reached by links alone.
    options: Mapping[str, str] = field(default_factory=dict)
    label_of: Callable[[str], str] = str


@dataclass(frozen=True)
class FacetControl:
    filter: Facet[Any]
    value: str
    url_without: str

    @property
    def value_label(self) -> str:
        return self.filter.options.get(self.value) or self.filter.label_of(self.value)


def facets_of_place(
    standing: Standing, file_of: Callable[[Row], File], modules: Iterable[str], owner_keys: Iterable[str]
) -> list[Facet[Row]]:
    """The menus offer `modules` and `owner_keys`."""
    labels = {path: module_label(path) for path in modules}
    owners = {key: owner_label(key) for key in owner_keys}
    patterns = {str(each.pk): each.pattern for each in standing.aim.exemptions}

    def exemptions_of(row: Row) -> list[str]:
        exemption_id = file_of(row).exemption_id
        return [str(exemption_id)] if exemption_id else []

    return [
        Facet("module", "Module", lambda row: [file_of(row).module], labels, module_label),
        Facet("owner", "Owner", lambda row: file_of(row).owner_keys, owners if len(owners) > 1 else {}, owner_label),
        Facet("path", "File", lambda row: [file_of(row).path]),
        Facet("exemption", "Exempt path", exemptions_of, label_of=lambda key: patterns.get(key, key)),
    ]


def facets_of_readiness(standing: Standing, class_of: Callable[[Row], Remaining | None]) -> list[Facet[Row]]:
    sums = standing.sums
    labels = {key: term.label for key, term in READINESS.items()}
    names = {each.obstacle.key: each.obstacle.name for each in (*sums.blockers, *sums.rewrites)}

    def readiness_of(row: Row) -> list[str]:
        return [found.assessed.readiness] if (found := class_of(row)) else []

    def obstacles_of(row: Row) -> list[str]:
        return [each.key for each in found.assessed.obstacles] if (found := class_of(row)) else []

    def only_blocker_of(row: Row) -> list[str]:
        keys = [each.key for each in found.assessed.obstacles if each.blocks] if (found := class_of(row)) else []
        return keys if len(keys) == 1 else []

    offered = {key: label for key, label in labels.items() if key in sums.whole.classes_by_readiness}
    return [
        Facet("readiness", "Readiness", readiness_of, offered, lambda key: labels.get(key, key)),
        Facet("obstacle", "In the way", obstacles_of, names),
        Facet("only_blocker", "Blocked only by", only_blocker_of, label_of=lambda key: names.get(key, key)),
    ]
