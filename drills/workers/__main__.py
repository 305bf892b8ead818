"""Puts the same queue through one worker and through two, each held to one core, with a disk of its own."""

import os
import sys
from contextlib import redirect_stdout
from io import StringIO

import click

from drills.workers.cluster import running_cluster
from drills.workers.rounds import Round, added_up, generated_queue, run_round

LEAST_RATIO = 1.5
QUICK_REPOSITORIES, QUICK_FILES = 4, 50


@click.command(help=__doc__)
@click.option("--repositories", type=click.IntRange(2, 100), default=24, show_default=True, help="Half are rescanned.")
@click.option("--files", type=click.IntRange(10, 50_000), default=1500, show_default=True, help="In each repository.")
@click.option("--turns", type=click.IntRange(1, 20), default=4, show_default=True, help="Their totals are judged.")
@click.option("--quick", is_flag=True, help="A short queue, once. Judges the reports and who worked, but no time.")
def main(repositories: int, files: int, turns: int, quick: bool) -> None:
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if len(cores) < (1 if quick else 2):
        raise click.UsageError("This drill needs Linux, to hold a worker to a core, and two cores.")
    queue = generated_queue(QUICK_REPOSITORIES, QUICK_FILES) if quick else generated_queue(repositories, files)
    logs = StringIO()
    by_one, by_two = [], []
    try:
        with redirect_stdout(logs), running_cluster() as cluster:  # Each machine prints its log when it stops.
            # A virtual core's speed drifts from minute to minute. Taking turns spreads that over both sides.
            for turn in range(1 if quick else turns):
                by_one.append(run_round(cluster, queue, cores[:1], turn))
                by_two.append(run_round(cluster, queue, [cores[0], cores[-1]], turn))
    except AssertionError:
        print(logs.getvalue())
        raise
    one, two = added_up(by_one), added_up(by_two)
    for name, each in (("one worker", one), ("two workers", two)):
        shares = " + ".join(map(str, each.scans_by_worker))
        print(
            f"{name:12} {shares:>8} scans in {each.seconds:6.1f} s, with {each.cpu_seconds:6.1f} s of the workers' CPU"
        )
    if not quick:
        ratios = ", ".join(f"{alone.seconds / both.seconds:.2f}" for alone, both in zip(by_one, by_two, strict=True))
        print(f"Two workers were {one.seconds / two.seconds:.2f} times as fast as one. Turn by turn: {ratios}.")
    misses = misses_of(one, two, judges_time=not quick)
    print("\n".join(f"MISSED: {miss}" for miss in misses) or "HELD: both workers worked, and the reports are equal.")
    sys.exit(1 if misses else 0)


def misses_of(one: Round, two: Round, *, judges_time: bool) -> list[str]:
    holds = {
        "the reports differ": one.reports == two.reports,
        "a worker did no scan": all(two.scans_by_worker),
        "a scan was done twice or not at all": sum(one.scans_by_worker) == sum(two.scans_by_worker) == len(one.reports),
        f"the ratio is below {LEAST_RATIO}": not judges_time or one.seconds / two.seconds >= LEAST_RATIO,
    }
    return [miss for miss, is_held in holds.items() if not is_held]


if __name__ == "__main__":
    main()
