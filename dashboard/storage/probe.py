"""Tries the bucket at the start, so that a wrong setting shows there and not at the first upload."""

from typing import Any, cast
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from dashboard.server.bucket_settings import ACCESS_KEY, REGION, SECRET_KEY, URL
from dashboard.storage.errors import StorageDown, StorageRefused
from detector.errors import InputError


def require_private_bucket() -> None:
    assert settings.BUCKET
    bucket = f"The bucket {settings.BUCKET.name}"
    try:
        is_public = _write_and_look()
    except StorageDown:
        raise InputError(
            "bucket-unavailable", f"{bucket} does not answer.", f"Check {URL}, and that it runs."
        ) from None
    except StorageRefused:
        raise InputError(
            "bucket-refused",
            f"{bucket} does not exist, or does not let these keys list, write, read and delete.",
            f"Check {URL}, {ACCESS_KEY}, {SECRET_KEY} and {REGION}.",
        ) from None
    if is_public:
        raise InputError(
            "bucket-public",
            f"{bucket} lets anyone read its files, and uploads hold source code.",
            f"Make it private, or name another in {URL}.",
        )


def _write_and_look() -> bool:
    default_storage.listdir("probe")
    name = default_storage.save(f"probe/{uuid4().hex}", ContentFile(b"TestCensus"))
    try:
        default_storage.size(name)
        return bool(cast(Any, default_storage).is_public(name))
    finally:
        default_storage.delete(name)
