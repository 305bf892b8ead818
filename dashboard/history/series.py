"""A repository's history as the pages read it. Each function makes a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from typing import Any

import msgspec
from django.db.models import F

from dashboard.history.child.census import each_file
from dashboard.history.counting import Curation, Totals, minus, no_totals
from dashboard.history.models import Point, point_url
from dashboard.repositories.models import Repository
from dashboard.scans import derived

_VERSION_FIELDS = ("pk", "date", "commit", "measured_at", "curation_version", "wanted_version")


@dataclass(frozen=True)
class Reading:
    point_id: int
    # Never later than the next reading's, whatever the committer's clock said.
    date: datetime
    # Empty for an upload.
    commit: str
    scan_id: int | None
    tests: Counter[str]
    files_by_frameworks: Counter[frozenset[str]]
    skipped: int
    unreachable: int
    repository_id: int = 0
    # The commit's subject, or the upload's name.
    subject: str = ""

    @property
    def total(self) -> int:
        return self.tests.total()

    @property
    def url(self) -> str:
        return point_url(self.repository_id, self.point_id)

    @property
    def name(self) -> str:
        return self.commit[:10] or self.subject

    @property
    def revision(self) -> str:
        """As Compare takes it. Empty for an upload whose scan is gone."""
        return f"scan:{self.scan_id}" if self.scan_id else self.commit


def series_for(
    repository: Repository,
    *,
    module: str | None = None,
    skip_path: Callable[[str], bool] | None = None,
    skipped_by: Sequence[object] = (),
    is_download: bool = False,
) -> list[Reading]:
    """Oldest first. `skip_path` leaves files out, at the cost of counting every point anew.

    That count is stored if `skipped_by` holds all that `skip_path` goes by.
    For a download, only that module's totals are kept in memory.
    """
    points: list[Any] = list(
        Point.objects.line_of(repository).light().annotate(wanted_version=F("repository__curation_version"))
    )
    version = [_version_of(point) for point in points]
    if skip_path is not None:
        key = derived.key_of(repository.pk, "history-without-paths", version, module, skipped_by)
        count = partial(_without_paths, repository, module, cache(skip_path))
        totals = derived.stored(key, dict[int, Totals], count) if skipped_by else count()
    elif module is None:
        totals = {point.pk: point.totals for point in points}
    elif is_download:
        line = Point.objects.line_of(repository).values_list("pk", "module_totals")
        totals = {pk: modules.get(module) for pk, modules in line.iterator(chunk_size=2)}
    else:
        key = derived.key_of(repository.pk, "history-by-module", version)
        packed = derived.stored(key, dict[str, msgspec.Raw], lambda: _by_module(repository)).get(module)
        totals = msgspec.msgpack.decode(packed, type=dict[int, Totals]) if packed else {}
    # The job is about to count them all again. The last one cannot wait, since the Overview does not.
    if points and skip_path is None and (last := points[-1]).curation_version < last.wanted_version:
        files = (file for file in each_file(last.files) if module in (None, file.module))
        totals[last.pk] = Curation(repository.pk).totals(files)
    return _in_time([_reading(point, totals.get(point.pk) or no_totals()) for point in points])


def version_of_line(repository: Repository) -> list[object]:
    """Changes with any point of the line, and with curation."""
    line = Point.objects.line_of(repository).annotate(wanted_version=F("repository__curation_version"))
    return list(line.values_list(*_VERSION_FIELDS))


def _version_of(point: Point) -> list[object]:
    return [getattr(point, name) for name in _VERSION_FIELDS]


def _by_module(repository: Repository) -> dict[str, msgspec.Raw]:
    """Each module's totals by point. They stay packed, since a page reads one module's."""
    by_module: defaultdict[str, dict[int, Totals]] = defaultdict(dict)
    for pk, modules in Point.objects.line_of(repository).values_list("pk", "module_totals"):
        for module, totals in modules.items():
            by_module[module][pk] = totals
    return {module: msgspec.Raw(msgspec.msgpack.encode(totals)) for module, totals in by_module.items()}


def _without_paths(repository: Repository, module: str | None, skips: Callable[[str], bool]) -> dict[int, Totals]:
    curation = Curation(repository.pk)
    totals = {}
    for point in Point.objects.line_of(repository).defer("module_totals", "idle_tests").iterator(chunk_size=2):
        files = each_file(point.files)
        if module is None and point.curation_version == curation.version:
            # Few files are left out, so this is the shorter way.
            totals[point.pk] = minus(point.totals, curation.totals(file for file in files if skips(file.path)))
        else:
            kept = (file for file in files if module in (None, file.module) and not skips(file.path))
            totals[point.pk] = curation.totals(kept)
    return totals


def trends_for(repository_ids: Iterable[int]) -> dict[int, list[Reading]]:
    """Every id has an entry. A change of curation shows here once the job has applied it."""
    trends: dict[int, list[Reading]] = {repository_id: [] for repository_id in repository_ids}
    points = Point.objects.filter(repository__in=list(trends), on_line=True)
    in_order = points.order_by("repository_id", *Point._meta.ordering or ())
    fields = ("pk", "repository_id", "date", "commit", "scan_id", "subject", "totals")
    for repository_id, line in groupby(
        in_order.values_list(*fields, named=True), key=lambda point: point.repository_id
    ):
        trends[repository_id] = _in_time([_reading(point, point.totals) for point in line])
    return trends


def _reading(point: Any, totals: Totals) -> Reading:
    return Reading(
        point_id=point.pk,
        date=point.date,
        commit=point.commit,
        scan_id=point.scan_id,
        tests=Counter(totals["tests"]),
        files_by_frameworks=Counter({frozenset(mix.split()): count for mix, count in totals["files"].items()}),
        skipped=totals["skipped"],
        unreachable=totals["unreachable"],
        repository_id=point.repository_id,
        subject=point.subject,
    )


def _in_time(readings: list[Reading]) -> list[Reading]:
    # One clock that was far behind must not drag all the earlier points with it.
    for index in range(1, len(readings) - 1):
        if readings[index].date < readings[index - 1].date <= readings[index + 1].date:
            readings[index] = replace(readings[index], date=readings[index - 1].date)
    for index in reversed(range(len(readings) - 1)):
        if readings[index].date > readings[index + 1].date:
            readings[index] = replace(readings[index], date=readings[index + 1].date)
    return readings
