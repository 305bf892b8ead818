"""The rows of files whose reader may only have sketched them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from detector.project.project import Project
from detector.project.sketched import SketchedFile
from detector.report import FileRow, TestRow
from detector.roles import file_row, main_frameworks

File = TypeVar("File", bound=SketchedFile[Any])


def file_rows(
    project: Project, files: Iterable[File], tests: list[TestRow], describe: Callable[[File, str | None], FileRow]
) -> list[FileRow]:
    """`describe` gets a file and the framework of its tests. It may have to parse the file, so it is often spared."""
    main = main_frameworks(tests)
    if project.describes_files:
        return [describe(file, main.get(file.path)) for file in files]
    return [file_row(file.source, file.module, "", []) for file in files if file.path in main]
