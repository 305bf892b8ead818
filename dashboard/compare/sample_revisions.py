"""The sample repository has no address to fetch from, so one of its revisions is scanned as an archive."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.base import ContentFile

from dashboard.repositories.models import Repository
from dashboard.scans import sample
from dashboard.scans.models import Scan
from dashboard.storage import uploads
from detector.engine import is_wanted
from detector.sources import open_source
from detector.sources.git import resolve_revision


def store_revision(repository: Repository, revision: str) -> dict[str, Any]:
    """The fields of the scan that reads it. Raises InputError."""
    packed = io.BytesIO()
    with TemporaryDirectory() as scratch:
        git_dir = sample.write_repository(Path(scratch, "sample"), repository.created_at)
        found = resolve_revision(git_dir, revision)
        with open_source(git_dir, is_wanted, revision=found.commit) as source, zipfile.ZipFile(packed, "w") as archive:
            for entry in source.entries:
                archive.writestr(f"{found.commit}/{entry.path}", source.read(entry))
    stored = uploads.store(repository.pk, ContentFile(packed.getvalue()))
    return {"kind": Scan.Kind.ARCHIVE, "archive": stored, "commit": found.commit, "committed_at": found.committed_at}
