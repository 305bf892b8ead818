import subprocess
import sys
from dataclasses import replace

from drills.workers.__main__ import misses_of
from drills.workers.rounds import Round, added_up
from tests.support.environment import clean_environment
from tests.support.services import require
from tests.system.installation import ROOT


def test_two_workers_share_a_queue_and_give_the_reports_of_one():
    for program in ("minio", "postgresql", "redis"):
        require(program)
    command = [sys.executable, "-m", "drills.workers", "--quick"]
    done = subprocess.run(command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "HELD" in done.stdout


def test_each_miss_is_named():
    one, two = Round(30, 30, [2], ["a", "b"]), Round(20, 30, [1, 1], ["a", "b"])

    def misses(**changes):
        return misses_of(one, replace(two, **changes), judges_time=True)

    assert misses() == []
    assert misses(seconds=21) == ["the ratio is below 1.5"]
    assert misses(reports=["b", "a"]) == ["the reports differ"]
    assert misses(scans_by_worker=[2, 0]) == ["a worker did no scan"]
    assert misses(scans_by_worker=[2, 1]) == ["a scan was done twice or not at all"]


def test_turns_add_up_to_one_long_queue():
    turns = [Round(20, 30, [1, 1], ["a", "b"]), Round(25, 35, [2, 0], ["a", "c"])]
    assert added_up(turns) == Round(45, 65, [3, 1], ["a", "b", "a", "c"])
