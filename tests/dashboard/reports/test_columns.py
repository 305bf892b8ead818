from collections import Counter
from itertools import product
from random import Random

import pytest
from django.test import RequestFactory

from dashboard.reports.columns import Columns, places_of
from dashboard.reports.links import ReportLinks
from dashboard.reports.lists.files import FileList
from dashboard.reports.lists.findings import FindingList
from dashboard.reports.lists.passed_over import PassedOverList
from dashboard.reports.lists.tests import TestList as ListOfTests
from dashboard.reports.report import Report
from drills.company.codebase import LAST_STEP, Codebase
from drills.company.curating import curate
from tests.support.report_pages import BASE, CART, SHOP


@pytest.mark.parametrize(("rows", "letters"), [(0, 1), (300, 3), (3000, 6), (90_000, 14)])
def test_search_order_and_counts_are_those_of_plain_python(rows, letters):
    """The sizes take codes of one, two and four bytes."""
    random = Random(rows)
    texts = ["".join(random.choices("aAbé.", k=letters)) if random.random() < 0.95 else "" for _ in range(rows)]
    column = (columns := Columns.of(["text"], enumerate(texts)))["text"]
    everything = places_of(columns.every_row())

    for word in ("a", "B.", "é.a", "abab", "z", "a" * 40):
        expected = [at for at, text in enumerate(texts) if word.lower() in text.lower()]
        assert places_of(column.containing(word)).tolist() == expected
    for descending in (False, True):
        expected = sorted(range(rows), key=texts.__getitem__, reverse=descending)
        assert column.in_order(everything, descending=descending).tolist() == expected
    assert column.counts(everything) == Counter(texts)


def test_a_word_is_not_found_across_two_values():
    assert not Columns.of(["text"], [(1, "ab"), (2, "cd")])["text"].containing("bc").any()


WORDS = (
    "cart",
    "CartTest#totals()",
    "shop\\Cart",
    "RETRIES new",
    "größe",
    "GRÖßE",
    "%",
    "_",
    "runner finds",
    "nowhere",
)
VALUES = (CART, BASE, "größe", "Slow", "@Nested", "junit", "any", "none", "no-engine", "open", "1", "x")


def test_a_page_and_its_download_have_the_same_rows_in_the_same_order(repository, make_scan, admin):
    files = SHOP | Codebase(120, seed=2, files_in_a_module=20).at(LAST_STEP)
    scan = make_scan(repository, files | {"src/test/java/GrößeTest.java": SHOP[CART].replace("CartTest", "GrößeTest")})
    curate(repository, admin)

    def listing(kind, **query):
        return kind(Report(RequestFactory().get("/", query), repository, scan, ReportLinks(repository, scan), ""))

    for kind in (ListOfTests, FileList, FindingList, PassedOverList):
        queries = [{"sort": sign + key} for sign, key in product(("", "-"), kind.sorted_fields)]
        queries += [{"q": word} for word in WORDS]
        for each in listing(kind).filters():
            queries += [{each.name: value} for value in [*each.options, *(VALUES if not each.options else ["any"])]]
        sizes = set()
        for query in queries:
            rows = listing(kind, **query)
            ids = rows.indexed.ids[rows.in_order(rows.places)].tolist()
            assert ids == list(rows.rows().values_list("pk", flat=True)), (kind, query)
            sizes.add(len(ids))
        assert len(sizes) > 1
