"""What was measured at both sizes, and whether it holds."""

from dataclasses import dataclass, field
from statistics import median, quantiles

from drills.scale.address import Address

MAX_RATIO = 2.0
GUIDE_SECONDS = 0.2
# A download's time may grow this much faster than the data, for sorting and for noise.
MAX_RATIO_TO_LINEAR = 1.5
# A filter may match nothing at the small size, which spares it the queries that load a page's rows.
QUERIES_FOR_ROWS = 2
MEGABYTE = 2**20
# A buffer that the small size did not fill, such as SQLite's page cache and sorter, or one piece of rows.
MEMORY_SLACK = {False: 12 * MEGABYTE, True: 2 * MEGABYTE}


@dataclass
class Side:
    """One address at one size."""

    # The first request fills caches, so it is shown but not judged.
    first: float = 0
    times: list[float] = field(default_factory=list)
    statuses: set[int] = field(default_factory=set)
    queries: int = 0
    size: int = 0
    memory: int = 0

    @property
    def median(self) -> float:
        return median(self.times)

    @property
    def p95(self) -> float:
        return quantiles(self.times, n=20, method="inclusive")[-1] if len(self.times) > 1 else self.times[0]


@dataclass(frozen=True)
class Rules:
    # How many times as much data the large size has.
    growth: float
    judges_time: bool = True
    traces_memory: bool = False


@dataclass
class Result:
    address: Address
    role: str
    small: Side = field(default_factory=Side)
    large: Side = field(default_factory=Side)

    @property
    def ratio(self) -> float:
        return self.large.median / self.small.median

    def is_slow(self, rules: Rules) -> bool:
        most = rules.growth * MAX_RATIO_TO_LINEAR if self.address.is_download else MAX_RATIO
        return rules.judges_time and self.ratio > most

    def misses(self, rules: Rules) -> list[str]:
        grown = self.large.memory - self.small.memory
        spared = QUERIES_FOR_ROWS if "?" in self.address.template else 0
        checks = {
            "status": self.small.statuses | self.large.statuses != {self.address.status},
            "queries": not self.address.is_download and self.large.queries > self.small.queries + spared,
            "time": self.is_slow(rules),
            "memory": grown > MEMORY_SLACK[rules.traces_memory],
        }
        return [name for name, is_missed in checks.items() if is_missed]
