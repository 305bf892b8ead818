"""Finds, freezes and kills processes. All are descendants of this one, which adopts their orphans."""

import ctypes
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.system.installation import alive

_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Then a process that outlives its parent is still found among this one's descendants."""
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def family(*heads: psutil.Process) -> list[psutil.Process]:
    """Those that are alive, each before its descendants."""
    found = []
    for head in heads:
        with suppress(psutil.NoSuchProcess):
            found += [head, *head.children(recursive=True)]
    return list(alive(found))


def command_of(process: psutil.Process) -> str:
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def is_engine(process: psutil.Process) -> bool:
    return any(f"dashboard.{app}.child" in command_of(process) for app in ("scans", "history"))


def is_git(process: psutil.Process) -> bool:
    return Path(command_of(process).partition(" ")[0]).name.startswith("git")


def has_open(process: psutil.Process, folders: Collection[Path]) -> bool:
    """Whether it has one of the folders open, or something in it."""
    with suppress(OSError):
        for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(OSError):
                if any(descriptor.readlink().is_relative_to(folder) for folder in folders):
                    return True
    return False


def freeze(processes: Iterable[psutil.Process]) -> None:
    _each(psutil.Process.suspend, processes)


def thaw(processes: Iterable[psutil.Process]) -> None:
    _each(psutil.Process.resume, processes)


@contextmanager
def frozen(processes: Collection[psutil.Process]) -> Iterator[None]:
    freeze(processes)
    try:
        yield
    finally:
        thaw(processes)


def kill(processes: Collection[psutil.Process]) -> None:
    """SIGKILL, as at one instant: none gets to see another die."""
    freeze(processes)
    _each(psutil.Process.kill, processes)


def reap(orphans: Iterable[psutil.Process]) -> None:
    for process in orphans:
        with suppress(ChildProcessError):
            os.waitpid(process.pid, os.WNOHANG)


def _each(action: Callable[[psutil.Process], None], processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)
