"""Runs the engine and hands on its results in batches, each fit for one transaction."""

from collections.abc import Iterator
from pathlib import Path
from time import monotonic

from msgspec.structs import replace
from zstandard import ZstdCompressor

from dashboard.scans.batches import batches
from dashboard.scans.child import rows
from dashboard.scans.child.messages import Files, Reading, Request, Send, Summary, Texts
from detector import engine
from detector.config import config_of
from detector.history import require_complete
from detector.sources import Entry, Source, content_id, open_source
from detector.sources.text import to_utf8

ROWS_IN_A_BATCH = 5000
TEXT_BYTES_IN_A_BATCH = 2 * 1024 * 1024
SECONDS_BETWEEN_PROGRESS = 0.2


def produce_results(request: Request, send: Send) -> None:
    """Rows go first, so that the worker writes them while this process compresses the texts."""
    with open_source(Path(request.path), engine.is_wanted, revision=request.revision, limits=request.limits) as source:
        send(Reading(0, len(source.entries)))
        config = config_of(source)
        if request.file_conventions is not None:
            config = replace(config, conventions=request.file_conventions)
        cache, progress = Path(request.cache), _paced(send)
        scanned = engine.scan(source, conventions=request.conventions, cache=cache, progress=progress, config=config)
        report = scanned.detected
        if request.revision:
            require_complete(report)  # A mirror has every file, so one that cannot be read is a fault of ours.
        results = list(rows.results_by_file(report, scanned.config))
        entries = {entry.path: entry for entry in source.entries}
        # A build file may bear a finding, and the engine need not have its id.
        ids = {
            path: scanned.content_ids.get(path) or content_id(source.read(entries[path]))
            for path in (result.file.path for result in results)
            if path in entries
        }
        new_texts = {each: entries[path] for path, each in ids.items() if each not in request.stored_texts}

        modules = [rows.module_values(module) for module in report.modules]
        skipped = [rows.skipped_values(each) for each in report.skipped]
        steps = len(results) + len(new_texts)
        send(Summary(modules, skipped, report.unread_languages, scanned.parsed_files, steps))
        files = (rows.rows_of(result, ids.get(result.file.path, "")) for result in results)
        for batch in batches(files, lambda file: file.row_count, ROWS_IN_A_BATCH):
            send(Files(batch))
        for texts in batches(_compressed(source, new_texts), lambda text: len(text[1]), TEXT_BYTES_IN_A_BATCH):
            send(Texts(dict(texts)))


def _paced(send: Send) -> engine.Progress:
    due = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal due
        if done == total or monotonic() >= due:
            due = monotonic() + SECONDS_BETWEEN_PROGRESS
            send(Reading(done, total))

    return progress


def _compressed(source: Source, entries_by_id: dict[str, Entry]) -> Iterator[tuple[str, bytes]]:
    compress = ZstdCompressor(level=1).compress
    for text_id, entry in entries_by_id.items():
        yield text_id, compress(to_utf8(source.read(entry)))
