"""The tests of several repositories over time, added up at even steps, since their points fall on different days."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec

from dashboard.history.charts import Moment, Series, TimeChart, time_chart
from dashboard.reports.vocabulary import framework_term

SPAN = timedelta(days=730)
STEPS = 24
YEAR = timedelta(days=365)


class Count(msgspec.Struct, frozen=True, gc=False):
    """What a trend needs of a point. A process keeps tens of thousands, so the garbage collector is spared them."""

    date: datetime
    is_upload: bool
    tests: dict[str, int]


@dataclass(frozen=True)
class Line:
    """One repository's past, and what its current scan counts by framework."""

    readings: Sequence[Count]
    current: Counter[str]

    def at(self, moment: datetime) -> Mapping[str, int] | None:
        """None before its first point."""
        index = bisect_right(self.readings, moment, key=lambda reading: reading.date)
        return self.readings[index - 1].tests if index else None

    def only_at(self, moment: datetime) -> "Line":
        return Line([reading for reading in self.readings if reading.date <= moment][-1:], self.current)

    def assumed_at(self, moment: datetime) -> Mapping[str, int]:
        """Uploaded code is older than its first upload. Counting it from zero would draw a growth that never was."""
        if (known := self.at(moment)) is not None:
            return known
        return self.readings[0].tests if self.readings[0].is_upload else {}


@dataclass(frozen=True)
class Trend:
    chart: TimeChart
    # The repositories in it, those left out for want of a history, and those held level before their first upload.
    covered: int
    left_out: int
    held_level: int


def trend_of(title: str, all_lines: Sequence[Line], now: datetime) -> Trend | None:
    """Of those with two points or more. It ends at their current scans."""
    if not (lines := [line for line in all_lines if len(line.readings) > 1]):
        return None
    start = max(now - SPAN, min(line.readings[0].date for line in lines))
    dates = [start + (now - start) * step / STEPS for step in range(STEPS + 1)]
    sums = [_sum_of([line.assumed_at(date) for line in lines]) for date in dates[:-1]]
    sums.append(_sum_of([line.current for line in lines]))
    frameworks = dict.fromkeys(name for each in sums for name in sorted(+each))
    note = f"{len(lines):,} repositories" if len(lines) > 1 else "1 repository"
    series = [Series(framework_term(name), [each[name] for each in sums]) for name in frameworks]
    if start >= now or not series or not (chart := time_chart(title, [Moment(at, note=note) for at in dates], series)):
        return None
    held_level = sum(line.at(start) is None and line.readings[0].is_upload for line in lines)
    return Trend(chart, len(lines), len(all_lines) - len(lines), held_level)


def _sum_of(counts: Sequence[Mapping[str, int]]) -> Counter[str]:
    whole: Counter[str] = Counter()
    for each in counts:
        whole.update(each)
    return whole
