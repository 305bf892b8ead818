"""An archive stored as its difference from an earlier one of the same repository, its base.

A delta is two lines that name itself and its base, then a Zstandard stream of steps. Each step copies a range of
the base, or brings bytes of its own. Both archives are taken without their gzip, which would hide what they share.
"""

import gzip
import mmap
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import IO

import zstandard

from detector.sources.base import MEGABYTE

LARGEST_CONTENT = 512 * MEGABYTE
TAR_BLOCK = 512

# An offset in the base and a length. The two offsets below are followed by that many bytes.
_STEP = struct.Struct("<qI")
_OWN_BYTES, _DIGEST = -1, -2
_ZIP_MEMBER = re.compile(rb"PK\x03\x04.{22}(..)(..)", re.DOTALL)
_ZIP_INDEX = b"PK\x01\x02"
_MOST_ZIP_CUTS = 1_000_000


class Unfit(Exception):
    """The archive is too large for a delta, or a delta does not give its archive back."""


def base_of(stored: Path, name: str) -> str | None:
    """None for a whole archive. No upload can pose as a delta, since it gets its random name only once it is here."""
    with stored.open("rb") as file:
        return base_in(file, name)


def base_in(file: IO[bytes], name: str) -> str | None:
    """Like `base_of`, and leaves the file at its start."""
    file.seek(0)
    base = file.readline(300).decode().rstrip() if file.read(len(_mark(name))) == _mark(name) else None
    file.seek(0)
    return base


def content_of(archive: Path, copy: Path, tick: Callable[[], None] = lambda: None) -> Path:
    """The archive itself, or else `copy`, filled with it without its gzip."""
    with archive.open("rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    if not is_gzip:
        if archive.stat().st_size > LARGEST_CONTENT:
            raise Unfit
        return archive
    with gzip.open(archive) as source, copy.open("wb") as target:
        while chunk := source.read(MEGABYTE):
            if target.tell() > LARGEST_CONTENT:
                raise Unfit
            target.write(chunk)
            tick()
    return copy


def write_delta(content: Path, name: str, base: Path, base_name: str, delta: Path) -> None:
    with _mapped(base) as old, _mapped(content) as new, delta.open("wb") as file:
        file.write(_mark(name) + f"{base_name}\n".encode())
        with zstandard.ZstdCompressor(level=6).stream_writer(file) as stream:
            for offset, start, end in _steps(old, new):
                stream.write(_STEP.pack(offset, end - start))
                if offset == _OWN_BYTES:
                    stream.write(new[start:end])
            digest = sha256(new).digest()
            stream.write(_STEP.pack(_DIGEST, len(digest)) + digest)


def apply_delta(delta: Path, base: Path, content: Path, tick: Callable[[], None] = lambda: None) -> None:
    """Raises Unfit unless `content` comes out as it went in."""
    digest = sha256()
    with delta.open("rb") as file, base.open("rb") as old, content.open("wb") as target:
        file.readline()
        file.readline()
        steps = zstandard.ZstdDecompressor().stream_reader(file)
        try:
            while (step := _STEP.unpack(steps.read(_STEP.size)))[0] != _DIGEST:
                offset, length = step
                if offset != _OWN_BYTES:
                    old.seek(offset)
                digest.update(chunk := (steps if offset == _OWN_BYTES else old).read(length))
                target.write(chunk)
                tick()
            if steps.read(step[1]) != digest.digest():
                raise Unfit
        except (struct.error, zstandard.ZstdError) as error:
            raise Unfit from error


def _mark(name: str) -> bytes:
    return f"TestCensus delta 1 {name}\n".encode()


@contextmanager
def _mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        yield mapped


def _steps(old: mmap.mmap, new: mmap.mmap) -> Iterator[tuple[int, int, int]]:
    """Each range of `new`, after its offset in `old`. Neighbours are joined, up to a megabyte."""
    offsets = {hash(old[start:end]): start for start, end in _pieces(old)}
    run_offset, run_start = _OWN_BYTES, 0
    for start, end in _pieces(new):
        piece = new[start:end]
        following = run_offset if run_offset == _OWN_BYTES else run_offset + start - run_start
        found = (following, offsets.get(hash(piece), _OWN_BYTES))
        offset = next((at for at in found if at != _OWN_BYTES and old[at : at + len(piece)] == piece), _OWN_BYTES)
        if offset != following or end - run_start > MEGABYTE:
            yield run_offset, run_start, start
            run_offset, run_start = offset, start
    yield run_offset, run_start, len(new)


def _pieces(data: mmap.mmap) -> Iterator[tuple[int, int]]:
    """Cuts members' content from their headers, which hold times that change. A wrong cut only costs bytes."""
    cuts, step = [0], TAR_BLOCK
    if data[:2] == b"PK":
        step = MEGABYTE
        for member in _ZIP_MEMBER.finditer(data):
            content_at = member.end() + sum(int.from_bytes(size, "little") for size in member.groups())
            if member.start() >= cuts[-1] and content_at < len(data) and len(cuts) < _MOST_ZIP_CUTS:
                cuts += [member.start(), content_at]
        cuts.append(max(data.find(_ZIP_INDEX, cuts[-1]), cuts[-1]))
    for first, last in pairwise([*cuts, len(data)]):
        yield from ((start, min(start + step, last)) for start in range(first, last, step))
