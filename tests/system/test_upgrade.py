"""Data that earlier versions stored opens in this one."""

import json

import pytest

from tests.support.services import wait_for
from tests.system import dump, lived_in
from tests.system.lived_in import manage, small_installation

IS_INDEXED = "print(SearchText.objects.count() == TestInfo.objects.count())"
each_dump = pytest.mark.parametrize("path", sorted(dump.DUMPS.glob("*.json.xz")), ids=lambda path: path.name)


@pytest.fixture
def git_url(tmp_path):
    with lived_in.private_git(tmp_path / "git") as url:
        yield url


def without_new_fields(now, before):
    if isinstance(now, dict) and isinstance(before, dict):
        return {name: without_new_fields(now[name], before[name]) for name in before if name in now}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return list(map(without_new_fields, now, before))
    return now


def check(installation, noted):
    # A dump only gets older, and must not be pruned under the test.
    installation.settings |= {"TESTCENSUS_KEEP_SCANS_DAYS": 0, "TESTCENSUS_KEEP_ARCHIVES_DAYS": 0}
    installation.serve()
    for path, text in lived_in.answers(installation, noted).items():
        before = json.loads(noted["answers"][path])
        assert without_new_fields(json.loads(text), before) == before, path
    wait_for(lambda: lived_in.shell(installation, IS_INDEXED) == "True", "the search index")
    lived_in.check_pages(installation)
    lived_in.check_new_scans(installation, noted["git_url"])


def test_there_is_a_dump():
    assert list(dump.DUMPS.glob("*.json.xz"))


def test_a_dump_of_this_version_opens(tmp_path, git_url, monkeypatch):
    monkeypatch.setattr(dump, "DUMPS", tmp_path)
    dump.make("next")
    with small_installation(tmp_path / "old") as old:
        check(old, dump.unpack(tmp_path / "next.json.xz", old, git_url))


@each_dump
def test_serve_upgrades_the_data_folder(path, tmp_path, git_url):
    with small_installation(tmp_path / "old") as old:
        check(old, dump.unpack(path, old, git_url))


@each_dump
def test_a_backup_of_the_old_tables_is_upgraded_on_postgresql(path, tmp_path, git_url, postgres_url):
    with small_installation(tmp_path / "old") as old:
        noted = dump.unpack(path, old, git_url)
        manage(old, "backup", tmp_path / "old.tar.gz")
    with small_installation(tmp_path / "new", DATABASE_URL=postgres_url) as new:
        manage(new, "restore", tmp_path / "old.tar.gz")
        manage(new, "migrate", "--check")
        check(new, noted)
