"""What must hold once a fault is over. Each check yields its complaints."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from time import monotonic, sleep

from drills.faults import leftovers
from drills.faults.answers import Answers, answers_of, routes_of
from drills.faults.records import State
from drills.faults.site import POSTGRES, Site, Submitted

# Their rows depend on which pages were asked for.
_CACHES = {"scans_derived"}


def come_to_rest(site: Site, seconds: float | None = None) -> list[str]:
    unfinished = _lasting(site.records.unfinished, site.patience if seconds is None else seconds)
    return [f"stuck: {each}" for each in unfinished]


def nothing_left(site: Site) -> list[str]:
    """Sweeps get their time to remove it."""
    return _lasting(
        lambda: [*leftovers.stray_processes(site), *leftovers.stray_files(site)], 20 + 6 * site.sweep_seconds
    )


def every_worker_listens(site: Site, seconds: float | None = None) -> list[str]:
    """Of two workers, one that had stopped taking messages would go unnoticed."""

    def deaf() -> list[str]:
        count = site.lane_count - site.redis.listeners()
        return [f"stuck: {count} of the workers' lanes take no messages"] if count > 0 else []

    return _lasting(deaf, site.patience if seconds is None else seconds) if site.setup == POSTGRES else []


def failure_of(site: Site, scan: Submitted) -> State | None:
    """The scan's, or else its history's."""
    states = (site.records.scan(scan.scan_id), site.records.history(scan.repository_id))
    return next((state for state in states if state.status == "failed"), None)


def failed_cleanly(site: Site, scan: Submitted, failure: State, causes: Iterable[str]) -> Iterator[str]:
    state = site.http.get(f"/api/v1/scans/{scan.scan_id}").json()
    has_results = site.http.get(routes_of(scan)["report"]).status_code == 200
    message = state["error"] or site.http.get(routes_of(scan)["history"]).json()["error"]
    if failure.error_code not in causes or not message:
        yield f"wrong cause: {failure.error_code} ({message})"
    if state["status"] == "failed" and has_results:
        yield "half shown: a failed scan has a report"


def as_undisturbed(site: Site, scan: Submitted, undisturbed: Answers) -> Iterator[str]:
    if failure := failure_of(site, scan):
        yield f"it fails even with no fault: {failure.error_code}"
        return
    answers = answers_of(site, scan)
    for name in (each.name for each in fields(Answers) if each.name != "rows"):
        if getattr(answers, name) != getattr(undisturbed, name):
            yield f"wrong result: the {name} of scan {scan.scan_id} is unlike the undisturbed one"
    for table in sorted((answers.rows | undisturbed.rows).keys() - _CACHES):
        if answers.rows[table] != undisturbed.rows[table]:
            yield f"doubled or lost: {table} has {answers.rows[table]} rows for {undisturbed.rows[table]}"
    yield from leftovers.damage_to_mirror(site, scan.repository_id)


def wholly_deleted(site: Site, scan: Submitted) -> Iterator[str]:
    """`nothing_left` looks for its folders."""
    if scan.repository_id in site.records.repository_ids():
        yield "the deleted repository is still there"
    for table, count in site.records.row_counts(scan.repository_id).items():
        yield f"source left: {table} has {count} rows of the deleted repository"


def _lasting(complaints: Callable[[], list[str]], seconds: float) -> list[str]:
    deadline = monotonic() + seconds
    while (found := complaints()) and monotonic() < deadline:
        sleep(0.25)
    return found
