"""What the engine says of a codebase, kept so that many repositories can store it."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec
from zstandard import compress

from dashboard.history.child.census import Census, FileCounts, IdleTest, census_of_report, read_files, read_idle_tests
from dashboard.scans.child.messages import Request, Result, Texts
from dashboard.scans.child.results import produce_results
from detector import engine
from detector.options import Conventions
from detector.sources import Limits, open_source
from drills.company.codebase import LAST_STEP, Codebase

SCANNED_STEPS = range(LAST_STEP - 2, LAST_STEP + 1)


class Recording:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.results: dict[int, list[Result]] = {}
        with tempfile.TemporaryDirectory(prefix="testcensus-company-") as scratch:
            folder, cache = Path(scratch, "source"), Path(scratch, "facts")
            self._write(folder, 0)
            self._oldest = census_of_folder(folder, cache)
            stored: set[str] = set()
            for earlier, step in zip([0, *SCANNED_STEPS], SCANNED_STEPS, strict=False):
                self._write(folder, step, earlier)
                self.results[step] = _results_of(folder, cache, stored)
            self._newest = census_of_folder(folder, cache)

    def past(self) -> Iterator[tuple[int, Census]]:
        """The steps before the scanned ones. At each, a file is as the engine saw it at the first or the last."""
        files = read_files(self._oldest.files), read_files(self._newest.files)
        idle = read_idle_tests(self._oldest.idle_tests), read_idle_tests(self._newest.idle_tests)
        for step in range(SCANNED_STEPS.start):
            yield step, Census(self._packed(step, *files), self._packed(step, *idle))

    def _packed(
        self, step: int, old: list[FileCounts] | list[IdleTest], new: list[FileCounts] | list[IdleTest]
    ) -> bytes:
        files = self.codebase.files
        rows = [row for row in old if files[row.path].changes_at > step]
        rows += [row for row in new if files[row.path].changes_at <= step]
        return compress(msgspec.msgpack.encode(rows))

    def _write(self, folder: Path, step: int, earlier: int | None = None) -> None:
        for path, file in self.codebase.files.items():
            if (text := file.at(step)) == (None if earlier is None else file.at(earlier)):
                continue
            if text is None:
                (folder / path).unlink()
            else:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text)


def census_of_folder(folder: Path, cache: Path | None = None) -> Census:
    with open_source(folder, engine.is_wanted) as source:
        return census_of_report(engine.scan(source, cache=cache).detected)


def _results_of(folder: Path, cache: Path, stored_texts: set[str]) -> list[Result]:
    """Adds the new texts to `stored_texts`."""
    results: list[Result] = []
    request = Request(
        path=str(folder),
        cache=str(cache),
        conventions=Conventions(),
        limits=Limits(),
        memory_bytes=0,  # Only the engine's own process is confined.
        stored_texts=frozenset(stored_texts),
    )
    produce_results(request, results.append)
    stored_texts.update(text_id for each in results if isinstance(each, Texts) for text_id in each.compressed_by_id)
    return results
