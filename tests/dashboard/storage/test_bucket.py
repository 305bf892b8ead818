import json
import os
from datetime import timedelta

import httpx
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import transaction
from prometheus_client import generate_latest

from dashboard.curation.removal import remove_repository
from dashboard.monitoring import checkup
from dashboard.monitoring.metrics import Installation
from dashboard.repositories.models import Repository
from dashboard.retention import compacting
from dashboard.retention.models import Delta
from dashboard.scans import inputs, submission
from dashboard.scans.models import Scan
from dashboard.storage import leftovers, probe, uploads
from dashboard.storage.errors import StorageDown
from dashboard.storage.models import Removal
from detector.errors import InputError
from tests.dashboard.retention.aging import aged, prune
from tests.support import scans
from tests.support.scans import queue, report_bytes, work_on


def test_an_upload_is_scanned_from_the_bucket_and_is_private(in_bucket, upload, settings):
    name = upload(1).archive.name
    assert list(in_bucket.sizes()) == [name]
    assert not settings.MEDIA_ROOT.exists()
    assert httpx.get(default_storage.url(name), trust_env=False).status_code == 403


def test_a_folder_in_the_url_holds_all_of_it(use_bucket, bucket, upload, repository):
    use_bucket(TESTCENSUS_BUCKET_URL=f"{bucket.server.url}/{bucket.name}/census/live/")
    name = upload(1).archive.name
    assert (list(bucket.sizes()), uploads.names_of(repository.pk)) == ([f"census/live/{name}"], [name])


def test_an_upload_of_several_parts_comes_back_whole(in_bucket, repository, tmp_path):
    content = os.urandom(9 << 20)
    assert uploads.fetch(uploads.store(repository.pk, ContentFile(content)), tmp_path / "copy").read_bytes() == content


def test_a_rescan_adds_a_tenth_and_pruning_keeps_its_base(in_bucket, upload, monkeypatch):
    monkeypatch.setattr("dashboard.retention.policy.NEWEST_KEPT", 1)
    first, _, last = (aged(upload(count), days) for count, days in enumerate([400, 300, 200], start=1))
    prune()
    sizes = in_bucket.sizes()
    assert set(sizes) == {first.archive.name, last.archive.name}
    assert sizes[last.archive.name] < sizes[first.archive.name] / 10
    assert report_bytes(work_on(submission.rescan(last, None))) == report_bytes(last)


def test_when_another_worker_compacts_the_base_its_base_serves(in_bucket, upload, monkeypatch):
    first = upload(1)
    with monkeypatch.context() as idle:
        idle.setattr(compacting, "compact", lambda scan: None)
        second, third = upload(2), upload(3)
    keep_base = compacting._keep_base

    def after_the_other_worker(*arguments):
        monkeypatch.setattr(compacting, "_keep_base", keep_base)
        compacting.compact(second)
        return keep_base(*arguments)

    monkeypatch.setattr(compacting, "_keep_base", after_the_other_worker)
    compacting.compact(third)
    assert list(Delta.objects.values_list("base", flat=True)) == [first.archive.name] * 2


def test_a_delta_does_not_bring_back_the_upload_of_a_deleted_repository(in_bucket, upload, repository, monkeypatch):
    upload(1)
    replace = uploads.replace
    monkeypatch.setattr(uploads, "replace", lambda *both: (remove_repository(Repository.objects.get()), replace(*both)))
    with monkeypatch.context() as idle:
        idle.setattr(compacting, "compact", lambda scan: None)
        second = upload(2)
    compacting.compact(second)
    assert in_bucket.sizes() == {}


def test_an_outage_refuses_uploads_and_fails_scans_with_its_cause(in_bucket, repository, client, uploader, settings):
    settings.SWEEP_SECONDS = 0
    waiting = queue(repository)
    client.force_login(uploader)
    with in_bucket.server.down():
        assert checkup.examine()["storage"] == "down"
        assert b"testcensus_storage_up 0.0" in generate_latest(Installation())
        page = client.post("/submit/", {"source": "archive", "name": "new", "archive": scans.upload()})
        failed = work_on(waiting)
    assert "The storage for uploads does not answer." in page.text
    assert (list(Repository.objects.all()), list(Scan.objects.all())) == ([repository], [waiting])
    assert (failed.error_code, list(in_bucket.sizes())) == ("server-storage-down", [waiting.archive.name])
    assert checkup.examine()["storage"] == "ok"
    assert work_on(submission.retry(failed, None)).status == "done"


def test_a_scan_waits_out_a_short_outage(in_bucket, repository, monkeypatch):
    waiting = queue(repository)
    in_bucket.server.stop()
    monkeypatch.setattr(inputs, "sleep", lambda seconds: in_bucket.server.start())
    done = work_on(waiting)
    assert (done.status, done.attempt) == ("done", 1)


def test_a_lost_upload_is_told_from_a_lost_bucket(in_bucket, repository):
    first, second = queue(repository), queue(repository)
    uploads.delete_all(repository.pk)
    assert work_on(first).error_code == "server-archive-gone"
    in_bucket.server.client.delete_bucket(Bucket=in_bucket.name)
    assert work_on(second).error_code == "server-storage-refused"


def test_a_repository_deleted_in_an_outage_loses_its_uploads_afterwards(in_bucket, upload, repository, monkeypatch):
    upload(1)
    with in_bucket.server.down():
        remove_repository(repository)
        with pytest.raises(StorageDown):
            leftovers.delete_leftovers()
    assert (Repository.objects.count(), len(in_bucket.sizes())) == (0, 1)
    leftovers.delete_leftovers()
    assert (in_bucket.sizes(), Removal.objects.count()) == ({}, 1)
    monkeypatch.setattr(leftovers, "IN_FLIGHT", timedelta())
    leftovers.delete_leftovers()
    assert not Removal.objects.exists()


def test_an_upload_whose_scan_was_rolled_back_goes_in_time(in_bucket, repository, monkeypatch):
    kept = queue(repository)
    with transaction.atomic():
        queue(repository)
        transaction.set_rollback(True)
    leftovers.delete_leftovers()
    assert len(in_bucket.sizes()) == 2
    monkeypatch.setattr(leftovers, "IN_FLIGHT", timedelta())
    leftovers.delete_leftovers()
    assert (list(in_bucket.sizes()), list(uploads.unconfirmed_folder().iterdir())) == ([kept.archive.name], [])


def test_the_probe_leaves_nothing_and_refuses_a_public_bucket(in_bucket):
    probe.require_private_bucket()
    rule = {
        "Effect": "Allow",
        "Principal": "*",
        "Action": "s3:GetObject",
        "Resource": f"arn:aws:s3:::{in_bucket.name}/*",
    }
    policy = json.dumps({"Version": "2012-10-17", "Statement": [rule]})
    in_bucket.server.client.put_bucket_policy(Bucket=in_bucket.name, Policy=policy)
    with pytest.raises(InputError, match="lets anyone read"):
        probe.require_private_bucket()
    assert in_bucket.sizes() == {}


def test_the_probe_names_the_keys_when_they_are_wrong(use_bucket):
    use_bucket(TESTCENSUS_BUCKET_SECRET_KEY="not-the-secret")
    with pytest.raises(InputError, match="TESTCENSUS_BUCKET_SECRET_KEY"):
        probe.require_private_bucket()


def test_uploads_move_from_the_disk_into_the_bucket(use_bucket, upload, settings):
    first, second = upload(1), upload(2)
    with pytest.raises(CommandError, match="TESTCENSUS_BUCKET_URL"):
        call_command("move_uploads")
    bucket = use_bucket()
    default_storage.save(first.archive.name, ContentFile(b"other"))
    with pytest.raises(CommandError, match="with other content"):
        call_command("move_uploads")
    default_storage.delete(first.archive.name)
    call_command("move_uploads")
    assert (len(bucket.sizes()), list(settings.MEDIA_ROOT.iterdir())) == (2, [])
    assert report_bytes(work_on(submission.rescan(second, None))) == report_bytes(second)
