"""A fault of the machine or the network is never taken for an answer about the repository."""

import errno
import os
import shutil

import psutil
import pytest

from detector.errors import InputError
from detector.sources import remote_errors
from detector.sources.git import find_commit
from detector.sources.git_objects import ObjectStore
from detector.sources.git_process import run_git
from detector.sources.mirror import update_mirror
from tests.support.git_repos import commit, git, make_repo
from tests.support.git_server import serve_git


@pytest.fixture
def shop(tmp_path):
    return make_repo(tmp_path / "served/shop", {"A.java": "one"})


@pytest.fixture
def git_that(tmp_path, monkeypatch):
    """Puts a git on the PATH that runs a shell command in place of any work on a repository."""

    def install(command):
        program = tmp_path / "bin/git"
        program.parent.mkdir()
        program.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exec {shutil.which("git")} "$1"\n{command}\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")

    return install


def cutting(is_chosen):
    def intercept(request):
        status, headers, body = request.ask_git()
        if not is_chosen(body):
            return status, headers, body
        request.send_head(status, headers, len(body))
        request.wfile.write(body[: len(body) // 2])
        raise ConnectionAbortedError

    return intercept


def code_of_update(url, mirror, **options):
    with pytest.raises(InputError) as caught:
        update_mirror(url, mirror, allowed_hosts=["127.0.0.1"], **options)
    return caught.value.code


@pytest.mark.parametrize("part", [b"version 2", b"symref-target", b"packfile\n"])
def test_a_cut_connection_is_named(shop, tmp_path, part):
    with serve_git(shop.parent, cutting(lambda body: part in body)) as base:
        assert code_of_update(f"{base}/shop", tmp_path / "mirror") == "git-interrupted"


def test_a_cut_while_fetching_an_unlisted_ref_does_not_make_it_unknown(shop, tmp_path):
    git(shop, "update-ref", "refs/pull/1/head", commit(shop, {"A.java": "two"}))
    git(shop, "reset", "--hard", "HEAD~1")
    with serve_git(shop.parent, cutting(lambda body: b"refs/pull/1/head" in body)) as base:
        assert code_of_update(f"{base}/shop", tmp_path / "mirror", ref="refs/pull/1/head") == "git-interrupted"


def test_a_host_that_falls_silent_was_reached():
    complaint = "error: RPC failed; curl 28 Operation too slow. Less than 1 bytes/sec\nfatal: early EOF"
    assert "example.com stopped answering" in remote_errors.explain("https://example.com/shop", complaint).cause


@pytest.mark.parametrize(
    "command",
    [
        "kill -9 $$",
        "echo 'error: git-remote-http died of signal 9' >&2; exit 128",
        "echo 'fatal: fetch-pack: invalid index-pack output' >&2; exit 128",
    ],
)
def test_a_killed_git_does_not_make_a_commit_unknown(shop, git_that, command):
    git_that(command)
    with pytest.raises(InputError) as caught:
        find_commit(shop / ".git", "main")
    assert caught.value.code == "git-killed"


def test_a_full_disk_is_ours_unless_the_host_says_it(shop, git_that):
    git_that('echo "$2: write error: No space left on device" >&2; exit 128')
    assert not run_git(shop / ".git", "remote").succeeded
    with pytest.raises(OSError) as caught:
        run_git(shop / ".git", "fatal")
    assert caught.value.errno == errno.ENOSPC


def test_objects_are_still_read_after_their_git_is_killed(shop):
    objects, blob = ObjectStore(shop / ".git"), git(shop, "rev-parse", "HEAD:A.java")
    before = set(psutil.Process().children())
    objects.read(blob)
    for ask, answer in ((lambda: objects.read(blob), b"one"), (lambda: objects.sizes([blob]), [3])):
        (reader,) = set(psutil.Process().children()) - before
        reader.kill()
        assert ask() == answer
    objects.close()
