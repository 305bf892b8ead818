"""A list's download is read and sorted in another way than its page."""

import pytest

from dashboard.migration.lists import base
from dashboard.scans.models import Derived
from tests.dashboard.migration import shop
from tests.support.downloads import rows_of

ASKED = {
    "classes": (["class", "readiness", "tests"], [{"q": "powermock"}, {"owner": "@ada"}]),
    "files": (["path", "state", "old", "new"], [{"q": "LEGACY\\src"}, {"only": "imports"}]),
    "tests": (["name", "path", "framework"], [{"q": "CartTest#case1()"}, {"state": "left", "module": "core"}]),
}


@pytest.mark.parametrize("page", ASKED)
def test_it_has_the_rows_of_the_page_in_their_order(reader, scan, monkeypatch, page):
    monkeypatch.setattr(base, "_ROWS_AT_A_TIME", 2)
    sorts, filters = ASKED[page]
    for asked in [*({"sort": sign + key} for key in sorts for sign in ("", "-")), *filters]:
        shown = reader.get(page, **asked).context["list"]
        expected = [list(shown.csv_row(row)[:2]) for row in shown.rows]
        assert [list(row.values())[:2] for row in rows_of(reader.get(page, format="csv", **asked))] == expected != []


def test_classes_that_tie_come_by_old_framework_and_then_by_path(reader, scan, set_goal):
    set_goal(sources=["junit3", "junit4"])
    rows = rows_of(reader.get("classes", format="csv", sort="-tests"))
    assert [row["path"] for row in rows] == [shop.BLOCKED, shop.READY, shop.OLDEST, shop.REWRITE, shop.MIXED]


@pytest.mark.parametrize("page", ASKED)
def test_it_works_out_nothing_but_the_sums(reader, scan, page):
    Derived.objects.all().delete()
    assert rows_of(reader.get(page, format="csv"))
    assert [each.name for each in Derived.objects.all()] == [f"{scan.pk}:migration-sums"]
