"""Works out in the background what a reader of the current scan would otherwise have to wait for."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from django.db import DatabaseError
from django.db.models import Sum
from django.utils import timezone

from dashboard.compare.comparison import comparison_of
from dashboard.history.series import series_for
from dashboard.migration.lists import classes, files, tests
from dashboard.migration.page import aim_for, readings_under
from dashboard.migration.progress import progress_for
from dashboard.migration.standing import Standing
from dashboard.reports.lists.files import FileList
from dashboard.reports.lists.findings import FindingList
from dashboard.reports.lists.skipped import SkippedList
from dashboard.reports.lists.tests import TestList
from dashboard.reports.views.file import handed_down
from dashboard.repositories.models import Repository
from dashboard.repositories.totals import TOTALS, totals_by_scan
from dashboard.repositories.views.scans import PAGE_SIZE as SCANS_PER_PAGE
from dashboard.scans import derived
from dashboard.scans.models import Derived, Scan, Tally
from dashboard.weekly.baselines import baselines
from dashboard.weekly.schedule import WEEK
from detector.report import ROOT_MODULE

logger = logging.getLogger(__name__)

# With fewer files and tests than this, a reader hardly notices the work.
FEWEST_ROWS = 2000

Step = Callable[[], object]


def prepare(repository_id: int, between: Callable[[], None], *, with_history: bool) -> bool:
    """False if the scan is too small to need it. `between` is called before each step, and may raise to stop."""
    repository = Repository.objects.select_related("current_scan").filter(pk=repository_id).first()
    if repository is None or (scan := repository.current_scan) is None:
        return False
    scan.repository = repository
    # So that a rescan adds nothing. A reader of an older scan has it worked out again.
    Derived.objects.filter(repository=repository, scan__lt=scan.pk).exclude(name__endswith=f":{TOTALS}").delete()
    totals_by_scan(Scan.objects.filter(pk=scan.pk))
    rows = scan.tallies.filter(of__in=[Tally.Of.FILES, Tally.Of.TESTS]).aggregate(rows=Sum("count", default=0))["rows"]
    if rows < FEWEST_ROWS:
        return False
    try:
        for step in _steps_with_history(scan) if with_history else _steps_of_scan(scan):
            between()
            _attempt(step, scan)
    finally:
        derived.forget_all()  # A worker shows no page.
    return True


def _attempt(step: Step, scan: Scan) -> None:
    try:
        step()
    except DatabaseError:
        raise
    except Exception:  # The page will show the fault. It is no reason to fail the history.
        logger.exception("%s: a page could not be prepared", scan)


def _steps_of_scan(scan: Scan) -> Iterator[Step]:
    for kind in (FindingList, TestList, FileList):
        yield partial(kind.columns_for, scan)
    yield partial(handed_down, scan)
    for old in _scans_to_compare(scan):
        yield partial(comparison_of, old, scan, scan.repository.curation_version)


def _steps_with_history(scan: Scan) -> Iterator[Step]:
    """The past can decide which goal is assumed, so the migration is among these."""
    repository = scan.repository
    yield partial(SkippedList.columns_for, scan)
    yield partial(series_for, repository, module=ROOT_MODULE)
    if aim := aim_for(scan):
        standing = Standing(scan, aim)
        yield lambda: standing.sums
        yield partial(progress_for, [repository])
        yield partial(readings_under, repository, aim)
        for kind in (classes.ClassList, files.FileList, tests.TestList):
            yield partial(kind.columns_for, standing)
    # After a change of curation, the Scans page would count each of them again.
    for pk in repository.scans.order_by("-pk").values_list("pk", flat=True)[:SCANS_PER_PAGE]:
        yield partial(totals_by_scan, Scan.objects.filter(pk=pk))


def _scans_to_compare(scan: Scan) -> set[Scan]:
    """The one before it, and the one that the weekly e-mail starts from."""
    earlier = scan.repository.scans.done().filter(on_mainline=True, pk__lt=scan.pk).order_by("-pk")[:1]
    weekly = baselines([scan.repository], timezone.now() - WEEK, told=())
    return {*earlier, *(each.scan for each in weekly.values())} - {scan}
