import pytest
from django.db import IntegrityError, connection, transaction

from dashboard.scans import statistics
from dashboard.scans.bulk import insert
from dashboard.scans.models import ScanFile, SkippedFile


def classes(count):
    return {f"src/main/java/C{number}.java": f"class C{number} {{}}" for number in range(count)}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="runs under scripts/test --postgres")
def test_the_planner_knows_a_new_scan_before_it_is_counted(team, repository, make_scan):
    make_scan(repository, classes(250))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    scan = make_scan(team.repositories.create(name="other"), classes(300))
    assert statistics.expected_files(scan) == 300


@pytest.mark.parametrize("text", ["", "\\N", "\\.", "a\tb\nc\r\\", "%s 'é' \"😀\""])
def test_inserted_text_stays_text(repository, text):
    scan = repository.scans.create(kind="archive")
    insert(SkippedFile, ("scan_id", "path", "reason"), [(scan.pk, text, text)])
    assert list(SkippedFile.objects.values_list("path", "reason")) == [(text, text)]


def test_a_refused_insert_raises_djangos_own_error(repository):
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(ScanFile, ("scan_id", "info_id"), [(None, None)])
