"""One table for each pair of frameworks. A pair that is not here is not assessed.

A new pair is a module here. Its ecosystem's survey fills in `FileRow.class_uses` with the names that the table uses.
"""

from detector.migration.knowledge import Table
from detector.migration.tables.jest import JEST_TO_VITEST
from detector.migration.tables.junit3 import JUNIT3_TO_JUNIT4, JUNIT3_TO_JUNIT5
from detector.migration.tables.junit4 import JUNIT4_TO_JUNIT5
from detector.migration.tables.testng import TESTNG_TO_JUNIT5
from detector.migration.tables.unittest import UNITTEST_TO_PYTEST

TABLES: dict[tuple[str, str], Table] = {
    (table.source, table.target): table
    for table in (
        JUNIT4_TO_JUNIT5,
        JUNIT3_TO_JUNIT5,
        JUNIT3_TO_JUNIT4,
        TESTNG_TO_JUNIT5,
        UNITTEST_TO_PYTEST,
        JEST_TO_VITEST,
    )
}
