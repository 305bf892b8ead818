"""An S3-compatible bucket as Django's storage. The only code that knows boto."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files import File
from storages.backends.s3 import S3Storage

from dashboard.storage.errors import StorageDown, StorageError, StorageRefused
from detector.sources.base import MEGABYTE

logger = logging.getLogger(__name__)

# Both tries together end well before a silent scan is taken from its worker.
TRIES = 2
CONNECT_SECONDS = 3
READ_SECONDS = 10
_ASKS_TO_COME_BACK = (408, 429)


class Bucket(S3Storage):  # type: ignore[misc]
    """Raises FileNotFoundError as a disk does, and else a StorageError."""

    def __init__(self, tries: int = TRIES, read_seconds: int = READ_SECONDS) -> None:
        given = settings.BUCKET
        assert given
        super().__init__(
            endpoint_url=given.endpoint,
            bucket_name=given.name,
            location=given.prefix,
            region_name=given.region,
            # With an endpoint and keys, and these two unset, boto looks nothing up elsewhere.
            access_key=given.access_key,
            secret_key=given.secret_key,
            security_token=None,
            session_profile=None,
            querystring_auth=False,  # No page may hand out a link that opens an upload.
            object_parameters={"ContentType": "application/octet-stream"},
            transfer_config=TransferConfig(use_threads=False),
            client_config=Config(
                s3={"addressing_style": "path"},
                signature_version="s3v4",
                defaults_mode="legacy",
                connect_timeout=CONNECT_SECONDS,
                read_timeout=read_seconds,
                retries={"mode": "standard", "total_max_attempts": tries},
                # Many compatible servers refuse the checksums that boto would add.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        )

    def answers(self) -> bool:
        try:
            self._impatient._require_bucket()
        except StorageError:
            return False
        return True

    @cached_property
    def _impatient(self) -> "Bucket":
        """A monitor would give up on the whole of its request before the usual tries had ended."""
        return Bucket(tries=1, read_seconds=CONNECT_SECONDS)

    def _require_bucket(self) -> None:
        with _explained():
            self.connection.meta.client.head_bucket(Bucket=self.bucket_name)

    def is_public(self, name: str) -> bool:
        with _explained():
            try:
                self.unsigned_connection.meta.client.head_object(**self._address(name))
            except ClientError:
                return False
        return True

    def blocks(self, name: str) -> Iterator[bytes]:
        """In one request. Ranges could come from before and after a delta replaced the file."""
        with self._of_one_file(name):
            body = self.connection.meta.client.get_object(**self._address(name))["Body"]
            with closing(body):
                yield from body.iter_chunks(MEGABYTE)

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        copy = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115  The caller closes it.
        try:
            copy.writelines(self.blocks(name))
            copy.seek(0)
        except BaseException:
            copy.close()
            raise
        return File(copy, name)

    def _save(self, name: str, content: "File[Any]") -> str:
        with _explained():
            return str(super()._save(name, content))

    def delete(self, name: str) -> None:
        with _explained():
            super().delete(name)

    def exists(self, name: str) -> bool:
        try:
            self._head(name)
        except FileNotFoundError:
            return False
        return True

    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        with _explained():
            folders, files = super().listdir(name)
        return folders, files

    def size(self, name: str) -> int:
        return int(self._head(name)["ContentLength"])

    def get_modified_time(self, name: str) -> datetime:
        modified: datetime = self._head(name)["LastModified"]
        return modified

    def _head(self, name: str) -> Any:
        with self._of_one_file(name):
            return self.connection.meta.client.head_object(**self._address(name))

    def _address(self, name: str) -> dict[str, str]:
        return {"Bucket": self.bucket_name, "Key": self._normalize_name(name)}

    @contextmanager
    def _of_one_file(self, name: str) -> Iterator[None]:
        with _explained():
            try:
                yield
            except ClientError as error:
                if _status(error) != 404:
                    raise
                self._require_bucket()  # A missing bucket gives the same answer, and is no lost upload.
                raise FileNotFoundError(name) from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        logger.warning("The bucket failed: %s", error)
        is_refusal = (
            isinstance(error, ClientError) and _status(error) < 500 and _status(error) not in _ASKS_TO_COME_BACK
        )
        raise (StorageRefused if is_refusal else StorageDown)() from None


def _status(error: ClientError) -> int:
    return int(error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 500))
