"""One slice of a repository's job: apply curation, choose the missing points, and measure as many as time allows."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction

from dashboard.history import planning
from dashboard.history.child.census import Census
from dashboard.history.child.measuring import Request
from dashboard.history.counting import Curation
from dashboard.history.models import Point
from dashboard.history.planning import Wanted
from dashboard.history.slices import GiveWay, Slice
from dashboard.repositories.preparing import prepare
from dashboard.scans import inputs, sample, workspace
from dashboard.scans.child.messages import Digest, Result
from dashboard.scans.engine_process import run_engine
from dashboard.scans.holding import Superseded
from dashboard.scans.models import Scan
from dashboard.scans.models.scan import MAX_ATTEMPTS
from detector.history import choose_points
from detector.sources.git import find_commit

logger = logging.getLogger(__name__)


def run(repository_id: int) -> None:
    work = Slice.claim(repository_id)
    if work is None:
        return
    job = work.job
    try:
        work.do_or_record_why_not(lambda: _run_slice(work))
    except Superseded:
        logger.info("%s: stopped, as it was deleted or taken back", job)
    else:
        logger.info("%s: %s, %s points left", job, job.error_code or job.status, len(job.pending))


def _run_slice(work: Slice) -> None:
    owes_pages = True
    with suppress(GiveWay):
        owes_pages = _prepare_pages(work, with_history=False)
        _apply_curation(work)
        if work.job.needs_plan:
            _plan(work)
        _measure_commits(work)
        _measure_uploads(work)
        if owes_pages:
            _prepare_pages(work, with_history=True)
            owes_pages = False
    work.end(has_more=owes_pages)


def _prepare_pages(work: Slice, *, with_history: bool) -> bool:
    with work.kept_alive():
        return prepare(work.job.pk, work.tick, with_history=with_history)


def _apply_curation(work: Slice) -> None:
    points = Point.objects.filter(repository=work.job.pk)
    curation = Curation(work.job.pk)
    lagging = points.filter(curation_version__lt=curation.version)
    for pk in list(lagging.reverse().values_list("pk", flat=True)):
        for measured_at, files in lagging.filter(pk=pk).values_list("measured_at", "files"):
            # Unless a scan has replaced it meanwhile.
            lagging.filter(pk=pk, measured_at=measured_at).update(**curation.counted_fields(files))
        work.after_a_point()


def _plan(work: Slice) -> None:
    work.job.repository.refresh_from_db()
    head = work.job.repository.current_scan
    if head is None or not head.on_mainline:
        work.write(needs_plan=False, pending=[])
    elif head.kind == Scan.Kind.ARCHIVE:
        planning.plan(work, head, [], [])
    else:
        with workspace.scratch() as folder, _git_dir(work, head.git_url, head.commit, folder) as git_dir:
            line = choose_points(git_dir, sys.maxsize, head.commit)
            work.tick()
            chosen = choose_points(git_dir, planning.POINTS, head.commit)
        planning.plan(work, head, line, chosen)


def _measure_commits(work: Slice) -> None:
    if commits := [each for each in planning.pending_of(work.job) if not each.is_upload]:
        with workspace.scratch() as folder, _git_dir(work, work.job.git_url, commits[-1].key, folder) as git_dir:
            _measure(work, commits, git_dir, folder)


def _measure_uploads(work: Slice) -> None:
    """Only new conventions call for it. An upload that is no longer stored keeps its point as it was."""
    for upload in (each for each in planning.pending_of(work.job) if each.is_upload):
        scan = Scan.objects.filter(repository=work.job.pk, archive=upload.key).first()
        if scan and scan.archive.storage.exists(upload.key):
            with workspace.scratch() as folder:
                _measure(work, [upload], inputs.local_archive(scan, folder, work.tick), folder)
        else:
            _strike_off(work, upload.key)


@contextmanager
def _git_dir(work: Slice, url: str, commit: str, scratch: Path) -> Iterator[Path]:
    """A repository that has the commit. Another worker may have run the scan, on a disk of its own."""
    if not url:
        yield sample.write_repository(scratch / "sample", work.job.repository.created_at)
        return
    with workspace.locked_mirror(work.job.pk, work.tick) as mirror:
        if not (mirror.is_dir() and find_commit(mirror, commit)):
            inputs.fetch_into(work.job.pk, mirror, url, commit, work.tick)
        yield mirror


def _measure(work: Slice, points: list[Wanted], path: Path, folder: Path) -> None:
    by_key = {each.key: each for each in points}
    curation = Curation(work.job.pk)

    def accept(result: Result) -> None:
        assert isinstance(result, Digest)
        _save(work, by_key[result.key], msgspec.msgpack.decode(result.body, type=Census), curation)
        work.after_a_point()

    fields = inputs.order_fields(work.job.repository, path)
    run_engine(
        Request(**fields, keys=list(by_key), is_archive=points[0].is_upload),
        folder,
        max_seconds=settings.MAX_SCAN_SECONDS,
        accept=accept,
        tick=work.tick,
        module="dashboard.history.child",
    )


def _save(work: Slice, wanted: Wanted, census: Census, curation: Curation) -> None:
    fields = {"measured_at": work.started_at, "files": census.files, "idle_tests": census.idle_tests}
    fields |= curation.counted_fields(census.files)
    place = {"commit": wanted.key, "date": wanted.date, "subject": wanted.subject, "position": wanted.position}
    points = Point.objects.filter(repository=work.job.pk)
    with transaction.atomic():
        work.write()
        work.job.refresh_from_db(fields=["needs_plan"])
        if work.job.needs_plan:
            raise GiveWay  # The point may be off the new line, or measured with old conventions.
        _strike_off(work, wanted.key)
        if wanted.is_upload:
            points.filter(key=wanted.key).update(**fields)
        # A scan of that commit had other conventions, so its tests are not this point's.
        elif not points.filter(key=wanted.key).update(**fields, scan=None):
            on_line = not points.filter(is_upload=True, on_line=True, date__lte=wanted.date).exists()
            Point.objects.create(repository_id=work.job.pk, key=wanted.key, on_line=on_line, **place, **fields)


def _strike_off(work: Slice, key: str) -> None:
    left = [each for each in planning.pending_of(work.job) if each.key != key]
    work.write(pending=planning.as_stored(left), last_attempt=work.job.attempt + MAX_ATTEMPTS - 1)
