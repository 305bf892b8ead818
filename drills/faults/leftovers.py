"""Looks for the processes and files that an idle installation should not have."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import psutil

from drills.faults import processes
from drills.faults.site import Site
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
    data, archives = site.data, site.records.archives()
    stray = [file for folder in (data / "scratch", data / "tmp", *site.temporary_folders) for file in folder.glob("*")]
    stray += [file for file in _files_in(data / "uploads") if str(file.relative_to(data / "uploads")) not in archives]
    stray += [file for file in _files_in(data / "facts") if file.name != "facts.sqlite3"]
    stray += [
        file
        for file in _files_in(data / "mirrors")
        if not any(file.match(f"mirror.git/{each}") for each in _OF_A_MIRROR)
    ]
    stray += [pack for pack in data.glob("mirrors/*/*/objects/pack/*.pack") if not pack.with_suffix(".idx").exists()]
    existing = {str(key) for (key,) in site.records.ask("SELECT id FROM repositories_repository")}
    stray += [
        folder for kind in _KINDS_BY_REPOSITORY for folder in data.glob(f"{kind}/*") if folder.name not in existing
    ]
    for path in stray:
        yield f"file left: {path.relative_to(site.folder) if path.is_relative_to(site.folder) else path}"


def damage_to_mirror(site: Site, repository_id: int) -> Iterator[str]:
    mirror = site.data / "mirrors" / str(repository_id) / "mirror.git"
    if (mirror / "HEAD").exists():
        check = subprocess.run(["git", f"--git-dir={mirror}", "fsck"], env=git_environment(), capture_output=True)
        if check.returncode:
            yield f"half a mirror: {check.stderr.decode().strip()[:200]}"


def _files_in(folder: Path) -> list[Path]:
    try:
        return [file for file in folder.rglob("*") if not file.is_dir()]
    except FileNotFoundError:  # A sweep is removing it.
        return [folder]
