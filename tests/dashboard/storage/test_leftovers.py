import os
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from dashboard.storage import leftovers, uploads


def test_an_upload_on_disk_that_got_no_scan_is_removed_once_it_cannot_be_in_flight(repository, monkeypatch):
    kept, orphan = (uploads.store(repository.pk, ContentFile(b"zip")) for _ in range(2))
    repository.scans.create(kind="archive", archive=kept)
    leftovers.delete_leftovers()
    assert default_storage.exists(orphan)
    monkeypatch.setattr(leftovers, "IN_FLIGHT", timedelta())
    leftovers.delete_leftovers()
    assert (default_storage.exists(kept), default_storage.exists(orphan)) == (True, False)


def test_the_draft_of_a_process_that_died_while_replacing_an_upload_is_removed(repository, monkeypatch, tmp_path):
    name = uploads.store(repository.pk, ContentFile(b"zip"))
    repository.scans.create(kind="archive", archive=name)
    (delta := tmp_path / "delta").write_bytes(b"delta")
    if not (child := os.fork()):
        try:
            os.fsync = lambda descriptor: os._exit(0)
            uploads.replace(name, delta)
        finally:
            os._exit(1)
    os.waitpid(child, 0)
    assert uploads.names_of(repository.pk) == [name, f"{name}.draft"]
    monkeypatch.setattr(leftovers, "IN_FLIGHT", timedelta())
    leftovers.delete_leftovers()
    assert uploads.names_of(repository.pk) == [name]
    assert default_storage.open(name).read() == b"zip"
