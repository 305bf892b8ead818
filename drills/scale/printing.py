"""The table and the verdict."""

from collections import defaultdict
from statistics import median, quantiles

from drills.scale.verdicts import GUIDE_SECONDS, MAX_RATIO, MEGABYTE, Result, Rules

HEADING = f"{'queries':>9} {'first':>6} {'median ms':>13} {'p95':>6} {'ratio':>5}  {'':12} {'as':6} address"


def line_of(result: Result, rules: Rules) -> str:
    """Pairs are the small size, then the large. `first` and `p95` are of the large."""
    small, large = result.small, result.large
    missed = result.misses(rules)
    note = f"MISS {','.join(missed)}" if missed else "ok"
    line = (
        f"{small.queries:4} {large.queries:4} {large.first * 1000:6.0f} {small.median * 1000:6.0f} "
        f"{large.median * 1000:6.0f} {large.p95 * 1000:6.0f} {result.ratio:5.1f}  "
        f"{note:12} {result.role:6} {result.address.template}"
    )
    if "status" in missed:
        line += f"  answered {sorted(small.statuses | large.statuses)}"
    if result.address.is_download:
        line += f"  sent {_megabytes(small.size, large.size)}, memory {_megabytes(small.memory, large.memory)}"
    return line


def _megabytes(small: int, large: int) -> str:
    return f"{small / MEGABYTE:.1f} and {large / MEGABYTE:.1f} MB"


def print_verdict(results: list[Result], rules: Rules) -> int:
    """Returns the exit status."""
    groups = defaultdict(list)
    for result in results:
        groups[_group_of(result)].append(result)
    print()
    for name, group in groups.items():
        print(f"{name}: {_summary_of(group, rules)}")
    if missed := [each for each in results if each.misses(rules)]:
        print(f"\nMISS: {len(missed)} of {len(results)} do not hold.")
        print(*(line_of(each, rules) for each in missed), sep="\n")
        return 1
    print(f"\nPASS: all {len(results)} hold.")
    return 0


def _group_of(result: Result) -> str:
    if result.address.is_download:
        return "Downloads"
    return {"admin": "Admin", "api": "API"}.get(result.address.template.split("/")[1], "Pages")


def _summary_of(group: list[Result], rules: Rules) -> str:
    held = f"{sum(not each.misses(rules) for each in group)} of {len(group)} hold"
    if not rules.judges_time:
        return held
    ratios = [each.ratio for each in group]
    if group[0].address.is_download:
        most = max(each.large.memory for each in group) / MEGABYTE
        return f"{held}; worst ratio {max(ratios):.1f} for {rules.growth:g} times the data; most memory {most:.0f} MB"
    # Each address weighs the same, though a slow one gets fewer rounds.
    tails = [each.large.p95 for each in group]
    p95 = quantiles(tails, n=20, method="inclusive")[-1] if len(tails) > 1 else tails[0]
    return (
        f"{held}; ratio median {median(ratios):.1f}, worst {max(ratios):.1f} (limit {MAX_RATIO:g}); "
        f"{sum(each <= GUIDE_SECONDS for each in tails)} within {GUIDE_SECONDS * 1000:.0f} ms; "
        f"median {median(each.large.median for each in group) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms"
    )
