"""Shows that the checks can fail: does to an installation each kind of harm that they look for."""

import subprocess
from collections.abc import Iterator
from time import sleep

from drills.faults import checks, leftovers, processes
from drills.faults.answers import Answers
from drills.faults.reader import Reader
from drills.faults.services import IDLE_SECONDS
from drills.faults.site import POSTGRES, Site, Submitted


def plant_harm(site: Site, undisturbed: Answers) -> dict[str, bool]:
    """Whether each was noticed. `undisturbed` is of a git scan. The installation is of no use afterwards."""
    scan = site.submit(is_upload=False)
    checks.come_to_rest(site)
    return dict([*_in_results(site, scan, undisturbed), *_beside_results(site, scan)])


def _in_results(site: Site, scan: Submitted, undisturbed: Answers) -> Iterator[tuple[str, bool]]:
    of_scan, columns = f"WHERE scan_id = {scan.scan_id}", 'scan_id, "of", module, framework, state, inherited, count'
    last_file = f"(SELECT MAX(info_id) FROM scans_scanfile {of_scan})"
    past = f"WHERE repository_id = {scan.repository_id} AND scan_id IS NULL"
    for harm, statement, complaints in (
        (
            "doubled tallies",
            f"INSERT INTO scans_tally ({columns}) SELECT {columns} FROM scans_tally {of_scan}",
            ("scans_tally has", "the summary of", "got a summary"),
        ),
        ("lost tests", f"DELETE FROM scans_test WHERE info_id = {last_file}", ("the report of", "got a report")),
        ("lost points", f"DELETE FROM history_point {past}", ("the points of", "got a history")),
    ):
        site.records.change(statement)
        with Reader(site, scan, undisturbed, allows_errors=False) as reader:
            reader.read_once()
        said = " ".join([*checks.as_undisturbed(site, scan, undisturbed), *reader.problems])
        yield harm, all(complaint in said for complaint in complaints)
    yield "source that is not deleted", "scans_sourcetext" in " ".join(checks.wholly_deleted(site, scan))

    change = f"UPDATE scans_scan SET {{}} WHERE id = {scan.scan_id}"
    site.records.change(change.format("status = 'failed', error_code = 'git-failed', error = 'Git failed.'"))
    failure = checks.failure_of(site, scan)
    yield "a wrong cause", bool(failure and list(checks.failed_cleanly(site, scan, failure, ["server-disk-full"])))
    site.records.change(change.format("status = 'running', heartbeat_at = NULL"))
    yield "a stuck scan", bool(checks.come_to_rest(site, seconds=0))


def _beside_results(site: Site, scan: Submitted) -> Iterator[tuple[str, bool]]:
    subprocess.run(["sh", "-c", "sleep 60 &"], check=True)
    yield "an orphan", any("sleep 60" in each for each in leftovers.stray_processes(site))
    mirror = site.find(f"mirrors/{scan.repository_id}/mirror.git")[0]
    for harm, file in {
        "a git lock": mirror / "HEAD.lock",
        "half an upload": site.data / "tmp" / "half",
        "a temporary file": site.temporary_folders[-1] / "forgotten",
    }.items():
        file.touch()
        yield harm, any(each.endswith(file.name) for each in leftovers.stray_files(site))
    if site.setup == POSTGRES:
        site.bucket.put(f"{scan.repository_id}/unclaimed", b"")
    else:
        (site.data / "uploads" / "unclaimed").touch()
    yield "an upload without a scan", any(each.endswith("unclaimed") for each in leftovers.stray_files(site))
    next(mirror.glob("objects/pack/*.pack")).unlink()
    yield "half a mirror", bool(list(leftovers.damage_to_mirror(site, scan.repository_id)))
    if site.setup == POSTGRES:
        processes.freeze(site.workers()[:1])
        sleep(IDLE_SECONDS + 1)
        yield "a worker that takes no messages", bool(checks.every_worker_listens(site, seconds=0))
