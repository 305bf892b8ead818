"""The figures of a drill, and its verdict."""

from collections import Counter
from collections.abc import Iterator, Sequence

from drills.faults.catalogue import FAULTS
from drills.faults.site import DEFAULT_SWEEP_SECONDS
from drills.faults.track import TrackResult


def figures(results: Sequence[TrackResult]) -> Iterator[str]:
    hits = [(each.track, outcome) for each in results for outcome in each.outcomes if outcome.has_hit]
    yield f"{'fault':20} {'hits':>4}  endings"
    for name in FAULTS:
        if endings := Counter(outcome.ending for _, outcome in hits if outcome.trial.fault == name):
            yield f"{name:20} {endings.total():4}  {_listed(endings)}"
    yield ""
    yield f"Set-ups: {_listed(Counter(track.setup for track, _ in hits))}."
    yield f"Jobs: {_listed(Counter(outcome.trial.job for _, outcome in hits))}."
    yield f"Stages: {_listed(Counter(outcome.trial.stage for _, outcome in hits))}."
    yield f"Answers that readers checked meanwhile: {sum(outcome.answers_read for _, outcome in hits)}."
    for seconds in sorted({track.sweep_seconds for track, _ in hits}):
        healings = [outcome.healing_seconds for track, outcome in hits if track.sweep_seconds == seconds]
        timers = "the default timers" if seconds == DEFAULT_SWEEP_SECONDS else f"a sweep every {seconds} s"
        yield f"With {timers}: {len(healings)} faults, the slowest healed in {max(healings):.0f} s."
    planted = [is_noticed for each in results for is_noticed in each.planted.values()]
    yield f"Planted harms that the checks noticed: {sum(planted)} of {len(planted)}."
    if left_out := sum(len(each.track.trials) - len(each.outcomes) for each in results):
        yield f"Skipped: {left_out} full disks, since this user may mount no file system, even in a user namespace."


def shortfalls(results: Sequence[TrackResult], fewest_hits: int) -> list[str]:
    outcomes = [(each.track, outcome) for each in results for outcome in each.outcomes]
    found = [
        f"{track.name}, {' '.join(each.trial)}: {problem}" for track, each in outcomes for problem in each.problems
    ]
    unnoticed = {harm for each in results for harm, is_noticed in each.planted.items() if not is_noticed}
    found += [f"the checks did not notice {harm}" for harm in sorted(unnoticed)]
    tried = {(track.setup, each.trial.fault) for track, each in outcomes}
    hit = [(track.setup, each.trial.fault) for track, each in outcomes if each.has_hit]
    found += [f"{setup}: {fault} never hit work in progress" for setup, fault in sorted(tried - set(hit))]
    if len(hit) < fewest_hits:
        found.append(f"only {len(hit)} faults hit work in progress, of the {fewest_hits} that are needed")
    return found


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())
