"""Brings a scan's input onto this worker's disk, and says how to scan it."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from django.conf import settings

from dashboard.credentials import store
from dashboard.repositories.models import Repository
from dashboard.scans import deltas, failures, hooks, sample, workspace
from dashboard.scans.attempts import Attempt
from dashboard.scans.child.messages import Request
from dashboard.scans.models import Scan, SourceText
from dashboard.storage import uploads
from dashboard.storage.errors import StorageDown
from detector.sources.base import MEGABYTE, Limits
from detector.sources.credentials import DeployKey
from detector.sources.git import Revision, resolve_revision
from detector.sources.host_keys import HostKeyError
from detector.sources.hosts import origin_of
from detector.sources.mirror import update_mirror

SWEEPS_OF_PATIENCE = 8


@contextmanager
def fetched_input(attempt: Attempt, scratch: Path) -> Iterator[Request]:
    scan = attempt.scan
    if scan.kind == Scan.Kind.GIT:
        attempt.enter(Scan.Stage.FETCHING)
        # Held to the end, so that no other scan repacks the mirror under the engine.
        with workspace.locked_mirror(scan.repository_id, attempt.tick) as mirror:
            _fetch(attempt, mirror)
            attempt.enter(Scan.Stage.UNPACKING)
            yield request_for(scan, mirror, revision=scan.commit)
    elif scan.kind == Scan.Kind.SAMPLE:
        attempt.enter(Scan.Stage.UNPACKING)
        git_dir = sample.write_repository(scratch / "sample", scan.repository.created_at)
        head = resolve_revision(git_dir, "HEAD")
        attempt.write(commit=head.commit, committed_at=head.committed_at)
        yield request_for(scan, git_dir, revision=head.commit)
    else:
        attempt.enter(Scan.Stage.UNPACKING)
        yield request_for(scan, local_archive(scan, scratch, attempt.tick))


def request_for(scan: Scan, path: Path, revision: str | None = None) -> Request:
    texts = SourceText.objects.filter(repository=scan.repository_id)
    stored = frozenset(texts.values_list("content_id", flat=True))
    fields = order_fields(scan.repository, path)
    return Request(**fields, revision=revision, stored_texts=stored, file_conventions=hooks.file_conventions_of(scan))


def order_fields(repository: Repository, path: Path) -> dict[str, Any]:
    """The fields of an Order."""
    return {
        "path": str(path),
        "cache": str(workspace.facts_cache(repository.pk)),
        "conventions": hooks.conventions_of(repository),
        "limits": Limits(
            file_bytes=settings.MAX_FILE_MB * MEGABYTE,
            unpacked_bytes=settings.MAX_UNPACKED_MB * MEGABYTE,
            file_count=settings.MAX_FILES,
        ),
        "memory_bytes": settings.MAX_SCAN_MEMORY_MB * MEGABYTE,
    }


def fetch_into(repository_id: int, mirror: Path, url: str, ref: str, tick: Callable[[], None]) -> Revision:
    """Signs in with the repository's credential for the URL's host, if it has one."""
    credential = store.for_url(repository_id, url)
    try:
        revision = update_mirror(
            url,
            mirror,
            ref=ref,
            credential=credential,
            allowed_hosts=settings.GIT_ALLOWED_HOSTS,
            max_bytes=settings.MAX_CLONE_MB * MEGABYTE,
            max_seconds=settings.MAX_CLONE_SECONDS,
            tick=tick,
        )
    except HostKeyError as error:
        store.note_offered_host_key(repository_id, origin_of(url), error.offered)
        raise
    if isinstance(credential, DeployKey):
        store.note_offered_host_key(repository_id, credential.origin, "")
    return revision


def _fetch(attempt: Attempt, mirror: Path) -> None:
    scan = attempt.scan
    revision = fetch_into(scan.repository_id, mirror, scan.git_url, scan.ref, attempt.tick)
    attempt.write(commit=revision.commit, committed_at=revision.committed_at, on_mainline=revision.on_mainline)


def local_archive(scan: Scan, scratch: Path, tick: Callable[[], None]) -> Path:
    name = scan.archive.name or ""
    archive = _on_this_disk(name, scratch / "archive", tick)
    if (base_name := deltas.base_of(archive, name)) is None:
        return archive
    base = _on_this_disk(base_name, scratch / "base", tick)
    try:
        deltas.apply_delta(archive, deltas.content_of(base, scratch / "base-content", tick), scratch / "whole", tick)
    except (deltas.Unfit, BadGzipFile, EOFError, zlib.error) as error:
        raise failures.archive_gone() from error
    return scratch / "whole"


def _on_this_disk(name: str, copy: Path, tick: Callable[[], None]) -> Path:
    """Waits out a short outage of the bucket, which would else fail every scan in the queue."""
    give_up_at = monotonic() + SWEEPS_OF_PATIENCE * settings.SWEEP_SECONDS
    while name:
        try:
            return uploads.fetch(name, copy, tick)
        except FileNotFoundError:
            break
        except StorageDown:
            if monotonic() >= give_up_at:
                raise
        tick()
        sleep(1)
    raise failures.archive_gone()
