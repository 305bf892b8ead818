import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from dashboard.scans import report
from dashboard.scans.snapshot import ScanIsGone
from tests.support.scans import CART_TEST, SHOP, junit4, report_bytes


def elsewhere(work):
    """On a connection of its own."""

    def run():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", ["exclude", "delete"])
def test_a_change_in_the_middle_of_a_report_does_not_show(repository, make_scan, change):
    scan = make_scan(repository, SHOP)
    whole = report_bytes(scan)
    changes = {
        "exclude": lambda: repository.overrides.create(pattern=CART_TEST, excluded=True, reason="Why"),
        "delete": lambda: repository.scans.all().delete(),
    }
    pieces = report.report_json(scan)
    start = next(pieces)
    elsewhere(changes[change])

    assert start + b"".join(pieces) == whole


@pytest.mark.django_db(transaction=True)
def test_a_report_that_is_dropped_leaves_the_connection_free_to_write(repository, make_scan):
    pieces = report.report_json(make_scan(repository, SHOP))
    for _ in range(3):
        next(pieces)
    pieces.close()

    assert make_scan(repository, SHOP).status == "done"


def test_a_download_of_a_scan_that_went_meanwhile_breaks_off(client, viewer, repository, make_scan):
    scan = make_scan(repository, SHOP)
    client.force_login(viewer)
    response = client.get(f"/repositories/{repository.pk}/tests/?format=csv")
    repository.scans.all().delete()

    with pytest.raises(ScanIsGone):
        b"".join(response.streaming_content)
    with pytest.raises(ScanIsGone):
        report_bytes(scan)


def test_the_size_of_the_pieces_changes_nothing(repository, make_scan, monkeypatch):
    files = {f"src/test/java/shop/Cart{n}Test.java": junit4(f"Cart{n}Test", "adds", "sums") for n in range(5)}
    scan = make_scan(repository, files)
    whole = report_bytes(scan)
    monkeypatch.setattr(report, "ROWS_IN_A_PIECE", 3)

    assert report_bytes(scan) == whole
    assert len(json.loads(whole)["tests"]) == 10
