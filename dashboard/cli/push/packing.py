"""The smallest archive whose scan equals that of all the files.

Only what a scan reads is sent with its content. What it merely notices is sent empty: a file in a language that has
no reader, a link, and what makes a folder be left out.
"""

import gzip
import io
import sys
import tarfile
from itertools import accumulate
from typing import NamedTuple

from dashboard.cli.push.files import File, Files, unreadable
from detector.engine import is_wanted
from detector.errors import InputError
from detector.languages.unread import unread_languages
from detector.report import Skipped, UnreadLanguage
from detector.sources.archive.members import Member, MemberTree
from detector.sources.archive.tar_format import SUBMODULE_COMMENT
from detector.sources.base import Limits
from detector.sources.layout import MARKS_OF_A_FOLDER, MARKS_OF_A_PROJECT
from detector.sources.listing import SUBMODULE, clean_name
from detector.sources.selection import Selection

# The server drops one folder that wraps everything. Without this one, it could be the repository's own.
TOP_FOLDER = "source"
STAND_IN = ".keep"
# Limits are for the server to set.
_NO_LIMITS = Limits(file_bytes=sys.maxsize, unpacked_bytes=sys.maxsize, file_count=sys.maxsize)


class Package(NamedTuple):
    archive: bytes
    # The files whose content is in it.
    paths: list[str]


class _Outline(NamedTuple):
    """All that a scan learns from the names of the files."""

    read: list[str]
    skipped: list[Skipped]
    unread: list[UnreadLanguage]


def pack(files: Files) -> Package:
    """The same files give the same bytes."""
    files = {clean_name(path).replace("\\", "/"): file for path, file in files.items()}
    outline = _outline(files) if files else _Outline([], [], [])
    if not outline.read:
        raise InputError(
            "no-sources",
            "There are no source or build files to push.",
            "Check the path. In a git checkout only committed files count, or with --uncommitted the tracked ones.",
        )
    noticed = _noticed(files, outline)
    contents = {path: files[path] for path in outline.read}
    if _outline(noticed | contents) != outline:
        # A rare layout, such as modules inside a folder that is left out. With every name it is sure to be the same.
        noticed = {path: File(refusal=file.refusal) for path, file in files.items()}
    return Package(_archive(noticed | contents), outline.read)


def _outline(files: Files) -> _Outline:
    tree = MemberTree(_NO_LIMITS)
    for path, file in files.items():
        tree.add(f"{TOP_FOLDER}/{path}", Member(), file.refusal)
    tree.add(f"{TOP_FOLDER}/{STAND_IN}", Member())
    selection = Selection(tree, tree.root(), is_wanted, _NO_LIMITS)
    read = [path for path, _, _ in selection.files]
    return _Outline(read, selection.skipped, unread_languages(selection.unwanted_suffixes))


def _noticed(files: Files, outline: _Outline) -> Files:
    left_out = {each.path for each in outline.skipped if each.path.endswith("/") and each.reason != SUBMODULE}
    noticed = {folder + STAND_IN: File() for folder in left_out}
    holds_sources = {folder for path in outline.read for folder in _folders_above(path)}
    for path, file in files.items():
        folders, name = _folders_above(path), path.rpartition("/")[2]
        if not left_out.isdisjoint(folders):
            if folders[-1] in left_out and name in MARKS_OF_A_FOLDER:
                noticed[path] = File(refusal=file.refusal)
            continue
        if file.refusal or name in MARKS_OF_A_FOLDER or name in MARKS_OF_A_PROJECT or _is_unread(name):
            noticed[path] = File(refusal=file.refusal)
        # These mark a module even when they hold only resources.
        source_sets = (folder for folder in folders if f"/{folder}".endswith(("/src/main/", "/src/test/")))
        noticed |= {folder + STAND_IN: File() for folder in source_sets if folder not in holds_sources}
    return noticed


def _folders_above(path: str) -> list[str]:
    return list(accumulate(f"{name}/" for name in path.split("/")[:-1]))


def _is_unread(name: str) -> bool:
    stem, _, suffix = name.rpartition(".")
    return bool(stem and unread_languages({suffix: 1}))


def _archive(files: Files) -> bytes:
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as stream,
        tarfile.open(fileobj=stream, mode="w", encoding="utf-8") as archive,
    ):
        for path, file in sorted(files.items()):
            info, content = tarfile.TarInfo(f"{TOP_FOLDER}/{path}"), b""
            if file.refusal == SUBMODULE:
                info.type, info.mode, info.pax_headers = tarfile.DIRTYPE, 0o755, {"comment": SUBMODULE_COMMENT}
            elif file.refusal:
                info.type, info.linkname = tarfile.SYMTYPE, STAND_IN
            else:
                content = _content(path, file)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()


def _content(path: str, file: File) -> bytes:
    try:
        return file.read()
    except OSError:
        raise unreadable(path) from None
