"""Looks for the processes and files that an idle installation should not have."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import psutil

from drills.faults import processes
from drills.faults.site import POSTGRES, Site
from tests.support.git_repos import git_environment

# All that a mirror at rest holds. Anything else is a lock, or half of something.
_OF_A_MIRROR = (
    *("HEAD", "config", "packed-refs", "refs/heads/main", "refs/testcensus/requested", "info/refs"),
    *("objects/pack/pack-*.pack", "objects/pack/pack-*.idx", "objects/pack/pack-*.rev", "objects/info/packs"),
)
_KINDS_BY_REPOSITORY = ("uploads", "mirrors", "facts")


def stray_processes(site: Site) -> Iterator[str]:
    known = [*site.servers, *(service.process for service in site.services), site.messenger.process]
    orphans = [child for child in psutil.Process().children() if child not in known]
    processes.reap(child for child in orphans if not processes.is_git(child))  # The git host waits for its own.
    # The pool's processes have no children while they are idle.
    busy = [child for worker in site.workers() for process in worker.children() for child in process.children()]
    for process in processes.family(*orphans, *busy):
        yield f"process left: {processes.command_of(process)[:120]}"


def stray_files(site: Site) -> Iterator[str]:
    archives, existing = site.records.archives(), set(map(str, site.records.repository_ids()))
    stray = [file for folder in site.temporary_folders for file in folder.glob("*")]
    for data in (site.data, *site.workers_data):
        stray += _stray_in(data, archives, existing)
    for path in stray:
        yield f"file left: {path.relative_to(site.folder) if path.is_relative_to(site.folder) else path}"
    if site.setup == POSTGRES:
        yield from (f"file left in the bucket: {name}" for name in sorted(site.bucket.sizes().keys() - archives))


def damage_to_mirror(site: Site, repository_id: int) -> Iterator[str]:
    for mirror in (head.parent for head in site.find(f"mirrors/{repository_id}/mirror.git/HEAD")):
        check = subprocess.run(["git", f"--git-dir={mirror}", "fsck"], env=git_environment(), capture_output=True)
        if check.returncode:
            yield f"half a mirror: {check.stderr.decode().strip()[:200]}"


def _stray_in(data: Path, archives: set[str], repository_ids: set[str]) -> Iterator[Path]:
    yield from (*data.glob("scratch/*"), *data.glob("tmp/*"))
    uploads = data / "uploads"
    yield from (file for file in _files_in(uploads) if str(file.relative_to(uploads)) not in archives)
    yield from (file for file in _files_in(data / "facts") if file.name != "facts.sqlite3")
    for file in _files_in(data / "mirrors"):
        is_expected = any(file.match(f"mirror.git/{each}") for each in _OF_A_MIRROR)
        if not is_expected or (file.suffix == ".pack" and not file.with_suffix(".idx").exists()):
            yield file
    for kind in _KINDS_BY_REPOSITORY:
        yield from (folder for folder in data.glob(f"{kind}/*") if folder.name not in repository_ids)


def _files_in(folder: Path) -> list[Path]:
    try:
        return [file for file in folder.rglob("*") if not file.is_dir()]
    except FileNotFoundError:  # A sweep is removing it.
        return [folder]
