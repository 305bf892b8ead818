import io
import os
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.cli.push.ci import Job
from dashboard.cli.push.files import File
from dashboard.cli.push.packing import pack
from dashboard.cli.push.preparing import prepare
from detector.engine import is_wanted, scan
from detector.errors import InputError
from detector.languages.unread import unread_languages
from detector.sources import open_source
from tests.support.archives import Link, tar_bytes
from tests.support.git_repos import commit, git, make_repo, write_files

TEST = "def test_total(): assert 1\n"


def packed(folder, uncommitted=False):
    return prepare(folder, Job(), "", "", uncommitted).package.archive


def members(archive):
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {each.name.removeprefix("source/"): each.isreg() and tar.extractfile(each).read() for each in tar}


def report(path, revision=None):
    with open_source(path, is_wanted, revision) as source:
        return scan(source).report


def test_only_sources_have_content_and_the_report_is_the_same(tmp_path):
    files = {
        **dict.fromkeys(["app/test_a.py", "app/é ö/test_b.py", "vendor/x/test_c.py", "env/lib/test_d.py"], TEST),
        **dict.fromkeys([".env", "docs/logo.png", "lib/a.dart", "env/pyvenv.cfg", "node_modules/a/b.js"], "secret"),
        **dict.fromkeys(["out/src/main/resources/a.txt"], "secret"),
        "out/test_e.py": TEST,
        "testcensus.toml": "# settings\n",
        "link.py": Link("../secret"),
    }
    shop = make_repo(tmp_path / "shop", files)
    git(shop, "update-index", "--add", "--cacheinfo", f"160000,{'a' * 40},libs/other")
    git(shop, "commit", "--quiet", "--message", "Add a submodule")
    write_files(shop, {"test_untracked.py": TEST, "app/test_a.py": "uncommitted"})
    (tmp_path / "push").write_bytes(archive := packed(shop))

    sent = members(archive)
    assert {name for name in sent if sent[name]} == {
        *("app/test_a.py", "app/é ö/test_b.py", "out/test_e.py", "testcensus.toml")
    }
    assert not {".env", "docs/logo.png", "vendor/x/test_c.py", "test_untracked.py"} & set(sent)
    assert report(tmp_path / "push") == report(shop, "HEAD")
    assert archive == packed(shop)


FOLDERS = ["src", "main", "test", "java", "build", "target", "vendor", "classes", "node_modules", "core"]
NAMES = ["A.java", "a.ts", "pom.xml", "Gemfile", "CMakeCache.txt", "CMakeLists.txt", "pyvenv.cfg", "a.png", "a.lua"]
PATHS = st.tuples(st.lists(st.sampled_from(FOLDERS), max_size=4), st.sampled_from(NAMES))


@settings(deadline=None, max_examples=150)
@given(st.lists(PATHS.map(lambda each: "/".join([*each[0], each[1]])), max_size=15))
def test_any_layout_is_read_as_the_whole_would_be(tmp_path_factory, paths):
    def read(archive):
        (file := tmp_path_factory.getbasetemp() / "layout").write_bytes(archive)
        with open_source(file, is_wanted) as source:
            return source.entries, source.skipped, unread_languages(source.unwanted_suffixes)

    paths = [*paths, "only/B.java"]
    whole = tar_bytes({f"top/{path}": "x" for path in paths})
    assert read(pack({path: File(lambda: b"x") for path in paths}).archive) == read(whole)


def test_uncommitted_work_is_the_tracked_files_on_disk(tmp_path):
    shop = make_repo(tmp_path / "shop", {"a.py": "1", "gone.py": "1", "pkg/b.py": "1"})
    write_files(shop, {"a.py": "2", "gone.py": None, "staged.py": "3", "untracked.py": "4"})
    git(shop, "add", "staged.py")
    assert members(packed(shop, uncommitted=True)) == {"a.py": b"2", "pkg/b.py": b"1", "staged.py": b"3"}
    for uncommitted in (False, True):
        assert members(packed(shop / "pkg", uncommitted)) == {"b.py": b"1"}


def test_a_linked_work_tree_and_a_plain_folder(tmp_path):
    git(make_repo(tmp_path / "shop", {"a.py": "1"}), "worktree", "add", "--quiet", tmp_path / "linked")
    commit(tmp_path / "linked", {"a.py": "2"})
    assert members(packed(tmp_path / "linked")) == {"a.py": b"2"}
    assert members(packed(write_files(tmp_path / "plain", {"a.py": "3", "notes.txt": "x"}))) == {"a.py": b"3"}


@pytest.mark.parametrize(
    ("files", "path", "code"),
    [
        ({"README.md": "x"}, ".", "no-sources"),
        ({"a.py": "1"}, "a.py", "not-a-folder"),
        ({"a.py": "1"}, "missing", "not-found"),
        ({"a.py": "1"}, ".git", "bare-repository"),
        ({"a.py": "1", "testcensus.toml": "[gaet]"}, ".", "bad-config"),
    ],
)
def test_bad_input_is_refused_before_anything_is_sent(tmp_path, files, path, code):
    with pytest.raises(InputError) as refusal:
        packed(make_repo(tmp_path, files) / path)
    assert refusal.value.code == code


def test_a_folder_that_cannot_be_listed_stops_the_push(tmp_path, monkeypatch):
    shop = write_files(tmp_path / "shop", {"test_a.py": TEST, "locked/test_b.py": TEST})
    scandir = os.scandir

    def without_permission(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    # File modes would not stop root.
    monkeypatch.setattr(os, "scandir", without_permission)
    with pytest.raises(InputError, match="locked' cannot be read"):
        packed(shop)
