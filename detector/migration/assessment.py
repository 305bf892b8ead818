"""Sorts the classes that remain in a framework by what stands in their way."""

from collections.abc import Iterable
from functools import cache, partial

from detector.migration.knowledge import MECHANICAL, Entry, Table
from detector.migration.results import Assessment, Blocker, Obstacle, Readiness, RemainingClass
from detector.migration.rows import ClassRow
from detector.migration.tables import TABLES
from detector.report import Use


def assess(source_framework: str, target_framework: str, rows: Iterable[ClassRow]) -> Assessment:
    """Rows of other frameworks than the source are passed over."""
    table = TABLES.get((source_framework, target_framework))
    obstacle_of = cache(partial(_obstacle_of, table)) if table else None
    classes = []
    for row in sorted((row for row in rows if row.framework == source_framework), key=lambda r: (r.path, r.suite)):
        by_key: dict[str, Obstacle] = {}
        for obstacle in filter(None, map(obstacle_of, row.uses) if obstacle_of else ()):
            by_key.setdefault(obstacle.key, obstacle)
        obstacles = sorted(by_key.values(), key=lambda obstacle: not obstacle.blocks)
        if row.tests or obstacles:
            readiness = _readiness(obstacles) if table else "unassessed"
            classes.append(RemainingClass(row.path, row.suite, row.module, row.owners, row.tests, readiness, obstacles))
    ranked = _ranked(classes)
    return Assessment(
        source_framework,
        target_framework,
        classes=classes,
        blockers=[found for found in ranked if found.obstacle.blocks],
        rewrites=[found for found in ranked if not found.obstacle.blocks],
    )


def _readiness(obstacles: list[Obstacle]) -> Readiness:
    if not obstacles:
        return "ready"
    return "blocked" if obstacles[0].blocks else "rewrite"


def _obstacle_of(table: Table, use: Use) -> Obstacle | None:
    entry = _entry_for(table, use)
    if not (entry.counterpart or entry.reason):
        return None
    name, kind = entry.name or _short_name(use.name), entry.kind or use.kind
    # Two modules can each have a class of one name.
    declared_at = None if entry.name else use.declared_at
    is_known = entry.name or entry.counterpart
    key = f"{use.name}@{declared_at.path}" if declared_at else f"{kind}:{name if is_known else use.name}"
    return Obstacle(key, name, kind, bool(entry.reason), entry.counterpart, entry.reason, declared_at or use.at, use.at)


def _entry_for(table: Table, use: Use) -> Entry:
    if table.target in use.serves:
        return table.served.get(use.kind, MECHANICAL) if use.declared_at else MECHANICAL
    # Even for one of the repository's own, which is then the library itself.
    for name in (use.name, *use.may_be):
        if name in table.entries:
            return table.entries[name]
    if use.declared_at is None:
        known = filter(None, map(table.entry_for, (use.name, *use.may_be)))
        return next(known, table.unknown.get(use.kind, MECHANICAL))
    for name in use.extends:
        if (entry := table.entry_for(name)) and entry.covers_subclasses and entry.name:
            return entry
    return table.own.get(use.kind, MECHANICAL)


def _short_name(name: str) -> str:
    """Without its package, but with the class around it."""
    parts = name.split(".")
    first = next((position for position, part in enumerate(parts) if not part[:1].islower()), 0)
    return ".".join(parts[first:])


def _ranked(classes: list[RemainingClass]) -> list[Blocker]:
    by_key: dict[str, Blocker] = {}
    for remaining in classes:
        blocking = sum(obstacle.blocks for obstacle in remaining.obstacles)
        for obstacle in remaining.obstacles:
            held = by_key.setdefault(obstacle.key, Blocker(obstacle))
            held.classes.append(remaining)
            held.tests += remaining.tests
            held.tests_freed += remaining.tests if blocking == int(obstacle.blocks) else 0
    return sorted(by_key.values(), key=lambda held: (-held.tests, held.obstacle.name, held.obstacle.key))
