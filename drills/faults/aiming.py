"""Catches a scan or a history run at a stage, and freezes it there. So a fault is known to hit work in progress."""

import shutil
from dataclasses import dataclass, field
from random import Random
from time import monotonic, sleep

import psutil

from drills.faults import processes
from drills.faults.git_host import Pause
from drills.faults.records import UNFINISHED, State
from drills.faults.site import Site, Submitted
from tests.support.services import wait_for

SCAN, HISTORY = JOBS = ("scan", "history")
FETCHING, READING, SAVING = STAGES = ("fetching", "reading", "saving")
POLL_SECONDS = 0.004


class Missed(Exception):
    """The work went past the stage, or has nothing there for the fault to hit. The fault is not counted."""


@dataclass
class Target:
    site: Site
    job: str
    stage: str
    random: Random
    # All that was accepted in this trial. The first is what the fault is aimed at.
    submitted: list[Submitted] = field(default_factory=list)
    # The worker's process that holds the job, then its descendants.
    held: list[psutil.Process] = field(default_factory=list)
    pause: Pause | None = None

    @property
    def state(self) -> State:
        scan, records = self.submitted[0], self.site.records
        return records.scan(scan.scan_id) if self.job == SCAN else records.history(scan.repository_id)

    def submit(self, *, needs_git: bool) -> None:
        """Leaves the work on its way to the stage."""
        site, is_git_only = self.site, needs_git or self.job == HISTORY or self.stage == FETCHING
        if self.stage == FETCHING:
            self.pause = Pause(in_pack=self.random.random() < 0.75, share=self.random.uniform(0.1, 0.9))
        if self.job == HISTORY and self.stage == FETCHING:
            self._scan_and_lose_the_mirror()
        else:
            site.git_host.pause = self.pause
            self.submitted.append(site.submit(is_upload=not is_git_only and self.random.random() < 0.4))

    def catch(self) -> None:
        """Returns with the work frozen at the stage."""
        deadline = monotonic() + self.site.patience
        while not self._is_at_stage():
            if self.state.status not in ("", *UNFINISHED) or monotonic() > deadline:
                raise Missed
            sleep(POLL_SECONDS)
        self.held = [self._holder()]
        processes.freeze(self.held)
        self.held = processes.family(*self.held)
        processes.freeze(self.held)
        if not self._is_at_stage():
            raise Missed

    def release(self) -> None:
        processes.thaw(self.held)
        if self.pause:
            self.pause.is_over.set()

    def _is_at_stage(self) -> bool:
        state = self.state
        if self.pause:
            return state.status == "running" and self.pause.has_begun.is_set()
        is_there = (state.status, state.stage) == ("running", self.stage)
        if is_there and (self.job, self.stage) == (HISTORY, READING):
            # Until its engine has started, it is only choosing commits.
            return bool(self.site.find("scratch/*/log"))
        return is_there

    def _holder(self) -> psutil.Process:
        for worker in self.site.workers():
            for process in worker.children():
                if processes.has_open(process, self.site.find("scratch")):
                    return process
        raise Missed

    def _scan_and_lose_the_mirror(self) -> None:
        """A history run fetches only on a worker whose disk lacks the mirror."""
        site = self.site
        site.git_host.pause = scan_waits = Pause(in_pack=True, share=0.5)
        self.submitted.append(scan := site.submit(is_upload=False))
        if not scan_waits.has_begun.wait(site.patience):
            raise Missed
        with processes.frozen(site.workers()):  # The scan goes on, and no one takes the history's message.
            scan_waits.is_over.set()
            wait_for(lambda: site.records.scan(scan.scan_id).status != "running", "the scan", site.patience)
            for mirror in site.find(f"mirrors/{scan.repository_id}"):
                shutil.rmtree(mirror)
            site.git_host.pause = self.pause
