"""Spools a large upload to the disk in such a way that no fault leaves half of it there."""

from contextlib import suppress
from typing import Any

from django.core.files.uploadhandler import TemporaryFileUploadHandler

from dashboard.scans import failures, workspace


class LockingUploadHandler(TemporaryFileUploadHandler):
    def new_file(self, *args: Any, **kwargs: Any) -> None:
        workspace.remove_abandoned_uploads()  # Sweeps run on workers, which may have other disks.
        super().new_file(*args, **kwargs)
        workspace.try_lock(self.file.fileno())  # Tells an upload that has stalled from one that is abandoned.

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        try:
            self.file.write(raw_data)
            self.file.flush()
        except OSError as error:
            with suppress(OSError):  # Closing deletes it, even if its last bytes find no room.
                self.file.close()
            raise failures.explain(error) from error
