import subprocess
import sys

import pytest

from drills.faults import plan, summary
from drills.faults.catalogue import FAULTS
from drills.faults.site import SETUPS
from drills.faults.track import TrackResult
from drills.faults.trial import Outcome
from tests.support.services import require
from tests.system.installation import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the drill needs Linux")
def test_the_quick_drill_passes_and_notices_planted_harm():
    for program in ("minio", "postgresql", "redis"):
        require(program)
    done = subprocess.run([sys.executable, "-m", "drills.faults", "--quick"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Planted harms that the checks noticed: 25 of 25." in done.stdout


def test_a_full_plan_has_every_fault_in_both_jobs_and_follows_its_seed():
    tracks = plan.full(SETUPS, FAULTS, 3, seed=1)
    planned = {(track.setup, trial.fault, trial.job) for track in tracks for trial in track.trials}
    assert planned == {
        (s, each.name, job) for each in FAULTS.values() for s in each.setups for job in ("scan", "history")
    }
    assert sum(len(track.trials) for track in tracks) > 100
    assert tracks == plan.full(SETUPS, FAULTS, 3, seed=1) != plan.full(SETUPS, FAULTS, 3, seed=2)


def test_problems_misses_and_blind_checks_each_fail_the_drill():
    kill, hang = plan.Trial("kill-worker", "scan", "reading"), plan.Trial("hang-git-host", "scan", "fetching")
    outcomes = [Outcome(kill, has_hit=True, problems=["stuck"]), Outcome(hang, has_hit=False)]
    result = TrackResult(plan.Track("one", "embedded", 3, [kill, hang]), outcomes, {"an orphan": False})
    assert summary.shortfalls([result], fewest_hits=2) == [
        "one, kill-worker scan reading: stuck",
        "the checks did not notice an orphan",
        "embedded: hang-git-host never hit work in progress",
        "only 1 faults hit work in progress, of the 2 that are needed",
    ]
