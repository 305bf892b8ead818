"""A repository's objects, through one long-lived `git cat-file` for each process."""

import os
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, TypeVar, cast

from detector.sources.git_process import start_git
from detector.sources.listing import LINK, SUBMODULE, Listing, clean_name, is_junk

# Few enough requests to fit any pipe's buffer, so that writing them never waits on git's unread answers.
_REQUESTS_AT_ONCE = 56

Answer = TypeVar("Answer")


class ObjectStore:
    """Remembers trees and sizes by id, so a second revision costs only what changed. Its nodes are object ids."""

    def __init__(self, git_dir: Path) -> None:
        self._git_dir = git_dir.absolute()
        # By process id. A forked child must not talk into its parent's pipes, and leaves them as they are.
        self._gits: dict[int, subprocess.Popen[bytes]] = {}
        self._listings: dict[str, Listing[str]] = {}
        self._earlier_listings: dict[str, Listing[str]] = {}
        self._sizes: dict[str, int | None] = {}

    def read(self, name: str) -> bytes:
        """Raises OSError."""
        data = self._ask(f"contents {name}\n", _content_in)
        if data is None:
            raise OSError(f"the repository lacks the object {name}")
        return data

    def list_folder(self, folder: str) -> Listing[str]:
        if folder not in self._listings:
            earlier = self._earlier_listings.get(folder)
            self._listings[folder] = earlier or _parse_tree(self.read(folder), id_bytes=len(folder) // 2)
        return self._listings[folder]

    def forget_unused(self) -> None:
        self._earlier_listings, self._listings = self._listings, {}

    def root_of(self, commit: str) -> str:
        return self.read(commit).partition(b"\n")[0].removeprefix(b"tree ").decode()

    def sizes(self, files: Sequence[str]) -> list[int | None]:
        unknown = [blob for blob in dict.fromkeys(files) if blob not in self._sizes]
        for start in range(0, len(unknown), _REQUESTS_AT_ONCE):
            batch = unknown[start : start + _REQUESTS_AT_ONCE]
            self._sizes |= self._ask("".join(f"info {blob}\n" for blob in batch), partial(_sizes_in, batch))
        return [self._sizes[blob] for blob in files]

    def close(self) -> None:
        if git := self._gits.pop(os.getpid(), None):
            # Forked children may still hold its input open, so it would not end by itself.
            git.kill()
            git.wait()
            for pipe in filter(None, (git.stdin, git.stdout)):
                with suppress(OSError):
                    pipe.close()

    def _ask(self, requests: str, read_answers: Callable[[IO[bytes]], Answer], *, may_repeat: bool = True) -> Answer:
        if os.getpid() not in self._gits:
            self._gits[os.getpid()] = start_git(self._git_dir, "cat-file", "--batch-command")
        git = self._gits[os.getpid()]
        try:
            os.write(cast(IO[bytes], git.stdin).fileno(), requests.encode())
            return read_answers(cast(IO[bytes], git.stdout))
        except OSError:
            self.close()
            if not may_repeat:
                raise
        # That git may have been killed, and a sound file would then be passed over as damaged.
        return self._ask(requests, read_answers, may_repeat=False)


def _size_in(answers: IO[bytes]) -> int | None:
    if not (header := answers.readline()).endswith(b"\n"):
        raise OSError("git stopped on an object that is damaged or was never fetched")
    size = header.split()[-1]
    return int(size) if size.isdigit() else None


def _sizes_in(names: Sequence[str], answers: IO[bytes]) -> dict[str, int | None]:
    return {name: _size_in(answers) for name in names}


def _content_in(answers: IO[bytes]) -> bytes | None:
    if (size := _size_in(answers)) is None:
        return None
    data = answers.read(size)
    if answers.read(1) != b"\n":
        raise OSError("the object is damaged")
    return data


def _parse_tree(data: bytes, id_bytes: int) -> Listing[str]:
    """Each entry is an octal mode, a space, a name, a NUL and a binary id."""
    listing: Listing[str] = Listing()
    start = 0
    while start < len(data):
        end = data.find(b"\0", start)
        if end < 0 or end + id_bytes >= len(data):
            raise OSError("a tree is damaged")
        mode, _, name = data[start:end].decode(errors="surrogateescape").partition(" ")
        start = end + 1 + id_bytes
        if is_junk(name):
            continue
        name = clean_name(name)
        if name in ("", ".", "..") or "/" in name:
            listing.refused[name] = "its name is not valid in git"
        elif mode.startswith("100"):
            listing.files[name] = data[end + 1 : start].hex()
        elif mode in ("40000", "040000"):
            listing.folders[name] = data[end + 1 : start].hex()
        elif mode == "160000":
            listing.refused[f"{name}/"] = SUBMODULE
        else:
            listing.refused[name] = LINK
    return listing
