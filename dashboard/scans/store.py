"""Writes what the engine's process sends, a batch to a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from dashboard.repositories.models import Repository
from dashboard.scans import hooks, statistics, tallies
from dashboard.scans.attempts import Attempt
from dashboard.scans.bulk import insert
from dashboard.scans.child import rows
from dashboard.scans.child.messages import Files, Reading, Result, Summary, Texts
from dashboard.scans.child.rows import FileRows
from dashboard.scans.models import Finding, Module, Scan, ScanFile, Signal, SkippedFile, SourceText, Test, TestInfo


class Store:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._scan = attempt.scan
        self._repository_id = attempt.scan.repository_id
        self._linked: set[str] = set()
        self._steps_done = 0

    def accept(self, result: Result) -> None:
        match result:
            case Reading(done, total):
                self._attempt.enter(Scan.Stage.READING, done, total)
            case Summary():
                self._write_summary(result)
            case Files(files):
                with self._batch(len(files)):
                    self._write_files(files)
            case Texts(texts):
                with self._batch(len(texts)):
                    self._write_texts(texts)

    def finish(self) -> None:
        """Done is marked last, and pages show only done scans."""
        self._attempt.write()
        statistics.refresh_if_misleading(self._scan, len(self._linked))
        hooks.files_stored.send(sender=Scan, scan=self._scan)
        self._attempt.write()
        tallies.recount(self._scan, self._attempt)
        self._attempt.finish()

    @contextmanager
    def _batch(self, steps: int) -> Iterator[None]:
        self._steps_done += steps
        with transaction.atomic():
            self._attempt.write(progress_done=self._steps_done)
            # Two scans of one repository take turns, or both would insert the rows that they share.
            Repository.objects.select_for_update(no_key=True).get(pk=self._repository_id)
            yield

    def _write_summary(self, summary: Summary) -> None:
        scan_id = self._scan.pk
        with transaction.atomic():
            self._attempt.enter(Scan.Stage.SAVING, 0, summary.steps)
            unread = [(each.language, each.files) for each in summary.unread_languages]
            self._attempt.write(parsed_files=summary.parsed_files, unread_pairs=unread)
            insert(Module, ("scan_id", *rows.MODULE_COLUMNS), [(scan_id, *each) for each in summary.modules])
            insert(SkippedFile, ("scan_id", *rows.SKIPPED_COLUMNS), [(scan_id, *each) for each in summary.skipped])

    def _write_files(self, batch: list[FileRows]) -> None:
        # Two names that differ only in bytes that are no UTF-8 can come to one row.
        files = {file.digest: file for file in batch if file.digest not in self._linked}
        self._linked.update(files)
        ids = self._ids_of(list(files))
        new = [file for digest, file in files.items() if digest not in ids]
        insert(
            TestInfo,
            ("repository_id", "curated_role", "curated_framework", *rows.FILE_COLUMNS, *rows.EXCLUSION_COLUMNS),
            [(self._repository_id, "", "", *file.file) for file in new],
        )
        ids |= self._ids_of([file.digest for file in new])
        for model, columns, part in (
            (Signal, rows.SIGNAL_COLUMNS, "signals"),
            (Test, rows.TEST_COLUMNS, "tests"),
            (Finding, (*rows.FINDING_COLUMNS, *rows.DISMISSAL_COLUMNS), "findings"),
        ):
            values = [(ids[file.digest], *each) for file in new for each in getattr(file, part)]
            insert(model, ("info_id", *columns), values)
        insert(ScanFile, ("scan_id", "info_id"), [(self._scan.pk, info_id) for info_id in ids.values()])

    def _ids_of(self, digests: list[str]) -> dict[str, int]:
        stored = TestInfo.objects.filter(repository=self._repository_id, digest__in=digests)
        return dict(stored.values_list("digest", "pk"))

    def _write_texts(self, texts: dict[str, bytes]) -> None:
        insert(
            SourceText,
            ("repository_id", "content_id", "compressed"),
            [(self._repository_id, *text) for text in texts.items()],
            ignore_conflicts=True,
        )
