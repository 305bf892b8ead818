"""Takes one installation through its trials. It needs a process of its own, whose descendants are all its own."""

import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from drills.faults import disks, processes
from drills.faults.catalogue import FAULTS
from drills.faults.plan import Track, Trial
from drills.faults.planting import plant_harm
from drills.faults.site import Site
from drills.faults.trial import Outcome, Undisturbed, run_trial, scan_undisturbed
from drills.faults.workload import Workload

# A stage can be over before it is seen.
TRIES_TO_HIT = 6


@dataclass
class TrackResult:
    track: Track
    outcomes: list[Outcome] = field(default_factory=list)
    # Whether the checks noticed each harm that was planted at the end.
    planted: dict[str, bool] = field(default_factory=dict)


def run_track(track: Track, folder: Path, workload: Workload, seed: int) -> TrackResult:
    """A trial that needs a small disk is left out where none can be mounted."""
    has_disks = disks.enter_own_namespace()
    processes.adopt_orphans()
    trials = [trial for trial in track.trials if has_disks or not FAULTS[trial.fault].needs_disks]
    result = TrackResult(track)
    while trials:
        place = folder / f"{track.name}.{len(result.outcomes)}"
        place.mkdir()
        with Site(place, track.setup, track.sweep_seconds, workload, has_disks) as site:
            undisturbed = scan_undisturbed(site)
            while trials:
                trial = trials.pop(0)
                outcome = _try_to_hit(site, trial, undisturbed, Random(f"{seed} {track.name} {trial}"))
                result.outcomes.append(outcome)
                print(_describe(place.name, outcome), flush=True)
                if outcome.problems:
                    break  # What it has left would be blamed on later trials, so those get a new installation.
            else:
                result.planted = plant_harm(site, undisturbed[False])
    return result


def _try_to_hit(site: Site, trial: Trial, undisturbed: Undisturbed, random: Random) -> Outcome:
    for _ in range(TRIES_TO_HIT):
        try:
            outcome = run_trial(site, trial, undisturbed, random)
        except Exception as error:  # As when the installation does not come back. The other trials are still of use.
            traceback.print_exc()
            return Outcome(trial, problems=[f"the trial broke off: {error!r:.200}"])
        if outcome.has_hit or outcome.problems:
            break
    return outcome


def _describe(place: str, outcome: Outcome) -> str:
    fault, job, stage = outcome.trial
    ending = f"{outcome.ending} after {outcome.healing_seconds:.0f} s" if outcome.has_hit else "missed, not counted"
    line = f"{datetime.now(UTC):%T} {place:19} {fault:20} {job:8} {stage:9} {ending:33} {outcome.note}".rstrip()
    return "\n".join([line, *(f"    PROBLEM {problem}" for problem in outcome.problems)])
