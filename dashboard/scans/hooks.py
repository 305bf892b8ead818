"""Where curation and history join a scan, so that this app need not know of them."""

from typing import Any

from django.dispatch import Signal

from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from detector.options import Conventions

# With `scan`: its rows are written, and its tallies are not yet counted.
files_stored = Signal()

# With `scan`: in the transaction that marks it done, once it is settled whether it is the current scan.
scan_done = Signal()

# With `repository`: a receiver returns the Conventions to scan it with.
conventions_wanted = Signal()

# With `scan`: a receiver may return Conventions that take the place of those in its testcensus.toml.
file_conventions_wanted = Signal()


def conventions_of(repository: Repository) -> Conventions:
    answers: list[tuple[Any, Any]] = conventions_wanted.send(sender=Repository, repository=repository)
    return next((answer for _, answer in answers if answer is not None), Conventions())


def file_conventions_of(scan: Scan) -> Conventions | None:
    answers: list[tuple[Any, Any]] = file_conventions_wanted.send(sender=Scan, scan=scan)
    return next((answer for _, answer in answers if answer is not None), None)
