"""Takes one installation through its trials. It needs a process of its own, whose descendants are all its own."""

from datetime import UTC, datetime
from pathlib import Path
from random import Random

from drills.faults import disks, processes
from drills.faults.catalogue import FAULTS
from drills.faults.plan import Lane
from drills.faults.site import Site
from drills.faults.trial import Outcome, run_trial, scan_undisturbed
from drills.faults.workload import Workload

# A stage can be over before it is seen.
TRIES_TO_HIT = 6


def run_lane(lane: Lane, folder: Path, workload: Workload, seed: int) -> list[Outcome]:
    """A trial that needs a small disk is left out where none can be mounted."""
    has_disks = disks.enter_own_namespace()
    processes.adopt_orphans()
    trials = [trial for trial in lane.trials if has_disks or not FAULTS[trial.fault].needs_disks]
    outcomes: list[Outcome] = []
    while trials:
        # What one problem leaves behind would be blamed on later trials, so those get a new installation.
        place = folder / f"{lane.name}.{len(outcomes)}"
        place.mkdir()
        with Site(place, lane.setup, lane.sweep_seconds, workload, has_disks) as site:
            undisturbed = scan_undisturbed(site)
            while trials:
                trial = trials.pop(0)
                random = Random(f"{seed} {lane.name} {trial}")
                for _ in range(TRIES_TO_HIT):
                    outcome = run_trial(site, trial, undisturbed, random)
                    if outcome.has_hit or outcome.problems:
                        break
                outcomes.append(outcome)
                print(_describe(place.name, outcome), flush=True)
                if outcome.problems:
                    break
    return outcomes


def _describe(place: str, outcome: Outcome) -> str:
    fault, job, stage = outcome.trial
    ending = f"{outcome.ending} after {outcome.healing_seconds:.0f} s" if outcome.has_hit else "missed, not counted"
    line = f"{datetime.now(UTC):%T} {place:19} {fault:20} {job:8} {stage:9} {ending:33} {outcome.note}".rstrip()
    return "\n".join([line, *(f"    PROBLEM {problem}" for problem in outcome.problems)])
