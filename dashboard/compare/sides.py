"""What `?old=` and `?new=` stand for: `scan:ID`, or a revision."""

import re
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from dashboard.compare import on_demand
from dashboard.compare.links import SCAN_PREFIX, name_of_side
from dashboard.history.models import Job, Point
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from detector.errors import InputError

MAX_REVISION_LENGTH = 255
MOST_SUGGESTED = 60

_COMMIT_ID = re.compile(r"[0-9a-fA-F]{7,64}")
_SCAN_ID = re.compile(r"[0-9]{1,18}")
# What git allows in a name. It leaves out ranges, searches and `main~2`, which the worker does not resolve.
_PLAIN_NAME = re.compile(r"(?!-|.*(\.\.|@\{))[^ ~^:?*\[\\]+")


@dataclass
class Side:
    asked: str
    scan: Scan | None = None
    # What a new scan of it would ask for. Empty if it cannot be scanned on demand.
    revision: str = ""
    point: Point | None = None
    error: InputError | None = None

    @property
    def is_ready(self) -> bool:
        return self.scan is not None and self.scan.status == Scan.Status.DONE

    @property
    def is_under_way(self) -> bool:
        return self.scan is not None and self.scan.is_unfinished

    @property
    def needs_scan(self) -> bool:
        return bool(self.revision) and not (self.is_ready or self.is_under_way)

    @property
    def lasting_name(self) -> str:
        """A branch moves on, so an address names its scan."""
        return self.asked if self.scan is None or _COMMIT_ID.fullmatch(self.asked) else name_of_side(self.scan)

    def start_scan(self, repository: Repository, user: User) -> None:
        try:
            self.scan = on_demand.scan_revision(repository, user, self.revision)
        except InputError as error:
            self.error = error


def find_side(repository: Repository, asked: str) -> Side:
    """Starts nothing. Another repository's scan is a 404."""
    asked = asked.strip()
    if not asked:
        return Side("")
    if asked.startswith(SCAN_PREFIX):
        return _side_of_scan(repository, asked)
    if len(asked) > MAX_REVISION_LENGTH or not asked.isprintable() or not _PLAIN_NAME.fullmatch(asked):
        shown = "".join(character if character.isprintable() else "?" for character in asked[: MAX_REVISION_LENGTH + 1])
        cause = "This is not the name of a branch, tag or commit."
        return Side(shown, error=InputError("bad-ref", cause, "Give one such as main, v2.1 or 4936d39, or a scan."))
    side = _side_of_commit(repository, asked) if _COMMIT_ID.fullmatch(asked) else Side(asked, revision=asked)
    if side.scan is None and not side.error and on_demand.origin_of(repository) is None:
        return Side(asked, error=on_demand.no_revisions())
    return side


def suggestions(repository: Repository) -> list[tuple[str, str]]:
    """Values for a side with their labels: the latest scans, then points in history."""
    scans = repository.scans.done().filter(on_demand=None).order_by("-pk")[:MOST_SUGGESTED]
    points = Point.objects.line_of(repository).exclude(commit="").reverse().values_list("commit", "date", "subject")
    return [
        *((name_of_side(scan), f"{scan.created_at:%Y-%m-%d} {_input_of(scan)}") for scan in scans),
        *((commit[:12], f"{date:%Y-%m-%d} {subject[:80]}") for commit, date, subject in points[:MOST_SUGGESTED]),
    ]


def _input_of(scan: Scan) -> str:
    return scan.archive_name or f"{scan.ref} {scan.commit[:10]}".strip()


def _side_of_scan(repository: Repository, asked: str) -> Side:
    if not _SCAN_ID.fullmatch(number := asked.removeprefix(SCAN_PREFIX)):
        raise Http404("A scan's id is a number.")
    scan = get_object_or_404(repository.scans.select_related("on_demand"), pk=number)
    point = Point.objects.light().filter(repository=repository, commit=scan.commit).first() if scan.commit else None
    return Side(asked, scan, scan.ref if hasattr(scan, "on_demand") else "", point)


def _side_of_commit(repository: Repository, asked: str) -> Side:
    prefix = asked.lower()
    points = list(Point.objects.light().filter(repository=repository, commit__startswith=prefix)[:2])
    revision = points[0].commit if len(points) == 1 else asked
    scans = list(_with_current_conventions(repository).filter(Q(commit__startswith=prefix) | Q(ref=revision)))
    if len({each.commit for each in points} | {scan.commit for scan in scans if scan.commit.startswith(prefix)}) > 1:
        return Side(asked, error=InputError("bad-ref", f"Several commits start with {asked}.", "Give more of its id."))
    scan = max(scans, key=lambda scan: (scan.status == Scan.Status.DONE, scan.is_unfinished, scan.pk), default=None)
    return Side(asked, scan, revision, points[0] if points else None)


def _with_current_conventions(repository: Repository) -> QuerySet[Scan]:
    """A scan from before the conventions changed would show that change as the commit's."""
    changed_at = Job.objects.filter(repository=repository).values_list("conventions_changed_at", flat=True).first()
    scans = repository.scans.filter(base_rescan=None)
    return scans.exclude(started_at__lt=changed_at) if changed_at else scans
