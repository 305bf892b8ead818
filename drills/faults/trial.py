"""One trial: submit, catch the work at a stage, inject the fault, and check all that must hold afterwards."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from drills.faults import checks
from drills.faults.aiming import Missed, Target
from drills.faults.answers import Answers, answers_of
from drills.faults.catalogue import FAULTS, Fault
from drills.faults.plan import Trial
from drills.faults.reader import Reader
from drills.faults.site import Site, Submitted

# By whether the scan is of an upload.
Undisturbed = Mapping[bool, Answers]


@dataclass
class Outcome:
    trial: Trial
    # Whether the fault met the work at its stage. Only then is it counted.
    has_hit: bool = False
    note: str = ""
    # `done`, `deleted`, or the code that it failed with.
    ending: str = "done"
    # From the end of the fault until nothing was queued or running.
    healing_seconds: float = 0
    answers_read: int = 0
    problems: list[str] = field(default_factory=list)


def scan_undisturbed(site: Site) -> Undisturbed:
    scans = [site.submit(is_upload=is_upload) for is_upload in (False, True)]
    stuck = checks.come_to_rest(site)
    assert not stuck, stuck
    return {scan.is_upload: answers_of(site, scan) for scan in scans}


def run_trial(site: Site, trial: Trial, undisturbed: Undisturbed, random: Random) -> Outcome:
    fault, outcome = FAULTS[trial.fault], Outcome(trial)
    target = Target(site, trial.job, trial.stage, random)
    target.submit(needs_git=fault.needs_git)
    aimed_at = target.submitted[0]
    expected = undisturbed[aimed_at.is_upload]
    with Reader(site, aimed_at, expected, allows_errors=fault.stops_pages, allows_deletion=fault.deletes) as reader:
        _inject(fault, target, outcome)
        over_at = monotonic()
        outcome.problems += checks.come_to_rest(site)
        outcome.healing_seconds = monotonic() - over_at
    outcome.problems += sorted(reader.problems)
    outcome.answers_read = reader.answers
    # Before any retry, which would tidy up after the attempt that failed.
    outcome.problems += checks.nothing_left(site) + checks.every_worker_listens(site)
    for scan in target.submitted:
        if fault.deletes and outcome.has_hit:
            outcome.ending = "deleted"
            outcome.problems += checks.wholly_deleted(site, scan)
        else:
            outcome.problems += _judge(site, scan, fault, undisturbed[scan.is_upload], outcome)
    return outcome


def _inject(fault: Fault, target: Target, outcome: Outcome) -> None:
    try:
        target.catch()
        outcome.note = fault.inject(target)
        outcome.has_hit = True
    except Missed:
        pass
    except AssertionError as error:
        outcome.has_hit = True
        outcome.problems.append(str(error))
    finally:
        target.release()


def _judge(site: Site, scan: Submitted, fault: Fault, undisturbed: Answers, outcome: Outcome) -> Iterator[str]:
    """What has failed is retried as a user would, and must then be as if undisturbed."""
    if failure := checks.failure_of(site, scan):
        outcome.ending = failure.error_code
        yield from checks.failed_cleanly(site, scan, failure, fault.causes)
        is_scan = site.records.scan(scan.scan_id).status == "failed"
        page = f"/repositories/{scan.repository_id}/" + (f"scans/{scan.scan_id}" if is_scan else "history")
        site.installation.post_form(f"{page}/retry/")
        yield from checks.come_to_rest(site)
    if not site.records.unfinished():
        yield from checks.as_undisturbed(site, scan, undisturbed)
