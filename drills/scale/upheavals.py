"""Scans in which every test of the largest repository has changed, for the comparisons that can leave nothing out."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import transaction

from dashboard.scans.batches import batches
from dashboard.scans.models import Scan, ScanFile, Test, TestInfo
from drills.scale.landmarks import largest_repository

_TESTS_AT_A_TIME = 2000


def _migrate(file: TestInfo, tests: list[Test]) -> None:
    file.curated_framework = ""
    for test in tests:
        test.framework = "kotest"


def _move(file: TestInfo, tests: list[Test]) -> None:
    file.path = f"moved/{file.path}"
    for test in tests:
        test.declared_path = test.declared_path and f"moved/{test.declared_path}"


# By the landmark that stands for the scan's id.
UPHEAVALS: dict[str, Callable[[TestInfo, list[Test]], None]] = {"migrated_scan": _migrate, "moved_scan": _move}


@cache
@transaction.atomic
def scan_after(upheaval: str) -> int:
    """Stores a changed copy of the current scan's tests, as a branch."""
    scan: Any = largest_repository().current_scan
    files = list(TestInfo.objects.linked_to(scan).filter(test_count__gt=0).values_list("pk", "test_count"))
    scan.pk, scan.on_mainline = None, False
    scan.save()
    for batch in batches(files, lambda file: file[1], _TESTS_AT_A_TIME):
        _copy([pk for pk, _ in batch], scan, UPHEAVALS[upheaval])
    return int(scan.pk)


def _copy(file_ids: list[int], scan: Scan, change: Callable[[TestInfo, list[Test]], None]) -> None:
    files: list[Any] = list(TestInfo.objects.filter(pk__in=file_ids).prefetch_related("tests"))
    copies = [(file, list(file.tests.all())) for file in files]
    for file, tests in copies:
        change(file, tests)
        file.pk, file.digest = None, f"{scan.pk}/{file.pk}"
    TestInfo.objects.bulk_create(files)
    ScanFile.objects.bulk_create(ScanFile(scan=scan, info=file) for file in files)
    for file, tests in copies:
        for test in tests:
            test.pk, test.info = None, file
    Test.objects.bulk_create(test for _, tests in copies for test in tests)
