"""A bare copy of a remote repository's branches and tags, brought up to date for each scan."""

import fcntl
import os
import re
import shutil
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from detector.errors import InputError
from detector.sources.base import MEGABYTE
from detector.sources.credentials import DeployKey, Token
from detector.sources.git import Revision, find_commit, no_commits, resolve_revision, unknown_revision
from detector.sources.git_address import clean_ssh_url, clean_url
from detector.sources.git_process import run_git
from detector.sources.hosts import check_literal_host
from detector.sources.limits import size_text
from detector.sources.remote import Located, Remote, locate
from detector.sources.remote_errors import INTERRUPTED, UNREACHABLE
from detector.sources.ssh_address import is_ssh
from detector.sources.ssh_remote import locate_over_ssh

_REMOTE_HEAD = "refs/testcensus/head"
_COMMIT_ID = re.compile(r"[0-9a-fA-F]{7,40}")
# Only what git allows in a name, so that a ref can't be read as a refspec, a range or a search.
_PLAIN_NAME = re.compile(r"(?!.*(\.\.|@\{))[^\x00-\x20\x7f~^:?*\[\\]+")
_LEFTOVERS = (
    *("*.lock", "refs/**/*.lock", "objects/info/*.lock", "gc.pid", "packed-refs.new"),
    *("objects/*/tmp_*", "objects/pack/.tmp-*", "objects/pack/*.keep", "objects/pack/*.temp"),
)
_REPACK = {"gc.autoDetach": "false", "gc.pruneExpire": "never"}  # earlier scans name commits that a push may orphan


def update_mirror(
    url: str,
    directory: Path,
    *,
    ref: str | None = "",
    credential: Token | DeployKey | None = None,
    allowed_hosts: Collection[str] = (),
    max_bytes: int = 4096 * MEGABYTE,
    max_seconds: float = 1800,
    tick: Callable[[], None] | None = None,
) -> Revision:
    """Clone or fetch `url` into `directory`, and find `ref` there, or the default branch.

    `credential` goes to its own origin only. `tick` is called about each second and may raise to cancel.
    Raises InputError. A failure leaves the commits of earlier updates in place.
    """
    url = clean_ssh_url(url) if is_ssh(url) else clean_url(url)
    check_literal_host(url, allowed_hosts)
    deadline = time.monotonic() + max_seconds

    def check_time() -> None:
        if tick:
            tick()
        if time.monotonic() > deadline:
            raise _too_slow(max_seconds)

    def watch() -> None:
        check_time()
        if _size_of(directory) > max_bytes:
            raise _too_large(max_bytes)

    with _locked(directory, check_time):
        check_time()
        with _cleaned_on_failure(directory):
            _run_or_fail(directory, "init", "--quiet", "--bare", "--template=")
            if is_ssh(url):
                key = credential if isinstance(credential, DeployKey) else None
                located = locate_over_ssh(url, key, allowed_hosts, directory, watch)
            else:
                token = credential if isinstance(credential, Token) else None
                located = locate(url, token, allowed_hosts, directory, watch)
            _fetch_branches_and_tags(located, directory)
            watch()
        commit = _find_ref(located.remote, directory, (ref or "").strip())
        watch()
        # Each fetch adds a pack. This does nothing until there are dozens.
        with _cleaned_on_failure(directory):
            run_git(directory, "gc", "--auto", "--quiet", config=_REPACK, watch=check_time)
        return resolve_revision(directory, commit)


@contextmanager
def _locked(directory: Path, wait: Callable[[], None]) -> Iterator[None]:
    """One update at a time. The system drops the lock if the worker dies."""
    directory.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                wait()
                time.sleep(0.5)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _cleaned_on_failure(directory: Path) -> Iterator[None]:
    remove_leftovers(directory)
    is_new = not any(directory.iterdir())
    try:
        yield
    except BaseException:
        remove_leftovers(directory)
        if is_new:
            # The folder itself stays, since it carries the lock.
            for child in directory.iterdir():
                shutil.rmtree(child) if child.is_dir() else child.unlink()
        raise


def remove_leftovers(directory: Path) -> None:
    """A git that was killed leaves half a pack, and lock files that would block every later fetch."""
    for pattern in _LEFTOVERS:
        for leftover in directory.glob(pattern):
            leftover.unlink(missing_ok=True)
    for pack in directory.glob("objects/pack/*.pack"):
        if not pack.with_suffix(".idx").exists():
            pack.unlink()


def _fetch_branches_and_tags(located: Located, directory: Path) -> None:
    refspecs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]
    if located.has_head and not located.default_branch:
        refspecs.append(f"+HEAD:{_REMOTE_HEAD}")
    outcome = located.remote.fetch(*refspecs)
    # Git fails without a word when there is nothing at all to fetch.
    if not outcome.succeeded and (outcome.errors or located.has_head):
        raise located.remote.explain(outcome.errors)
    head = located.default_branch or (_REMOTE_HEAD if located.has_head else _likely_default_branch(directory))
    _run_or_fail(directory, "symbolic-ref", "HEAD", head)


def _likely_default_branch(directory: Path) -> str:
    """For a host whose HEAD names a branch that was never pushed: often `master`, when `main` was."""
    branches = _branches(directory)
    if not branches:
        raise no_commits()
    return "refs/heads/" + next((name for name in ("main", "master") if name in branches), branches[0])


def _find_ref(remote: Remote, directory: Path, ref: str) -> str:
    name = ref or "HEAD"
    commit = (
        _find_name(directory, name)
        or _fetch_unlisted(remote, directory, name)
        or _find_name_before_path(directory, name)
        or _find_name(directory, name.removeprefix("origin/"))
    )
    if commit:
        return commit
    branches = ", ".join(_branches(directory)[:5])
    hint = f" Its most recent branches: {branches}." if branches else ""
    raise unknown_revision(name, f"Check the spelling, or leave it empty for the default branch.{hint}")


def _find_name(directory: Path, name: str) -> str | None:
    if not _PLAIN_NAME.fullmatch(name):
        return None
    candidates = [f"refs/heads/{name}", f"refs/tags/{name}"]
    if name == "HEAD" or name.startswith(("refs/heads/", "refs/tags/")) or _COMMIT_ID.fullmatch(name):
        candidates.append(name)
    return next(filter(None, (find_commit(directory, candidate) for candidate in candidates)), None)


def _fetch_unlisted(remote: Remote, directory: Path, name: str) -> str | None:
    """A pull request's ref, or a commit that is on no branch."""
    is_full_id = len(name) == 40 and _COMMIT_ID.fullmatch(name)
    if not (is_full_id or (name.startswith("refs/") and _PLAIN_NAME.fullmatch(name))):
        return None
    local = "refs/testcensus/requested"
    with _cleaned_on_failure(directory):
        outcome = remote.fetch(f"+{name}:{local}")
        if outcome.succeeded:
            return find_commit(directory, local)
        # A host that is gone has not said that it lacks the name.
        if (error := remote.explain(outcome.errors)).code in (INTERRUPTED, UNREACHABLE):
            raise error
    return None


def _find_name_before_path(directory: Path, ref: str) -> str | None:
    """A page's URL joins revision and path: release/2.x/core/src. The path must exist, or a typo could match."""
    parts = ref.split("/") if ref.isprintable() else []
    for end in range(min(len(parts) - 1, 10), 0, -1):
        commit = _find_name(directory, "/".join(parts[:end]))
        if commit and run_git(directory, "cat-file", "-e", f"{commit}:{'/'.join(parts[end:])}").succeeded:
            return commit
    return None


def _branches(directory: Path) -> list[str]:
    arguments = ("for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads")
    return run_git(directory, *arguments).output.splitlines()


def _run_or_fail(directory: Path, *arguments: str) -> None:
    outcome = run_git(directory, *arguments)
    if not outcome.succeeded:
        raise OSError(f"git {arguments[0]} failed in {directory}: {outcome.errors}")


def _size_of(directory: Path) -> int:
    total = 0
    for file in (directory / "objects").glob("*/*"):
        with suppress(FileNotFoundError):  # git renames files as it works
            total += file.stat().st_size
    return total


def _too_slow(max_seconds: float) -> InputError:
    return InputError(
        "clone-too-slow",
        f"Cloning took longer than the time limit of {max_seconds:,g} seconds.",
        "Try again, upload an archive, or ask an administrator to raise TESTCENSUS_MAX_CLONE_SECONDS.",
    )


def _too_large(max_bytes: int) -> InputError:
    return InputError(
        "clone-too-large",
        f"With its history, the repository is larger than the limit of {size_text(max_bytes)}.",
        "Upload an archive of one revision, or ask an administrator to raise TESTCENSUS_MAX_CLONE_MB.",
    )
