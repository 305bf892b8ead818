"""Asks both sizes in turn, so that a busy moment of the machine slows both."""

from concurrent.futures import Executor
from dataclasses import dataclass

from drills.scale import probe
from drills.scale.address import Address
from drills.scale.verdicts import Result, Rules, Side

# An address that has taken this long gets no further rounds.
_SECONDS_PER_ADDRESS = 1.5
# A ratio that is this far off is no noise.
_CLEAR_MISS = 3.0


@dataclass(frozen=True)
class Bench:
    small: Executor
    large: Executor
    rules: Rules
    rounds: int
    by_cpu: bool

    def measure(self, address: Address, role: str) -> Result:
        result = Result(address, role)
        sides = [
            (process, side, process.submit(probe.fill_in, address, role).result())
            for process, side in ((self.small, result.small), (self.large, result.large))
        ]
        if address.is_download:
            for process, side, url in sides:
                side.memory = process.submit(probe.peak_memory, url, role, self.rules.traces_memory).result()
        else:
            self._round(result, sides)
            if not (self.rules.judges_time or result.misses(self.rules)):
                return result
            for _, side, _ in sides:
                side.first = side.times.pop()
        self._rounds(result, sides, self.rounds)
        if result.is_slow(self.rules) and (address.is_download or result.ratio < _CLEAR_MISS):
            self._rounds(result, sides, 3 * self.rounds)
        return result

    def _rounds(self, result: Result, sides: list[tuple[Executor, Side, str]], count: int) -> None:
        before = sum(result.large.times)
        for _ in range(count):
            self._round(result, sides)
            if sum(result.large.times) - before > _SECONDS_PER_ADDRESS:
                return

    def _round(self, result: Result, sides: list[tuple[Executor, Side, str]]) -> None:
        for process, side, url in sides:
            sample = process.submit(probe.request, url, result.role, result.address.is_htmx).result()
            side.times.append(sample.cpu_seconds if self.by_cpu else sample.seconds)
            side.statuses.add(sample.status)
            side.queries, side.size = sample.queries, sample.size
