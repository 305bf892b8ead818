"""`python -m drills.faults`: prints a line for each fault, then figures and a verdict."""

import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import monotonic

import click

from drills.faults import plan, summary, workload
from drills.faults.catalogue import FAULTS
from drills.faults.site import POSTGRES, SETUPS
from drills.faults.track import run_track
from tests.support.services import find

FEWEST_HITS_OF_A_FULL_DRILL = 100


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the sources, the order and each fault's details.")
@click.option("--quick", is_flag=True, help="A few faults, as in CI.")
@click.option("--setup", "setups", type=click.Choice(SETUPS), multiple=True, help="Only this one. May be repeated.")
@click.option("--fault", "faults", type=click.Choice(list(FAULTS)), multiple=True, help="Likewise.")
@click.option(
    "--sweep-seconds", type=click.IntRange(1), default=3, show_default=True, help="Raise it on a slow machine."
)
def main(seed: int, quick: bool, setups: tuple[str, ...], faults: tuple[str, ...], sweep_seconds: int) -> None:
    """Inject faults into the scans and history runs of real installations. Exits 1 unless all holds."""
    fewest_hits = 1 if quick or setups or faults else FEWEST_HITS_OF_A_FULL_DRILL
    setups = setups or SETUPS
    if sys.platform != "linux":
        raise click.UsageError("This drill needs Linux.")
    if POSTGRES in setups and not all(map(find, ("postgresql", "redis", "minio"))):
        raise click.UsageError("Install PostgreSQL, Redis and MinIO, or give --setup embedded.")
    tracks = plan.quick(setups, sweep_seconds) if quick else plan.full(setups, faults or FAULTS, sweep_seconds, seed)
    if not tracks:
        raise click.UsageError("None of these faults applies to that set-up.")

    began_at, folder = monotonic(), Path(tempfile.mkdtemp(prefix="testcensus-faults-")).resolve()
    folder.chmod(0o711)  # PostgreSQL may run as another user.
    click.echo(
        f"Seed {seed}: {sum(len(track.trials) for track in tracks)} faults on {len(tracks)} installations in {folder}"
    )
    run = partial(run_track, folder=folder, workload=workload.build(folder / "git", seed), seed=seed)
    with ProcessPoolExecutor(len(tracks), get_context("spawn"), max_tasks_per_child=1) as pool:
        results = list(pool.map(run, tracks))

    click.echo("\n".join(["", *summary.figures(results), f"It took {(monotonic() - began_at) / 60:.1f} minutes.", ""]))
    if shortfalls := summary.shortfalls(results, fewest_hits):
        click.echo("\n".join([*shortfalls, f"FAILED. The logs are in {folder}."]))
        sys.exit(1)
    shutil.rmtree(folder)
    click.echo(
        f"PASSED: all held through {sum(each.has_hit for result in results for each in result.outcomes)} faults."
    )


if __name__ == "__main__":
    main()
