"""Since when each test has been skipped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from dashboard.history.child.census import each_idle_test
from dashboard.history.counting import Curation
from dashboard.history.models import Point
from dashboard.repositories.models import Repository
from detector.spill import in_groups


class Since(NamedTuple):
    """The first point of the unbroken run in which a test is skipped."""

    date: datetime
    commit: str
    # History reaches no further back, so it may have been skipped for much longer.
    is_lower_bound: bool


# A test's path, suite and name, as in the Test table: the suite's names are joined by Test.SUITE_SEPARATOR.
TestKey = tuple[str, str, str]
# How many points ago a test was skipped, and that test.
_Skip = tuple[int, TestKey]


def skipped_since(repository: Repository) -> Iterator[tuple[TestKey, Since]]:
    """For the tests that are skipped at the last point. A file is followed to another folder."""
    curation = Curation(repository.pk)
    newest_first = Point.objects.line_of(repository).reverse().values_list("date", "commit", "idle_tests")
    points: list[tuple[datetime, str]] = []

    def by_file_name() -> Iterator[tuple[TestKey, _Skip]]:
        for ago, (date, commit, packed) in enumerate(newest_first.iterator(chunk_size=2)):
            points.append((date, commit))
            for test in each_idle_test(packed):
                if curation.status(test.status, test.cause) == "skipped":
                    file_name = test.path.rpartition("/")[2]
                    yield (file_name, test.suite, test.name), (ago, (test.path, test.suite, test.name))

    for namesakes in in_groups(by_file_name(), _Skip):
        for test, ago in _starts(namesakes):
            yield test, Since(*points[ago], is_lower_bound=ago == len(points) - 1)


def _starts(namesakes: Iterable[_Skip]) -> Iterator[tuple[TestKey, int]]:
    """Of tests that differ at most in their folder: how many points ago each one's run began."""
    skipped: defaultdict[int, set[TestKey]] = defaultdict(set)
    for ago, test in namesakes:
        skipped[ago].add(test)
    for test in skipped[0]:
        ago, then = 0, test
        while earlier := {then} & skipped[ago + 1] or skipped[ago + 1] - skipped[ago]:
            ago, then = ago + 1, min(earlier)
        yield test, ago
