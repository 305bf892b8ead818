"""What the worker asks of the engine's process, and what it is told in return."""

from collections.abc import Callable

import msgspec

from dashboard.scans.child.rows import FileRows, Values
from detector.options import Conventions
from detector.report import UnreadLanguage
from detector.sources import Limits


class Order(msgspec.Struct, kw_only=True):
    """What every kind of request says."""

    path: str
    cache: str
    conventions: Conventions
    limits: Limits
    memory_bytes: int


class Request(Order, kw_only=True):
    revision: str | None = None
    # Content ids whose text the database has already.
    stored_texts: frozenset[str]
    # In place of those in the source's testcensus.toml.
    file_conventions: Conventions | None = None


class Reading(msgspec.Struct, tag=True):
    done: int
    total: int


class Summary(msgspec.Struct, tag=True):
    """The first of the results. `steps` counts the files and texts that follow."""

    modules: list[Values]
    skipped: list[Values]
    unread_languages: list[UnreadLanguage]
    parsed_files: int
    steps: int


class Files(msgspec.Struct, tag=True):
    files: list[FileRows]


class Texts(msgspec.Struct, tag=True):
    compressed_by_id: dict[str, bytes]


class Digest(msgspec.Struct, tag=True):
    """All that is kept of one of many scans, in a form that the asker chose."""

    key: str
    body: bytes


class Finished(msgspec.Struct, tag=True):
    pass


class Failed(msgspec.Struct, tag=True):
    code: str
    cause: str
    next_step: str


Result = Reading | Summary | Files | Texts | Digest
Message = Result | Finished | Failed
Send = Callable[[Result], None]
