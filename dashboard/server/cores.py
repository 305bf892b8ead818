"""Whether scans occupy every core of this machine, so that history beside them would slow them down.

A scan locks the file of one core while it runs. The kernel frees the lock when its holder dies.
"""

import fcntl
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings


@contextmanager
def occupying_one() -> Iterator[None]:
    """Never waits or fails: with no core free, or a full disk, the scan runs all the same."""
    with ExitStack() as held:
        with suppress(OSError):
            any(_lock(core, fcntl.LOCK_EX, held) for core in _usable())
        yield


def are_all_occupied() -> bool:
    with suppress(OSError), ExitStack() as held:
        return not any(_lock(core, fcntl.LOCK_SH, held) for core in _usable())
    return False


def _usable() -> list[int]:
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def _lock(core: int, kind: int, held: ExitStack) -> bool:
    path = Path(settings.DATA_DIR, "run", f"core-{core}@{socket.gethostname()}")
    path.parent.mkdir(exist_ok=True)
    try:
        fcntl.flock(held.enter_context(path.open("a")), kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
