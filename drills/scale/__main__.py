"""Requests every page, admin list, API route and download of a generated company, and of a smaller one."""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import click

from drills.generated import Settings, enter, generated
from drills.scale.printing import HEADING, line_of, print_verdict
from drills.scale.verdicts import Rules

SIZES = (0.1, 1.0)
# Even the smaller has more tests than a piece of a download.
QUICK_SIZES = (0.02, 0.05)


@click.command(help=__doc__)
@click.option("--postgres", is_flag=True, help="On PostgreSQL servers of its own, instead of SQLite.")
@click.option(
    "--keep", type=click.Path(file_okay=False, path_type=Path), help="Keeps the generated data for next time."
)
@click.option("--only", multiple=True, metavar="TEXT", help="Only the addresses that hold this. May be repeated.")
@click.option("--rounds", type=click.IntRange(1, 200), default=5, show_default=True, help="Requests at each size.")
@click.option("--cpu", is_flag=True, help="Compares CPU time instead of wall time, for a busy machine.")
@click.option("--quick", is_flag=True, help="Two small sizes. Judges answers, queries and memory, but no time.")
def main(postgres: bool, keep: Path | None, only: tuple[str, ...], rounds: int, cpu: bool, quick: bool) -> None:
    fewer, more = QUICK_SIZES if quick else SIZES
    rules = Rules(growth=more / fewer, judges_time=not quick, traces_memory=quick)
    with generated(fewer, postgres, keep) as small, generated(more, postgres, keep) as large:
        status = compare(small, large, rules, only, 1 if quick else rounds, cpu)
    sys.exit(status)


def compare(small: Settings, large: Settings, rules: Rules, only: tuple[str, ...], rounds: int, by_cpu: bool) -> int:
    enter(small)
    from drills.scale.addresses import all_addresses  # These import models.
    from drills.scale.measuring import Bench, Processes

    addresses = [each for each in all_addresses() if not only or any(text in each.template for text in only)]
    if not addresses:
        raise click.UsageError("No address holds the text of --only. Try a part of a path, such as /admin/ or /tests.")
    # Downloads come last, since they empty the table `Derived`, and some add a scan.
    addresses.sort(key=lambda each: each.is_download)
    print(HEADING)
    results = []
    with ExitStack() as stack:
        few, many = (Processes(_start(each, stack), _start(each, stack)) for each in (small, large))
        bench = Bench(few, many, rules, rounds, by_cpu)
        bench.warm_up()
        for number, address in enumerate(addresses):
            # To save time, the quick form lets the users take turns.
            for role in address.users if rules.judges_time else [address.users[number % len(address.users)]]:
                results.append(bench.measure(address, role))
                print(line_of(results[-1], rules), flush=True)
    return print_verdict(results, rules)


def _start(settings: Settings, stack: ExitStack) -> ProcessPoolExecutor:
    return stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), initializer=enter, initargs=(settings,)))


if __name__ == "__main__":
    main()
