"""Why a scan fails, beyond what the engine says of its input. Imports no Django."""

import errno

from detector.errors import InputError
from detector.sources import git_process, remote_errors
from detector.sources.base import MEGABYTE

# Starts the code of each failure that is ours and not the input's.
SERVER_PREFIX = "server-"


class ServerError(InputError):
    """We broke. It is stored and shown like bad input, and its code tells the two apart."""

    def __init__(self, code: str, cause: str, next_step: str) -> None:
        super().__init__(SERVER_PREFIX + code, cause, next_step)


def out_of_time(seconds: int) -> InputError:
    return InputError(
        "scan-too-slow",
        f"The scan was stopped at the limit of {seconds} seconds.",
        "Submit a smaller part of the repository, or ask an admin to raise TESTCENSUS_MAX_SCAN_SECONDS.",
    )


def out_of_memory(limit_bytes: int) -> InputError:
    return InputError(
        "scan-too-large",
        f"The scan was stopped at the limit of {limit_bytes // MEGABYTE} MB of memory.",
        "Submit a smaller part of the repository, or ask an admin to raise TESTCENSUS_MAX_SCAN_MEMORY_MB.",
    )


def archive_gone() -> InputError:
    return ServerError("archive-gone", "The uploaded archive is no longer on the server.", "Upload it again.")


def secret_unreadable() -> InputError:
    return ServerError(
        "secret-unreadable",
        "The repository's token or deploy key was encrypted with a key that this server does not have.",
        "Ask an admin to add that key to TESTCENSUS_OLD_ENCRYPTION_KEYS, "
        "or replace the credential under Settings → Credentials.",
    )


def engine_crashed() -> InputError:
    return ServerError(
        "engine-crashed",
        "The scanner's process died on every attempt, perhaps for want of memory.",
        "Retry. If it dies again, ask an admin to check the worker's log and TESTCENSUS_MAX_SCAN_MEMORY_MB.",
    )


def worker_lost() -> InputError:
    return ServerError(
        "worker-lost",
        "The worker stopped in the middle of this scan, on every attempt.",
        "Retry. If it stops again, ask an admin to check the worker's log and its memory.",
    )


def disk_full() -> InputError:
    return ServerError("disk-full", "The server's disk is full.", "Ask an admin to free some space, then retry.")


def database_failed(error: BaseException) -> InputError:
    if _is_disk_full(error):
        return disk_full()
    return ServerError(
        "error",
        "The database stopped answering in the middle of the last attempt.",
        "Retry. If it fails again, ask an admin to check the database and the server's log.",
    )


def may_pass(error: InputError) -> bool:
    """Whether another attempt is worth making at once."""
    return error.code in (git_process.KILLED, remote_errors.INTERRUPTED)


def explain(error: BaseException) -> InputError:
    """What to tell the user of any exception. An unforeseen one's own text stays in the log."""
    if isinstance(error, InputError):
        return error
    if _is_disk_full(error):
        return disk_full()
    return ServerError(
        "error",
        "TestCensus ran into an error of its own; your repository is not at fault.",
        "Retry. If it fails again, ask an admin to look this scan up in the server's log.",
    )


def _is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    # Django wraps the database driver's own error.
    driver = error.__cause__
    return getattr(driver, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(driver, "sqlstate", "") == "53100"
