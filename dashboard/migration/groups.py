"""A standing's sums as the pages show them. Each count knows its rows' address."""

from dataclasses import dataclass
from functools import cached_property

from dashboard.migration.links import CLASSES, FILES, TESTS
from dashboard.migration.models import Exemption
from dashboard.migration.progress import percent_label
from dashboard.migration.standing import Standing
from dashboard.migration.sums import Exempt, Sum
from dashboard.migration.vocabulary import READINESS, STAGES, STATES, owner_label
from dashboard.reports.charts import Segment
from dashboard.reports.links import ReportLinks
from dashboard.reports.vocabulary import Term, framework_term, module_label


class Group:
    def __init__(self, standing: Standing, links: ReportLinks, counts: Sum, label: str = "", **scope: str) -> None:
        self._standing = standing
        self._links = links
        self._scope = scope
        self.counts = counts
        self.label = label
        self.modules = counts.modules

    def _segment(self, term: Term, count: int, page: str, **filters: str) -> Segment:
        return Segment(term, count, self._links.to(page, **self._scope, **filters))

    @cached_property
    def tests_done(self) -> Segment:
        return self._segment(framework_term(self._standing.aim.target), self.counts.tests_done, TESTS, state="done")

    @cached_property
    def tests_left(self) -> Segment:
        aim = self._standing.aim
        old = Term("left", aim.source_label, paint=framework_term(aim.sources[0]).paint)
        return self._segment(old, self.counts.tests_left, TESTS, state="left")

    @property
    def files_done(self) -> Segment:
        return self._segment(STATES["done"], self.counts.files_done, FILES, state="done")

    @property
    def files_left(self) -> Segment:
        return self._segment(STATES["left"], self.counts.files_left, FILES, state="left")

    @property
    def old_imports(self) -> Segment:
        return self._segment(STATES["helper"], self.counts.old_imports, FILES, only="imports")

    @property
    def tests(self) -> int:
        return self.counts.tests_done + self.counts.tests_left

    @property
    def files(self) -> int:
        return self.counts.files_done + self.counts.files_left

    @property
    def progress(self) -> list[Segment]:
        return [self.tests_done, self.tests_left]

    @property
    def percent_by_tests(self) -> str:
        return percent_label(self.counts.tests_done, self.counts.tests_left) if self.tests else ""

    @property
    def percent_by_files(self) -> str:
        return percent_label(self.counts.files_done, self.counts.files_left) if self.tests else ""

    @cached_property
    def tests_by_readiness(self) -> dict[str, Segment]:
        counts = self.counts.tests_by_readiness
        return {key: self._segment(term, counts.get(key, 0), TESTS, readiness=key) for key, term in READINESS.items()}

    @cached_property
    def classes_by_readiness(self) -> dict[str, Segment]:
        counts = self.counts.classes_by_readiness
        return {key: self._segment(term, counts.get(key, 0), CLASSES, readiness=key) for key, term in READINESS.items()}

    @property
    def readiness_rows(self) -> list[tuple[Segment, Segment]]:
        """Classes and tests. A pair without a table has the one row that says so, and another never has it."""
        has_assessed = bool(self.counts.classes_by_readiness.keys() - {"unassessed"})
        return [
            (classes, self.tests_by_readiness[key])
            for key, classes in self.classes_by_readiness.items()
            if classes.count or (has_assessed and key != "unassessed")
        ]

    @property
    def readiness_chart(self) -> list[Segment]:
        return list(self.tests_by_readiness.values())

    @property
    def classes(self) -> Segment:
        return self._segment(STATES["left"], sum(self.counts.classes_by_readiness.values()), CLASSES)

    @property
    def url(self) -> str:
        return self.classes.url if self.classes.count else self._links.to(FILES, **self._scope)

    @property
    def stage(self) -> Term:
        return STAGES[self.counts.stage]

    @property
    def lacks_target(self) -> bool:
        return self.counts.lacks_target


def as_a_whole(standing: Standing, links: ReportLinks) -> Group:
    return Group(standing, links, standing.sums.whole)


def by_module(standing: Standing, links: ReportLinks) -> list[Group]:
    sums = standing.sums.by_module.items()
    return [Group(standing, links, counts, module_label(path), module=path) for path, counts in sums]


def by_owner(standing: Standing, links: ReportLinks) -> list[Group]:
    sums = standing.sums.by_owner.items()
    return [Group(standing, links, counts, owner_label(owner), owner=owner) for owner, counts in sums]


@dataclass(frozen=True)
class Exempted:
    exemption: Exemption
    files: Segment
    old_tests: Segment
    tests: Segment


def by_exemption(standing: Standing, links: ReportLinks) -> list[Exempted]:
    def row(exemption: Exemption) -> Exempted:
        term = STATES["exempt"]
        files, old, new = standing.sums.by_exemption.get(exemption.pk, Exempt())
        return Exempted(
            exemption,
            Segment(term, files, links.to(FILES, exemption=exemption.pk)),
            Segment(term, old, links.to(TESTS, exemption=exemption.pk, only="old")),
            Segment(term, old + new, links.to(TESTS, exemption=exemption.pk)),
        )

    return [row(exemption) for exemption in standing.aim.exemptions]
