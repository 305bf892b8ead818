"""What each module's build runs, or why that cannot be told."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from dashboard.reports.counts import Census
from dashboard.reports.vocabulary import framework_term
from dashboard.scans.models import Module, Scan

NO_REASON = "No build file that TestCensus reads covers it."


@dataclass(frozen=True)
class Build:
    file: str = ""
    # Labels such as "JUnit 5 (5.10.2)". None is "cannot tell", and `unknown` says why.
    engines: list[str] | None = None
    # Test libraries with a known version that are not among the engines.
    declared: tuple[str, ...] = ()
    unknown: str = NO_REASON


def builds_of(scan: Scan, paths: Collection[str] | None = None) -> defaultdict[str, Build]:
    modules = scan.modules.all() if paths is None else scan.modules.filter(path__in=paths)
    return defaultdict(Build, {module.path: _build(module) for module in modules})


def untold_modules(scan: Scan, census: Census) -> dict[str, list[str]]:
    """The modules with tests whose build cannot be told, by the reason. The commonest comes first."""
    builds = scan.modules.values_list("path", "unknown", Q(engines__isnull=True))  # type: ignore[arg-type]
    reasons = {path: (unknown or NO_REASON) if is_untold else "" for path, unknown, is_untold in builds}
    by_reason = defaultdict(list)
    for path, counts in census.modules.items():
        if counts.tests and (reason := reasons.get(path, NO_REASON)):
            by_reason[reason].append(path)
    return dict(sorted(by_reason.items(), key=lambda item: -len(item[1])))


def _build(module: Module) -> Build:
    versions = module.versions

    def label(framework: str) -> str:
        name, version = framework_term(framework).label, versions.get(framework)
        return f"{name} ({version})" if version else name

    return Build(
        module.build_file,
        None if module.engines is None else [label(framework) for framework in module.engines],
        tuple(label(framework) for framework in versions if framework not in (module.engines or ())),
        module.unknown or NO_REASON,
    )
