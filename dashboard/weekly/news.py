"""What happened in one repository between two scans, both under today's curation."""

from dataclasses import dataclass
from functools import cached_property

from dashboard.compare.comparison import Comparison
from dashboard.compare.links import compare_url
from dashboard.migration.progress import Progress
from dashboard.reports.links import ReportLinks
from dashboard.reports.vocabulary import NEVER_RUN, cause_term
from dashboard.repositories.models import Repository
from dashboard.repositories.totals import Totals
from dashboard.scans.models import Scan
from dashboard.sharing.source_links import SourceLinks
from detector.compare import Change
from detector.report import TestRow

MOST_TESTS_NAMED = 10


@dataclass(frozen=True)
class Side:
    scan: Scan
    totals: Totals
    progress: Progress | None


@dataclass(frozen=True)
class StoppedTest:
    name: str
    cause: str
    url: str
    source_url: str
    source_label: str


@dataclass(frozen=True)
class News:
    repository: Repository
    before: Side
    after: Side
    is_first: bool
    # Empty when no test changed.
    sentence: str
    stopped_count: int
    # The first few of them.
    first_stopped: list[TestRow]
    source: SourceLinks | None = None

    @cached_property
    def stopped(self) -> list[StoppedTest]:
        links = lasting_links(self.repository, self.after.scan)
        return [_described(test, links, self.source) for test in self.first_stopped]

    @property
    def unlisted_change(self) -> int:
        """Tests that never run and have no row, so no comparison shows them."""
        return self.after.totals.unlisted - self.before.totals.unlisted

    @property
    def newly_never_run(self) -> int:
        return self.stopped_count + max(self.unlisted_change, 0)

    @property
    def is_worth_telling(self) -> bool:
        return bool(self.is_first or self.sentence or self.unlisted_change)

    @property
    def stopped_not_named(self) -> int:
        return self.stopped_count - len(self.stopped)

    @property
    def progress_before(self) -> Progress | None:
        """Only if it was towards the same framework, and reads otherwise."""
        before, after = self.before.progress, self.after.progress
        if not (before and after and before.target == after.target):
            return None
        return before if (before.tests_left, before.percent_label) != (after.tests_left, after.percent_label) else None

    @cached_property
    def urls(self) -> dict[str, str]:
        links = lasting_links(self.repository, self.after.scan)
        return {
            "overview": links.to("overview"),
            "findings": links.to("findings", effect=NEVER_RUN.id),
            "migration": links.to("migration:migration"),
            "compare": compare_url(self.repository, self.before.scan, self.after.scan),
        }


def lasting_links(repository: Repository, scan: Scan) -> ReportLinks:
    """A mail is read later, and its numbers must still lead to their rows."""
    links = ReportLinks(repository, scan)
    links.scope = {"scan": scan.pk}
    return links


def news_of(repository: Repository, before: Side, after: Side, is_first: bool, comparison: Comparison | None) -> News:
    changes = comparison.changes if comparison else []
    sentence = "".join(phrase.text for phrase in comparison.phrases) if comparison and changes else ""
    stopped = [change.test for change in changes if _newly_never_runs(change)]
    return News(repository, before, after, is_first, sentence, len(stopped), stopped[:MOST_TESTS_NAMED])


def _newly_never_runs(change: Change) -> bool:
    """It became so, or arrived so. Old debt that only moved is no news."""
    return change.kind in ("unreachable", "added") and change.test.status == "unreachable"


def _described(test: TestRow, links: ReportLinks, source: SourceLinks | None) -> StoppedTest:
    place = test.declared_at
    return StoppedTest(
        name=" \u203a ".join([*(test.suite or [test.path]), test.name]),
        cause=cause_term(test.reason).label,
        url=links.to_line(place.path, place.line),
        source_url=source.to(place.path, place.line) if source else "",
        source_label=source.server.label if source else "",
    )
