"""Counts a point under curation, by the rules that `Test.objects.counted_in` applies to a scan."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, TypedDict

from dashboard.curation.overrides import overrides_of
from dashboard.history.child.census import Cause, FileCounts, read_files
from dashboard.repositories.models import Repository
from dashboard.scans.models import Dismissal


class Totals(TypedDict):
    tests: dict[str, int]
    # By the frameworks of a file's tests, sorted and joined by a space.
    files: dict[str, int]
    skipped: int
    unreachable: int


class Curation:
    """A repository's overrides and dismissals as they stand. Use one for many points: it remembers each path."""

    def __init__(self, repository_id: int) -> None:
        # Read first: if curation changes meanwhile, what is counted with this lags and is counted again.
        self.version = Repository.objects.values_list("curation_version", flat=True).get(pk=repository_id)
        self._outcome = cache(overrides_of(Repository(pk=repository_id)).outcome)
        dismissals = Dismissal.objects.filter(repository=repository_id)
        self._verdicts = {row[:3]: row[3] for row in dismissals.values_list("rule", "path", "subject", "test_status")}

    def keeps_tests_of(self, path: str, is_excluded_by_config: bool = False) -> bool:
        outcome = self._outcome(path).over_config(is_excluded_by_config)
        return not outcome.excluded and outcome.curated_role in ("", "test")

    def status(self, detected: str, cause: Cause | None) -> str:
        if cause is None:
            return detected
        if not (verdict := self._verdicts.get((cause.rule, cause.path, cause.subject), cause.config_status)):
            return detected
        return cause.status if verdict == Dismissal.Status.ACTIVE else verdict

    def totals(self, files: Iterable[FileCounts]) -> Totals:
        tests: Counter[str] = Counter()
        mixes: Counter[str] = Counter()
        statuses: Counter[str] = Counter()
        for file in files:
            if self.keeps_tests_of(file.path, file.is_excluded_by_config):
                override = self._outcome(file.path).curated_framework
                mixes[override or " ".join(sorted({group.framework for group in file.groups}))] += 1
                for group in file.groups:
                    tests[override or group.framework] += group.count
                    statuses[self.status(group.status, group.cause)] += group.count
        return Totals(
            tests=dict(tests), files=dict(mixes), skipped=statuses["skipped"], unreachable=statuses["unreachable"]
        )

    def counted_fields(self, packed_files: bytes | memoryview) -> dict[str, Any]:
        """The fields of a Point that curation changes."""
        files = read_files(packed_files)
        by_module: defaultdict[str, list[FileCounts]] = defaultdict(list)
        for file in files:
            by_module[file.module].append(file)
        modules = {module: totals for module, each in by_module.items() if (totals := self.totals(each))["tests"]}
        return {"curation_version": self.version, "totals": self.totals(files), "module_totals": modules}


def minus(whole: Totals, part: Totals) -> Totals:
    return Totals(
        tests=dict(Counter(whole["tests"]) - Counter(part["tests"])),
        files=dict(Counter(whole["files"]) - Counter(part["files"])),
        skipped=whole["skipped"] - part["skipped"],
        unreachable=whole["unreachable"] - part["unreachable"],
    )


def no_totals() -> Totals:
    return Totals(tests={}, files={}, skipped=0, unreachable=0)
