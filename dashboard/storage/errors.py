"""What a user reads when the bucket fails. The reason names hosts, so it goes to the log."""

from dashboard.scans.failures import ServerError


class StorageError(ServerError):
    pass


class StorageDown(StorageError):
    def __init__(self) -> None:
        super().__init__(
            "storage-down",
            "The storage for uploads does not answer.",
            "Try again in a few minutes. If it lasts, ask an admin to check the bucket and the server's log.",
        )


class StorageRefused(StorageError):
    def __init__(self) -> None:
        super().__init__(
            "storage-refused",
            "The storage for uploads refused the request.",
            "Ask an admin to check the bucket's name, keys and quota. The server's log has the reason.",
        )
