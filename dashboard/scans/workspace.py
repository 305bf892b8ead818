"""What a worker keeps on its own disk. All of it can be deleted while no scan runs."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep, time

from django.conf import settings

from detector.sources.base import MEGABYTE
from detector.sources.mirror import remove_leftovers

# A scratch folder or an upload is locked just after it is made, so one this old and unlocked has no owner.
ABANDONED_AFTER_SECONDS = settings.SWEEP_SECONDS
# Each has a folder for each repository, whose modification time is that of its last use.
FACTS, MIRRORS = KEPT_KINDS = ("facts", "mirrors")
_MIRROR = "mirror.git"
# Stands beside a mirror while it is locked. With no lock, it tells of a worker that was killed.
_IN_USE = "in-use"
# What failed for want of space has given back its temporary files by the time that anyone looks.
FULL_BELOW_BYTES = 8 * MEGABYTE


def facts_cache(repository_id: int) -> Path:
    """One for each repository, so that no team's facts answer for another's."""
    folder = _folder(FACTS, str(repository_id))
    with suppress(FileNotFoundError):  # Just pruned. The engine makes it again.
        os.utime(folder)
    return folder


@contextmanager
def locked_mirror(repository_id: int, tick: Callable[[], None]) -> Iterator[Path]:
    """Where the repository's mirror is or will be. Waits for other scans of it, calling `tick`."""
    while True:
        folder = _folder(MIRRORS, str(repository_id))
        with ExitStack() as held:
            if _lock_in_place(folder, held):
                _tidy_if_abandoned(folder)
                (folder / _IN_USE).touch()  # Which also dates the folder's last use.
                held.callback((folder / _IN_USE).unlink, missing_ok=True)
                yield folder / _MIRROR
                return
        tick()
        sleep(0.1)


def kept_folder(kind: str, repository_id: int) -> Path:
    return Path(settings.DATA_DIR, kind, str(repository_id))


def kept_folders() -> list[tuple[int, Path]]:
    """The mirrors and facts caches on this disk, each with its repository's id."""
    folders = (folder for kind in KEPT_KINDS for folder in sorted(_folder(kind).iterdir()))
    return [(int(each.name), each) for each in folders if each.name.isdecimal() and each.is_dir()]


def remove_kept(folder: Path) -> bool:
    """False if it is locked or gone."""
    with ExitStack() as held:
        if not _lock_in_place(folder, held):
            return False
        with scratch() as bin_:
            # Moved first, so that a kill leaves no half of a mirror in use.
            try:
                folder.rename(bin_ / "removed")
            except OSError:  # On a volume of its own.
                shutil.rmtree(folder, ignore_errors=True)
        return True


@contextmanager
def scratch() -> Iterator[Path]:
    """Holds every temporary file of one attempt, those of a killed engine too."""
    folder = Path(tempfile.mkdtemp(dir=_folder("scratch")))
    with _opened(folder) as descriptor:
        try_lock(descriptor)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned_scratch() -> None:
    for folder in _abandoned(_folder("scratch").iterdir()):
        shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned_uploads() -> None:
    """The halves of those that a killed web server was receiving."""
    for file in _abandoned(Path(settings.FILE_UPLOAD_TEMP_DIR).glob("*.upload*")):
        file.unlink(missing_ok=True)


def tidy_abandoned_mirrors() -> None:
    """The next attempt would, but it may run on another disk, or never."""
    for mark in _folder(MIRRORS).glob(f"*/{_IN_USE}"):
        with ExitStack() as held:
            if _lock_in_place(mark.parent, held):
                _tidy_if_abandoned(mark.parent)


def is_disk_full() -> bool:
    try:
        folders = (settings.DATA_DIR, tempfile.gettempdir())
    except FileNotFoundError:  # No temporary folder takes even a few bytes.
        return True
    return any(shutil.disk_usage(folder).free < FULL_BELOW_BYTES for folder in folders)


def _tidy_if_abandoned(locked_folder: Path) -> None:
    if (locked_folder / _IN_USE).exists():
        remove_leftovers(locked_folder / _MIRROR)
        (locked_folder / _IN_USE).unlink()


def _abandoned(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        with suppress(FileNotFoundError), _opened(path) as descriptor:
            if time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS and try_lock(descriptor):
                yield path


def _folder(*names: str) -> Path:
    folder = Path(settings.DATA_DIR, *names)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _lock_in_place(folder: Path, held: ExitStack) -> bool:
    """The lock of a folder that its last holder removed would guard nothing."""
    try:
        descriptor = held.enter_context(_opened(folder))
        return try_lock(descriptor) and os.path.samestat(os.fstat(descriptor), folder.stat())
    except FileNotFoundError:
        return False


def try_lock(descriptor: int) -> bool:
    """The kernel frees the lock when its holder dies, so none is ever stale."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
