"""The OLD and the NEW of `diff` and `check`."""

from pathlib import Path
from typing import NamedTuple

from dashboard.cli.progress import progress_bar
from detector.config import Config, config_of, config_or_problem
from detector.engine import ScanResult, is_wanted, scan_with
from detector.errors import InputError
from detector.reading.store import FactsStore
from detector.sources import Source, open_source


class Sides(NamedTuple):
    old: ScanResult
    new: ScanResult
    config_changed: bool
    # What is wrong with OLD's testcensus.toml. That stops nothing, or no commit could repair it.
    old_problem: str


def scan_both(
    old: str, new: str, repository: Path | None, cache: Path | None, *, under_new_config: bool = False
) -> Sides:
    """A file that both sides have is parsed once. A side with no sources has no tests."""
    store = FactsStore(cache)

    def read(source: Source, config: Config, label: str) -> ScanResult:
        with progress_bar(label) as progress:
            return scan_with(store, source, progress=progress, config=config)

    # Both are opened first, so that a mistake in NEW shows before OLD is scanned.
    with _open_side(old, repository) as old_source, _open_side(new, repository) as new_source:
        new_config = config_of(new_source)
        old_config, problem = config_or_problem(old_source)
        before = read(old_source, new_config if under_new_config or problem else old_config, "Reading OLD")
        return Sides(before, read(new_source, new_config, "Reading NEW"), old_config != new_config, problem)


def _open_side(name: str, repository: Path | None) -> Source:
    if not name.strip():
        # As a path it would be the working directory, which an unset variable in CI should not mean.
        raise InputError("not-found", "OLD or NEW is empty.", "Name two folders, archives or revisions.")
    if repository is not None:
        return open_source(repository, is_wanted, revision=name)
    try:
        return open_source(Path(name), is_wanted)
    except InputError as error:
        if error.code not in ("not-found", "bare-repository"):
            raise
        next_step = "Give a folder or an archive, or add --repo PATH to compare two revisions."
        raise InputError(error.code, error.cause, next_step) from None
