"""A git server on loopback that can stop in the middle of one answer, and then go on or cut the connection."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from tests.support.git_server import GitHandler, serve_git

LONGEST_PAUSE_SECONDS = 300


@dataclass
class Pause:
    # Else in the first answer, which lists what the server can do.
    in_pack: bool
    # How much of the answer is sent before it.
    share: float
    cuts: bool = False
    repeats: bool = False
    has_begun: Event = field(default_factory=Event)
    is_over: Event = field(default_factory=Event)

    def fits(self, answer: bytes) -> bool:
        return (self.repeats or not self.has_begun.is_set()) and (b"packfile\n" in answer or not self.in_pack)

    def __str__(self) -> str:
        return "in the pack" if self.in_pack else "in the first answer"


class GitHost:
    url: str
    # For the next answer that it fits.
    pause: Pause | None = None

    def answer(self, request: GitHandler) -> tuple[int, dict[str, str], bytes]:
        status, headers, body = request.ask_git()
        pause = self.pause
        if pause is None or not pause.fits(body):
            return status, headers, body
        sent = int(len(body) * pause.share)
        request.send_head(status, headers, len(body))
        request.wfile.write(body[:sent])
        pause.has_begun.set()
        pause.is_over.wait(LONGEST_PAUSE_SECONDS)
        if not pause.cuts:
            request.wfile.write(body[sent:])
        raise ConnectionAbortedError  # Tells the server that nothing more is to be sent.


@contextmanager
def running_git_host(root: Path) -> Iterator[GitHost]:
    host = GitHost()
    with serve_git(root, host.answer) as host.url:
        yield host
