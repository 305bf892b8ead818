"""Tells PostgreSQL's planner of a new scan.

While its statistics list every scan that they saw, it takes any other to have one file. It then joins the scan's files
with the repository's pair by pair, in quadratic time, until autovacuum comes round.
"""

import json

from django.db import connection

from dashboard.scans.models import Scan, ScanFile, TestInfo

# With fewer, even the worst plan takes a few milliseconds.
FEWEST_FILES = 200
# An estimate above this was made from the other scans' sizes, and gives a sound plan.
MOST_ROWS_OF_AN_UNKNOWN_SCAN = 10


def refresh_if_misleading(scan: Scan, files: int) -> None:
    if connection.vendor != "postgresql" or files < FEWEST_FILES or expected_files(scan) > MOST_ROWS_OF_AN_UNKNOWN_SCAN:
        return
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {ScanFile._meta.db_table} (scan_id)")
        cursor.execute(f"ANALYZE {TestInfo._meta.db_table} (repository_id)")


def expected_files(scan: Scan) -> int:
    [explained] = json.loads(ScanFile.objects.filter(scan=scan).explain(format="json"))
    return int(explained["Plan"]["Plan Rows"])
