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
