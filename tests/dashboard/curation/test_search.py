import random
import threading

import pytest
from django.db import connection, transaction
from django.urls import reverse

from dashboard.curation import tasks
from dashboard.curation.models import SearchText
from dashboard.curation.removal import remove_repository
from dashboard.curation.search import TRIGRAM_TABLE, indexing, narrowing
from dashboard.curation.search.narrowing import files_that_may_hold
from dashboard.scans.models import Scan, TestInfo
from tests.dashboard.curation.shop import CART, FILES, MAIN, OLD, junit4

TITLES = ["100% of a_b", 'says "hi" OR NOT', "Größe ÉCRAN", "日本語のテスト", "back\\\\slash (x*)", "İstanbul ǅ ﬁn"]
ODD = {"web/odd name.test.js": "".join(f"test('{title}', () => {{}});\n" for title in TITLES)}


def found(browser, model, text, **filters):
    page = browser.get(reverse(f"admin:scans_{model}_changelist", query={"q": text, **filters}))
    return [str(row) for row in page.context["cl"].result_list]


def paths_that_may_hold(*words):
    return {TestInfo.objects.get(pk=pk).path for pk in files_that_may_hold(words)}


def test_the_index_narrows_a_search_by_path_suite_and_name(browser, scan):
    tasks.index_new_files()
    assert paths_that_may_hold("LEGACY") == paths_that_may_hold("oldtest", "works") == {OLD}
    assert paths_that_may_hold("removes") == {CART}
    assert paths_that_may_hold("removes", "works") == set()
    assert found(browser, "test", "EMOV cartt") == ["removes"]
    assert found(browser, "testinfo", "legacy/") == [OLD]


def test_a_narrowed_search_keeps_the_filters_and_the_order(browser, repository, team, scan, make_scan):
    make_scan(team.repositories.create(name="second"), {"src/test/java/CartTest.java": junit4("CartTest", "pays")})
    tasks.index_new_files()
    assert found(browser, "test", "CartTest") == ["pays", "removes", "adds"]
    assert found(browser, "test", "CartTest", repository=repository.pk) == ["adds", "removes"]
    assert found(browser, "test", "CartTest", status="skipped") == []
    assert found(browser, "testinfo", "Cart", repository=repository.pk) == [MAIN, CART]
    assert found(browser, "testinfo", "Cart", role="production") == [MAIN]


def test_what_is_not_indexed_yet_is_found(browser, repository, scan, make_scan):
    tasks.index_new_files()
    make_scan(repository, FILES | {"src/test/java/NewTest.java": junit4("NewTest", "removesAll")})
    assert found(browser, "test", "removes") == ["removesAll", "removes"]
    assert paths_that_may_hold("nowhere") == {"src/test/java/NewTest.java"}
    tasks.index_new_files()
    assert paths_that_may_hold("nowhere") == set()


def test_a_common_or_short_word_is_left_to_the_database(browser, scan, monkeypatch):
    tasks.index_new_files()
    monkeypatch.setattr(narrowing, "MAX_FILES", 2)
    assert files_that_may_hold(["java"]) is files_that_may_hold(["ld", ""]) is None
    assert len(found(browser, "testinfo", "java")) == len(FILES)
    assert found(browser, "test", "ld") == ["works"]


@pytest.mark.parametrize("has_trigrams", [True, False])
def test_a_search_finds_the_same_with_the_index_and_without(browser, repository, make_scan, monkeypatch, has_trigrams):
    make_scan(repository, FILES | ODD)
    chance, texts = random.Random(7), [*TITLES, *FILES, *ODD]
    searches = ['"says \\"hi\\""', "'odd name'", '"of a_b" 100%', "%%%", "___", '"""']
    for text in texts * 4:
        start = chance.randrange(len(text) - 3)
        searches.append(chance.choice([str, str.upper, str.lower, '"{}"'.format])(text[start:][: chance.randint(3, 9)]))

    def answers():
        return {(model, text): found(browser, model, text) for model in ("test", "testinfo") for text in searches}

    without = answers()
    tasks.index_new_files()
    if not has_trigrams:
        monkeypatch.setattr(narrowing, "_has_trigram_table", lambda: False)
    assert answers() == without
    assert without["test", searches[0]] == ['says "hi" OR NOT']


def test_indexing_goes_on_where_its_slice_ended(repository, team, scan, make_scan, monkeypatch):
    make_scan(team.repositories.create(name="second"), FILES)
    monkeypatch.setattr(indexing, "FILES_PER_BATCH", 3)
    monkeypatch.setattr(indexing, "SLICE_SECONDS", 0)
    counts = []
    while indexing.index_for_a_while():
        counts.append(SearchText.objects.count())
    assert counts == [3, 5, 8, 10]


def test_a_deleted_repository_leaves_the_index(repository, scan):
    tasks.index_new_files()
    remove_repository(repository)
    assert not SearchText.objects.exists()
    assert files_that_may_hold(["removes"]) == []


def test_the_database_has_the_trigram_index(db):
    with connection.cursor() as cursor:
        indexes = connection.introspection.get_constraints(cursor, SearchText._meta.db_table)
        assert TRIGRAM_TABLE in {*indexes, *connection.introspection.table_names(cursor)}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_a_batch_that_commits_late_is_not_passed_over(transactional_db, repository, team, scan, make_scan):
    running = repository.scans.create(status=Scan.Status.RUNNING)
    has_its_id, may_commit = threading.Event(), threading.Event()

    def slow_batch():
        with transaction.atomic():
            Scan.objects.filter(pk=running.pk).update(progress_done=1)
            file = TestInfo.objects.get(path=CART)
            file.pk, file.digest, file.path = None, "other", "Latecomer.java"
            file.save()
            has_its_id.set()
            may_commit.wait(30)
        connection.close()

    batch = threading.Thread(target=slow_batch)
    batch.start()
    has_its_id.wait(30)
    make_scan(team.repositories.create(name="second"), FILES)
    threading.Timer(0.5, may_commit.set).start()
    tasks.index_new_files()
    batch.join()
    assert paths_that_may_hold("latecomer") == {"Latecomer.java"}
