import io
from contextlib import ExitStack

import pytest
from django.core.files.storage import default_storage

from dashboard.backup import archive, files, saving
from dashboard.retention import compacting
from detector.errors import InputError


def test_a_backup_takes_a_base_that_no_row_names(in_bucket, upload):
    first, second = upload(1), upload(2)
    manifest = saving._manifest([], {})
    with archive.writing(target := io.BytesIO(), manifest) as writer:
        assert saving._add_uploads(writer, [second.archive.name, "1/gone"]) == ["1/gone"]
    names = [member.name for member, _ in archive.members(target)][1:-1]
    assert names == [f"uploads/{each.archive.name}" for each in (second, first)]


def test_a_restore_takes_an_upload_that_has_become_a_delta_since_and_no_other(in_bucket, upload, monkeypatch):
    first = upload(1)
    with monkeypatch.context() as idle:
        idle.setattr(compacting, "compact", lambda scan: None)
        second = upload(2)
    with default_storage.open(second.archive.name) as whole:
        compacting.compact(second)
        assert files.put_upload(second.archive.name, whole, ExitStack()) == first.archive.name
    with pytest.raises(InputError, match="differs"):
        files.put_upload(first.archive.name, io.BytesIO(b"other"), ExitStack())
