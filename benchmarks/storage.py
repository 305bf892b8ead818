"""What a first scan and a rescan with ten changed test files store, and how long pruning holds SQLite.

    python benchmarks/storage.py CHECKOUT

The checkout's files become one commit, so that no long history flatters the ratio. Each way in has a repository
of its own in one scratch installation. Exits with 1 if a rescan adds more than a tenth.
"""

import os
import shutil
import sys
import tempfile
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from time import perf_counter

import django

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.git_repos import commit, git, make_repo
from tests.support.git_server import serve_git

CHANGED_FILES = 10
FOLDERS = ("facts", "mirrors", "uploads")


def stored_bytes():
    from django.conf import settings
    from django.db import connection

    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
    files = {name: [file for file in (settings.DATA_DIR / name).rglob("*") if file.is_file()] for name in FOLDERS}
    return {"database": (pages - free) * size} | {name: sum(f.stat().st_size for f in files[name]) for name in FOLDERS}


def added_by(work):
    before = stored_bytes()
    work()
    added = {name: count - before[name] for name, count in stored_bytes().items()}
    return added | {"all": sum(added.values())}


def change_tests(repository, origin):
    """A line at the top moves every test of the file, so that none of its rows is the same."""
    from dashboard.scans.models import TestInfo

    repository.refresh_from_db()
    paths = sorted(TestInfo.objects.in_scan(repository.current_scan).filter(role="test").values_list("path", flat=True))
    chosen = paths[:: max(len(paths) // CHANGED_FILES, 1)][:CHANGED_FILES]
    commit(origin, {path: b"\n" + (origin / path).read_bytes() for path in chosen})


def measure(repository, origin, submit):
    """True if the rescan is small enough."""
    from dashboard.repositories.preparing import prepare
    from dashboard.scans import runner

    def scan():
        runner.run((queued := submit(repository)).pk)
        queued.refresh_from_db()
        assert queued.status == "done", queued.error
        for with_history in (False, True):
            prepare(repository.pk, lambda: None, with_history=with_history)

    first = added_by(scan)
    change_tests(repository, origin)
    again = added_by(scan)
    print(f"{repository.name:<12}{'first scan':>14}{'rescan':>14}")
    for name in (name for name in first if first[name]):
        print(f"  {name:<10}{first[name]:>14,}{again[name]:>14,}{again[name] / first[name]:>9.1%}", flush=True)
    return again["all"] <= first["all"] / 10


def time_pruning(repository, submit):
    """Of all that it has, after an unrelated project has taken its place."""
    from django.utils import timezone

    from dashboard.retention import policy
    from dashboard.retention.pruning import prune_repository
    from dashboard.scans import runner

    runner.run(submit(repository).pk)
    repository.refresh_from_db()
    policy.NEWEST_KEPT = 1
    steps = [perf_counter()]
    pruned = prune_repository(repository, timezone.now() + timedelta(days=3650), lambda: steps.append(perf_counter()))
    longest = max(after - before for before, after in pairwise(steps))
    print(f"Pruning {len(pruned.scan_ids)} scans: {steps[-1] - steps[0]:.2f} s, the longest step {longest:.3f} s")


def main(checkout, scratch):
    for name in [name for name in os.environ if name.startswith("TESTCENSUS_")] + ["DATABASE_URL", "REDIS_URL"]:
        os.environ.pop(name, None)
    os.environ["TESTCENSUS_DATA_DIR"] = str(scratch / "data")
    os.environ["TESTCENSUS_GIT_ALLOWED_HOSTS"] = "127.0.0.1"
    os.environ["TESTCENSUS_LOG_LEVEL"] = "warning"
    os.environ["DJANGO_SETTINGS_MODULE"] = "dashboard.settings"
    django.setup()
    from django.core.files import File
    from django.core.management import call_command

    from dashboard.accounts.models import Team
    from dashboard.scans import submission
    from tests.support.scans import queue

    call_command("migrate", verbosity=0)
    origin = shutil.copytree(checkout, scratch / "origin", symlinks=True, ignore=shutil.ignore_patterns(".git"))
    make_repo(origin, {})
    repositories = Team.objects.create(name="Benchmark").repositories

    def upload(repository):
        git(origin, "archive", "--output", packed := scratch / f"upload.{repository.name}", "HEAD")
        with packed.open("rb") as archive:
            return submission.submit_archive(repository, None, File(archive, name=packed.name))

    with serve_git(scratch) as base:
        from_git = repositories.create(name="git")
        holds = measure(from_git, origin, lambda each: submission.submit_git(each, None, f"{base}/origin"))
    for kind in ("tar.gz", "zip"):
        holds &= measure(repositories.create(name=kind), origin, upload)
    time_pruning(repositories.get(name="zip"), queue)
    return holds


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Path(sys.argv[1]), Path(folder)) else 1)
