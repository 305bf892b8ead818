"""Gives each stored file its SearchText, in the order of their ids, so the highest id tells how far it has come."""

from collections import defaultdict
from itertools import takewhile
from time import monotonic

from django.db import transaction
from django.db.models import Max

from dashboard.curation.models import SearchText
from dashboard.repositories.models import Repository
from dashboard.scans.deleting import Pace
from dashboard.scans.models import Scan, Test, TestInfo

FILES_PER_BATCH = 400
SLICE_SECONDS = 10


def last_indexed_id() -> int:
    return SearchText.objects.aggregate(last=Max("pk"))["last"] or 0


def index_for_a_while() -> bool:
    """True if more is left."""
    last_id = _last_settled_id()
    ends_at, pace = monotonic() + SLICE_SECONDS, Pace()
    while _index_some_files(last_id):
        pace()
        if monotonic() >= ends_at:
            return True
    return False


def _last_settled_id() -> int:
    """No file will be stored under a lower id. On PostgreSQL, batches can commit in another order than their ids."""
    last_id = TestInfo.objects.aggregate(last=Max("pk"))["last"] or 0
    for scan_id in list(Scan.objects.filter(status=Scan.Status.RUNNING).values_list("pk", flat=True)):
        with transaction.atomic():  # A batch holds its scan's row, so this waits for one that is under way.
            Scan.objects.select_for_update(no_key=True).filter(pk=scan_id).exists()
    return last_id


def _index_some_files(last_id: int) -> bool:
    """The next files, as long as they are of one repository. False if there are none."""
    waiting = TestInfo.objects.filter(pk__gt=last_indexed_id(), pk__lte=last_id).order_by("pk")
    upcoming = list(waiting.values_list("pk", "repository")[:FILES_PER_BATCH])
    if not upcoming:
        return False
    repository_id = upcoming[0][1]
    ids = [pk for pk, _ in takewhile(lambda file: file[1] == repository_id, upcoming)]
    with transaction.atomic():
        # Files are deleted under this lock.
        Repository.objects.select_for_update(no_key=True).filter(pk=repository_id).exists()
        SearchText.objects.bulk_create(_texts_of(ids), ignore_conflicts=True)
    return True


def _texts_of(file_ids: list[int]) -> list[SearchText]:
    names = defaultdict[int, set[str]](set)
    for file_id, suite, name in Test.objects.filter(info__in=file_ids).values_list("info", "suite", "name"):
        names[file_id] |= {suite, name}
    files = TestInfo.objects.filter(pk__in=file_ids).order_by("pk").values_list("pk", "path")
    return [SearchText(file_id=pk, text="\n".join([path, *sorted(names[pk])])) for pk, path in files]
