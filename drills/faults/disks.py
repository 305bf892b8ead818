"""Small file systems that can be filled. They are mounted in a namespace of this process, and go when it ends."""

import ctypes
import os
import shutil
from pathlib import Path
from typing import Self

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_REMOUNT, _RECURSIVE, _PRIVATE = 0x20, 0x4000, 0x40000
_DETACH = 2
# An upper bound. A tmpfs takes only the memory that its files need.
SIZE_BYTES = 2 * 1024**3

_libc = ctypes.CDLL(None, use_errno=True)


def enter_own_namespace() -> bool:
    """False if the system allows none. Call it before any thread starts."""
    user, group = os.geteuid(), os.getegid()
    try:
        _call("unshare", _NEW_MOUNTS if user == 0 else _NEW_MOUNTS | _NEW_USERS)
        if user != 0:
            for name, text in {
                "setgroups": "deny",
                "uid_map": f"{user} {user} 1",
                "gid_map": f"{group} {group} 1",
            }.items():
                Path("/proc/self", name).write_text(text)
        _call("mount", None, b"/", None, _RECURSIVE | _PRIVATE, None)
    except OSError:
        return False
    return True


class Disk:
    """Call `enter_own_namespace` first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __enter__(self) -> Self:
        self.folder.mkdir(exist_ok=True)
        self._mount(0, SIZE_BYTES)
        return self

    def __exit__(self, *exception: object) -> None:
        _call("umount2", bytes(self.folder), _DETACH)

    def fill(self, leaving: int) -> bool:
        """Shrinks it to what it holds and `leaving` bytes more. False if more than that is still free."""
        for _ in range(100):
            try:
                self._mount(_REMOUNT, shutil.disk_usage(self.folder).used + leaving)
            except OSError:  # It has grown since it was measured.
                continue
            if shutil.disk_usage(self.folder).free <= leaving:
                return True
        return False

    def free(self) -> None:
        self._mount(_REMOUNT, SIZE_BYTES)

    def _mount(self, flags: int, size: int) -> None:
        _call("mount", b"tmpfs", bytes(self.folder), b"tmpfs", flags, f"size={size}".encode())


def _call(function: str, *arguments: bytes | int | None) -> None:
    if getattr(_libc, function)(*arguments):
        number = ctypes.get_errno()
        raise OSError(number, f"{function}: {os.strerror(number)}")
