"""What a pattern matches in the current scan, in words for the admin."""

from collections.abc import Iterator
from itertools import islice

from django.template.defaultfilters import pluralize

from dashboard.curation.models import Override
from dashboard.curation.overrides import overrides_of
from dashboard.curation.patterns import compile_glob
from dashboard.scans import derived
from dashboard.scans.models import Scan, TestInfo
from detector.config.globs import literal_part


def matching_paths(override: Override, limit: int | None = None) -> list[str]:
    """Sorted; with a limit, the first so many. The override need not be saved."""
    if (scan := override.repository.current_scan) is None:
        return []
    if override.is_exact:
        return list(TestInfo.objects.in_scan(scan).filter(path=override.pattern).values_list("path", flat=True))
    candidates = _paths_holding(literal_part(override.pattern), _all_paths(scan))
    return list(islice(filter(compile_glob(override.pattern).search, candidates), limit))


def _all_paths(scan: Scan) -> str:
    """One text, in which a NUL ends each. It is kept, since each keystroke of a pattern searches it."""
    paths = TestInfo.objects.in_scan(scan).values_list("path", flat=True)
    key = derived.key_of(scan.repository_id, "paths", scan.finished_at, scan_id=scan.pk)
    return derived.remembered(key, lambda: "".join(f"{path}\0" for path in sorted(paths)), len)


def _paths_holding(part: str, paths: str) -> Iterator[str]:
    start = 0
    while start < len(paths) and (found := paths.find(part, start)) >= 0:
        end = paths.index("\0", found)
        yield paths[paths.rfind("\0", 0, found) + 1 : end]
        start = end + 1


def count_outranked(override: Override, paths: list[str]) -> int:
    """Of the paths that an override matches, those it does not decide. Just saved, it outranks every glob."""
    single_files = override.repository.overrides.filter(is_exact=True).values_list("pattern", flat=True)
    overrides = overrides_of(override.repository)
    return sum(override not in overrides.for_path(path) for path in set(single_files).intersection(paths))


def describe_matches(count: int) -> str:
    if not count:
        return (
            "Matches no file in the current scan. Paths start at the repository's root and are case-sensitive. "
            "It will apply to matching files of other scans."
        )
    return f"Matches {count:,} file{pluralize(count)} in the current scan."
