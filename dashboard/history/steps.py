"""A point beside the one before it, with the links that lead from its numbers to their rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.db.models import Q

from dashboard.compare.links import compare_url
from dashboard.history.models import Job
from dashboard.history.series import Reading
from dashboard.reports.links import ReportLinks
from dashboard.reports.vocabulary import TEST_STATUSES, Term, framework_term
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan

ALL_TESTS = Term("tests", "Tests")


@dataclass(frozen=True)
class Figure:
    term: Term
    count: int
    # None at the first point.
    before: int | None
    # Empty where no scan lists the tests.
    url: str = ""

    @property
    def change(self) -> int:
        return 0 if self.before is None else self.count - self.before

    @property
    def signed_change(self) -> str:
        return f"{self.change:+,}".replace("-", "\N{MINUS SIGN}") if self.change else ""


@dataclass(frozen=True)
class Step:
    repository: Repository
    reading: Reading
    before: Reading | None
    # The frameworks that get a figure.
    framework_ids: Sequence[str]
    scan: Scan | None
    module: str | None

    @property
    def url(self) -> str:
        return in_module(self.reading.url, self.module)

    @property
    def changes_url(self) -> str:
        if not (self.before and self.before.revision and self.reading.revision):
            return ""
        return compare_url(self.repository, self.before.revision, self.reading.revision)

    @property
    def tests(self) -> Figure:
        return Figure(ALL_TESTS, self.reading.total, self.before.total if self.before else None, self.tests_url())

    @property
    def frameworks(self) -> list[Figure]:
        now, before = self.reading.tests, self.before
        return [
            Figure(
                framework_term(name), now[name], before.tests[name] if before else None, self.tests_url(framework=name)
            )
            for name in self.framework_ids
        ]

    @property
    def skipped(self) -> Figure:
        return self._of_status("skipped")

    @property
    def unreachable(self) -> Figure:
        return self._of_status("unreachable")

    @property
    def figures(self) -> list[Figure]:
        return [self.tests, *self.frameworks, self.skipped, self.unreachable]

    def tests_url(self, **filters: str) -> str:
        return self._links.to("tests", **self._scope | filters) if self.scan else ""

    @cached_property
    def _links(self) -> ReportLinks:
        return ReportLinks(self.repository, self.scan)

    @property
    def _scope(self) -> dict[str, str]:
        return {} if self.module is None else {"module": self.module}

    def _of_status(self, status: str) -> Figure:
        before = getattr(self.before, status, None)
        return Figure(TEST_STATUSES[status], getattr(self.reading, status), before, self.tests_url(status=status))


def steps_at(
    repository: Repository,
    readings: Sequence[Reading],
    indexes: Sequence[int],
    frameworks: Sequence[str],
    module: str | None,
) -> list[Step]:
    scans = _listing_scans(repository, [readings[index] for index in indexes])
    return [
        Step(repository, readings[at], readings[at - 1] if at else None, frameworks, scan, module)
        for at, scan in zip(indexes, scans, strict=True)
    ]


def in_module(url: str, module: str | None) -> str:
    return url if module is None else f"{url}?{urlencode({'module': module}, safe='/')}"


def _listing_scans(repository: Repository, readings: Sequence[Reading]) -> list[Scan | None]:
    """For each, its own scan or any of its commit, such as one that a comparison asked for."""
    is_of_them = Q(pk__in=[each.scan_id for each in readings]) | Q(
        commit__in=[each.commit for each in readings if each.commit]
    )
    # A scan under a push's conventions, or under former ones, lists other tests than its point has.
    scans = Scan.objects.done().filter(is_of_them, repository=repository, base_rescan=None)
    if changed_at := Job.objects.filter(pk=repository.pk).values_list("conventions_changed_at", flat=True).first():
        scans = scans.filter(Q(started_at__gte=changed_at) | Q(pk=repository.current_scan_id))
    by_id = {scan.pk: scan for scan in scans.order_by("pk")}
    by_commit = {scan.commit: scan for scan in by_id.values() if scan.commit}
    return [by_id.get(each.scan_id or 0) or by_commit.get(each.commit) for each in readings]
