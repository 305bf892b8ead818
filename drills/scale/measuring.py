"""Asks both sizes in turn, so that a busy moment of the machine slows both."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple

from drills.scale import cold, probe
from drills.scale.address import Address
from drills.scale.verdicts import Result, Rules, Side

# An address that has taken this long gets no further rounds.
_SECONDS_PER_ADDRESS = 1.5
# A ratio that is this far off is no noise.
_CLEAR_MISS = 3.0


class Processes(NamedTuple):
    """Of one size."""

    warm: Executor
    # Only its forks make downloads, so that none finds what a page has cached, or reuses what it has freed.
    cold: Executor


Asked = list[tuple[Processes, Side, str]]


@dataclass(frozen=True)
class Bench:
    small: Processes
    large: Processes
    rules: Rules
    rounds: int
    by_cpu: bool

    def warm_up(self) -> None:
        for processes in (self.small, self.large):
            processes.warm.submit(probe.warm_up).result()

    def measure(self, address: Address, role: str) -> Result:
        result = Result(address, role)
        sides = [
            (processes, side, processes.warm.submit(probe.fill_in, address, role).result())
            for processes, side in ((self.small, result.small), (self.large, result.large))
        ]
        if not address.is_download:
            self._round(result, sides)
            if not (self.rules.judges_time or result.misses(self.rules)):
                return result
            for _, side, _ in sides:
                side.first = side.times.pop()
        self._rounds(result, sides, self.rounds)
        if result.is_slow(self.rules) and (address.is_download or result.ratio < _CLEAR_MISS):
            self._rounds(result, sides, 3 * self.rounds)
        return result

    def _rounds(self, result: Result, sides: Asked, count: int) -> None:
        before = sum(result.large.times)
        for _ in range(count):
            self._round(result, sides)
            if sum(result.large.times) - before > _SECONDS_PER_ADDRESS:
                return

    def _round(self, result: Result, sides: Asked) -> None:
        for processes, side, url in sides:
            if result.address.is_download:
                sample, memory = processes.cold.submit(
                    cold.download, url, result.role, self.rules.traces_memory
                ).result()
                side.memory = max(side.memory, memory)
            else:
                sample = processes.warm.submit(probe.request, url, result.role, result.address.is_htmx).result()
            side.times.append(sample.cpu_seconds if self.by_cpu else sample.seconds)
            side.statuses.add(sample.status)
            side.queries, side.size = sample.queries, sample.size
