"""The scan that each repository's current one is compared with."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from dashboard.repositories.models import Repository
from dashboard.scans.current import displaces
from dashboard.scans.models import Scan

# Rows with only these stand in for a team's thousands of scans.
_DECIDING_FIELDS = ("pk", "repository_id", "kind", "on_mainline", "ref", "committed_at", "input_at", "finished_at")


class Baseline(NamedTuple):
    scan: Scan
    # The repository had no scan of this branch at the time, so this is its first.
    is_first: bool


def baselines(repositories: Sequence[Repository], since: datetime, told: Collection[int]) -> dict[int, Baseline]:
    """By repository: its scan among `told`, else the one that was current at `since`, else its first. Two queries."""
    currents = {each.pk: each.current_scan for each in repositories if each.current_scan}
    done: Any = Scan.objects.done().filter(repository__in=currents, on_demand=None).order_by("finished_at", "pk")
    lines: defaultdict[int, list[Scan]] = defaultdict(list)
    for scan in done.values_list(*_DECIDING_FIELDS, named=True).iterator():
        if _is_same_branch(scan, currents[scan.repository_id]):
            lines[scan.repository_id].append(scan)
    told_ids = set(told)
    chosen = {pk: _choose(line, since, told_ids) for pk, line in lines.items()}
    whole = Scan.objects.in_bulk([each.scan.pk for each in chosen.values()])
    return {pk: each._replace(scan=whole[each.scan.pk]) for pk, each in chosen.items() if each.scan.pk in whole}


def _is_same_branch(scan: Scan, current: Scan) -> bool:
    """What one branch lacks of another is no loss."""
    if current.on_mainline:
        return scan.on_mainline
    return (scan.on_mainline, scan.kind, scan.ref) == (False, current.kind, current.ref)


def _choose(line: list[Scan], since: datetime, told: set[int]) -> Baseline:
    if known := next((scan for scan in line if scan.pk in told), None):
        return Baseline(known, is_first=False)
    then = line[0]
    for scan in line[1:]:
        if _is_before(scan, since) and displaces(scan, then):
            then = scan
    return Baseline(then, is_first=not _is_before(then, since))


def _is_before(scan: Scan, moment: datetime) -> bool:
    return scan.finished_at is not None and scan.finished_at <= moment
