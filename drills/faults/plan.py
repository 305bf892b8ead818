"""Which trials a drill runs, and on which of the installations that it starts side by side."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from drills.faults.aiming import FETCHING, HISTORY, JOBS, READING, SAVING, SCAN
from drills.faults.catalogue import FAULTS
from drills.faults.site import DEFAULT_SWEEP_SECONDS, EMBEDDED, POSTGRES

MOST_TRIALS_ON_A_TRACK = 28


class Trial(NamedTuple):
    fault: str
    job: str
    stage: str


@dataclass(frozen=True)
class Track:
    """One installation, and the trials that it goes through in turn."""

    name: str
    setup: str
    sweep_seconds: int
    trials: list[Trial]


# One for each timer that recovery depends on.
_WITH_DEFAULT_TIMERS = {
    EMBEDDED: [
        Trial("kill-server", SCAN, SAVING),
        Trial("kill-worker", HISTORY, SAVING),
        Trial("hang-git-host", SCAN, FETCHING),
        Trial("fill-data-disk", SCAN, SAVING),
    ],
    POSTGRES: [
        Trial("kill-worker", SCAN, READING),
        Trial("restart-redis", SCAN, READING),
        Trial("flush-redis", HISTORY, READING),
        Trial("restart-postgres", SCAN, SAVING),
    ],
}
_QUICK = {
    EMBEDDED: [
        Trial("kill-engine", HISTORY, READING),
        Trial("fill-data-disk", SCAN, FETCHING),
        Trial("cut-git-always", SCAN, FETCHING),
        Trial("kill-server", SCAN, READING),
    ],
    POSTGRES: [
        Trial("restart-redis", SCAN, FETCHING),
        Trial("kill-worker", HISTORY, READING),
        Trial("delete-repository", SCAN, SAVING),
    ],
}


def quick(setups: Collection[str], sweep_seconds: int) -> list[Track]:
    return [Track(setup, setup, sweep_seconds, _QUICK[setup]) for setup in setups]


def full(setups: Collection[str], faults: Collection[str], sweep_seconds: int, seed: int) -> list[Track]:
    """Each fault at each stage of each job, in a seeded order. With all of them, some more under the default timers."""
    tracks = []
    for setup in setups:
        fitting = [FAULTS[name] for name in faults if setup in FAULTS[name].setups]
        trials = [Trial(fault.name, job, stage) for fault in fitting for job in JOBS for stage in fault.stages]
        Random(seed).shuffle(trials)
        count = -(-len(trials) // MOST_TRIALS_ON_A_TRACK)
        tracks += [Track(f"{setup}-{at + 1}", setup, sweep_seconds, trials[at::count]) for at in range(count)]
        if set(faults) == set(FAULTS):
            tracks.append(Track(f"{setup}-default", setup, DEFAULT_SWEEP_SECONDS, _WITH_DEFAULT_TIMERS[setup]))
    return tracks
