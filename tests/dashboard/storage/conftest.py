from random import Random

import pytest

from dashboard.server import bucket_settings
from tests.support.archives import tar_bytes
from tests.support.history import cart_with
from tests.support.scans import queue, work_on


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"


@pytest.fixture
def use_bucket(bucket, settings, monkeypatch):
    """`use_bucket(**variables)` makes it this process's storage."""

    def use(**variables):
        for name, value in (bucket.settings | variables).items():
            monkeypatch.setenv(name, value)
        settings.BUCKET = bucket_settings.read()
        settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "dashboard.storage.bucket.Bucket"}}
        return bucket

    return use


@pytest.fixture
def in_bucket(use_bucket):
    return use_bucket()


@pytest.fixture
def upload(repository, django_capture_on_commit_callbacks):
    """`upload(count)`: the done scan of an archive with that many tests, which is large enough for a delta."""

    def scan(count):
        files = cart_with(count) | {f"docs/{n}.png": Random(n).randbytes(20_000) for n in range(5)}
        with django_capture_on_commit_callbacks(execute=True):
            done = work_on(queue(repository, tar_bytes(files, "gz")))
        assert done.status == "done", done.error
        return done

    return scan
