"""The frame of a child process: it reads its request, caps itself, and ends with a last message or with the worker."""

import errno
import gc
import os
import resource
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from dashboard.scans import failures
from dashboard.scans.child import spool
from dashboard.scans.child.messages import Failed, Finished, Order, Send
from dashboard.scans.child.rows import storable
from detector.errors import InputError
from detector.reading.runs import WorkerStoppedError

Asked = TypeVar("Asked", bound=Order)


def serve(folder: Path, kind: type[Asked], produce: Callable[[Asked, Send], None]) -> None:
    _die_with_the_worker()
    request = msgspec.msgpack.decode((folder / spool.REQUEST_FILE).read_bytes(), type=kind)
    _cap_memory(request.memory_bytes)
    # What is loaded by now lives to the end, so the collector and forked children can leave it alone.
    gc.freeze()
    with (folder / spool.MESSAGES_FILE).open("ab") as messages:
        error = _run(partial(produce, request, partial(spool.append, messages)), request.memory_bytes)
        last = Failed(error.code, storable(error.cause), storable(error.next_step)) if error else Finished()
        spool.append(messages, last)


def _run(produce: Callable[[], None], memory_bytes: int) -> InputError | None:
    try:
        produce()
    except InputError as error:
        return error
    except (BrokenExecutor, WorkerStoppedError, ConnectionError):
        raise  # A parser's process died: a crash, which the worker tries again.
    except Exception as error:
        if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
            return failures.out_of_memory(memory_bytes)
        traceback.print_exc()
        return failures.explain(error)
    return None


def die_with_any_parser() -> None:
    """A pool whose process is killed in the middle of an answer would wait for the rest of it for ever."""

    def look(*signal_details: object) -> None:
        # Git has a group of its own, and the pool is left to reap its processes.
        with suppress(ChildProcessError):
            child = os.waitid(os.P_PGID, os.getpgrp(), os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if child and child.si_code != os.CLD_EXITED:
                os.write(sys.stderr.fileno(), b"A parser's process died of signal %d.\n" % child.si_status)
                os._exit(1)

    if hasattr(os, "waitid"):  # Not on macOS before Python 3.13.
        signal.signal(signal.SIGCHLD, look)


def _die_with_the_worker() -> None:
    """Only the worker holds the other end of standard input, so it closes however the worker ends.

    A process waits for that, not a thread: the engine forks, and a parser can hold the GIL.
    """
    group = os.getpid()
    if os.fork() == 0:
        try:
            os.read(sys.stdin.fileno(), 1)
            os.killpg(group, signal.SIGKILL)
        finally:
            os._exit(0)


def _cap_memory(limit: int) -> None:
    """For each process. Unlike the address space, the data limit leaves out mapped files such as git's packs."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # A lower cap is in force already, or the system has none.
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
