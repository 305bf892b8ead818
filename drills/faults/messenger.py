"""Sends a job's message once more, by the installation's own code. It is kept running, so that it sends at once."""

from subprocess import PIPE

from tests.system.installation import Installation

_PROGRAM = """
import sys
from dashboard.history.tasks import run_history
from dashboard.scans.dispatch import deliver
from dashboard.scans.tasks import run_scan
for line in sys.stdin:
    job, key = line.split()
    print(deliver({"scan": run_scan, "history": run_history}[job], int(key), job), flush=True)
"""


class Messenger:
    def __init__(self, installation: Installation) -> None:
        arguments = ("manage", "shell", "--verbosity=0", "--command", _PROGRAM)
        self.process = installation.start(*arguments, stdin=PIPE, stdout=PIPE, text=True, bufsize=1)

    def send(self, job: str, key: int) -> None:
        self.process.stdin.write(f"{job} {key}\n")
        assert self.process.stdout.readline() == "True\n", "the broker did not take the repeated message"
