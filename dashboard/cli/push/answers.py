"""The server's answers, as far as a push reads them."""

import msgspec


class Progress(msgspec.Struct):
    stage: str
    done: int
    total: int


class ScanState(msgspec.Struct):
    id: int
    status: str
    url: str
    error: str | None = None
    progress: Progress | None = None

    @property
    def is_unfinished(self) -> bool:
        return self.status in ("queued", "running")


class Base(msgspec.Struct):
    id: int
    relation: str
    ref: str | None
    commit: str | None
    compare_url: str


class Accepted(ScanState, kw_only=True):
    on_default_branch: bool
    bases: list[Base]


class RescannedBase(ScanState, kw_only=True):
    compare_url: str


class Problem(msgspec.Struct):
    detail: str
