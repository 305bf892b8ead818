"""One scan: source -> facts -> project -> report."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec

from detector.config import FILE_NAME, Config, config_of
from detector.config.applying import curated
from detector.ecosystems import surveys_for
from detector.ecosystems.uncounted import uncounted_frameworks
from detector.errors import InputError
from detector.languages import CODEOWNERS, LANGUAGES, language_of
from detector.languages.unread import in_words, unread_languages
from detector.options import Conventions
from detector.project.modules import modules_of
from detector.project.project import Project
from detector.reading.store import FactsStore, Progress
from detector.report import Report
from detector.roles import assign_roles
from detector.sources import Source

__all__ = ["Progress", "ScanResult", "is_wanted", "scan", "scan_with"]


class ScanResult(msgspec.Struct):
    # Under the exclusions and dismissals of `config`.
    report: Report
    # Kept out of the report, which is the same for every encoding and line end of one text.
    content_ids: dict[str, str]
    parsed_files: int
    config: Config = Config()
    uncurated: Report | None = None

    @property
    def detected(self) -> Report:
        """With the files that testcensus.toml excludes, and the findings that it dismisses."""
        return self.uncurated or self.report


def is_wanted(path: str) -> bool:
    """Whether a scan reads this file: source in a supported language, a build file, or testcensus.toml."""
    return language_of(path) is not None or path == FILE_NAME


def scan(
    source: Source,
    *,
    conventions: Conventions | None = None,
    cache: Path | None = None,
    progress: Progress | None = None,
    config: Config | None = None,
) -> ScanResult:
    """Raises InputError when the source holds no source files. Forks, so call it from a single thread."""
    result = scan_with(FactsStore(cache), source, conventions=conventions, progress=progress, config=config)
    if not result.detected.files:
        raise no_sources(result.detected)
    return result


def scan_with(
    store: FactsStore,
    source: Source,
    *,
    conventions: Conventions | None = None,
    progress: Progress | None = None,
    describes_files: bool = True,
    config: Config | None = None,
) -> ScanResult:
    """A scan that shares its facts with others. A source with no source files gives an empty report.

    `config` takes the place of the source's own testcensus.toml. `conventions` lie over those of either.
    """
    config = config or config_of(source)
    parsed_before = store.parsed_files
    with _garbage_collection_paused():
        files, unread = store.read_all(source, progress)
        read_whole = partial(store.read_whole, source)
        skipped = [*source.skipped, *unread]
        project = Project(
            files,
            (conventions or Conventions()).over(config.conventions),
            read_whole,
            describes_files=describes_files,
            passed_over=[each.path for each in skipped],
        )
        report = _surveyed(project)
        report.skipped += skipped
        uncounted = uncounted_frameworks(project, report) if describes_files else []
        report.unread_languages = unread_languages(source.unwanted_suffixes, uncounted)
        if project.files_in(CODEOWNERS):
            from detector.owners import assign_owners

            assign_owners(project, report.files)
        report.sort()
        store.save()
    content_ids = {file.path: file.content_id for file in files if file.language.is_source}
    return ScanResult(curated(report, config), content_ids, store.parsed_files - parsed_before, config, report)


def _surveyed(project: Project) -> Report:
    parts = []
    for survey in surveys_for(project):
        part = Report(files=[], tests=[], findings=[], skipped=[], modules=[])
        survey(project, part)
        assign_roles(part.files, part.tests)
        parts.append(part)
    return Report(
        files=[file for part in parts for file in part.files],
        tests=[test for part in parts for test in part.tests],
        findings=[finding for part in parts for finding in part.findings],
        skipped=[skipped for part in parts for skipped in part.skipped],
        modules=modules_of(parts),
    )


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """A scan makes many objects and frees few, so collections would only walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # Moves them to the oldest generation, or the very next allocation would start that walk.
            gc.freeze()
            gc.unfreeze()
            gc.enable()


def no_sources(report: Report) -> InputError:
    labels = ", ".join(sorted({language.label for language in LANGUAGES.values() if language.is_source}))
    cause = f"No source files were found in a language that TestCensus reads ({labels})."
    if report.unread_languages:
        cause += f" It has {in_words(report.unread_languages)}."
    if report.skipped:
        first = report.skipped[0]
        cause += f" {len(report.skipped)} were passed over, such as {first.path}: {first.reason}."
    return InputError("no-sources", cause, "Check that this is the repository's source, and not its build output.")
