"""Where a Rust finding stands, and what it is about."""

from detector.findings.base import Fault
from detector.project.paths import name_of
from detector.report import TestRow


def line_in_own_file(row: TestRow) -> int:
    return row.declared_at.line if row.declared_at.path == row.path else 1


def file_fault(rows: list[TestRow], message: str, fix: str) -> Fault:
    path, line = rows[0].path, min(map(line_in_own_file, rows))
    return Fault(path=path, line=line, subject=name_of(path), message=message, fix=fix, rows=rows)


def fault_of_test(row: TestRow, message: str, fix: str) -> Fault:
    subject = "::".join((*row.suite, row.name))
    return Fault(path=row.path, line=line_in_own_file(row), subject=subject, message=message, fix=fix, rows=[row])
