"""The files that could be pushed: those of a commit, the tracked ones as they are on disk, or a plain folder's."""

import os
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from dashboard.cli.push.checkout import Checkout
from detector.errors import InputError
from detector.sources.git_objects import ObjectStore
from detector.sources.listing import LINK, SUBMODULE, is_junk

_REFUSAL_OF_MODE = {"120000": LINK, "160000": SUBMODULE}


class File(NamedTuple):
    # Raises OSError.
    read: Callable[[], bytes] = bytes
    # Why a scan passes over it, if it is no plain file.
    refusal: str | None = None


Files = dict[str, File]


def committed_files(checkout: Checkout, objects: ObjectStore) -> Files:
    return {
        path: File(partial(objects.read, blob), _REFUSAL_OF_MODE.get(mode))
        for path, mode, blob in checkout.committed_files()
    }


def tracked_files(checkout: Checkout, folder: Path) -> Files:
    found = {
        path: File(refusal=SUBMODULE) if _REFUSAL_OF_MODE.get(mode) == SUBMODULE else _on_disk(folder / path)
        for path, mode in checkout.tracked_files()
        # A tracked folder may have been replaced by a link to somewhere else.
        if (folder / path).parent.resolve() == (folder / path).parent
    }
    return {path: file for path, file in found.items() if file}


def folder_files(folder: Path) -> Files:
    files: Files = {}
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = [name for name in folders if not is_junk(name)]
        for name in (*folders, *names):
            if file := _on_disk(path := Path(parent, name)):
                files[path.relative_to(folder).as_posix()] = file
    return files


def unreadable(path: str) -> InputError:
    return InputError(
        "unreadable",
        f"{path!r} cannot be read, and without it tests could seem removed.",
        "Check its permissions. A sparse checkout of a partial clone lacks files: check out all of them.",
    )


def _refuse(error: OSError) -> NoReturn:
    raise unreadable(str(error.filename)) from None


def _on_disk(path: Path) -> File | None:
    try:
        mode = path.lstat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        _refuse(error)
    if stat.S_ISLNK(mode):
        return File(refusal=LINK)
    return File(path.read_bytes) if stat.S_ISREG(mode) else None
