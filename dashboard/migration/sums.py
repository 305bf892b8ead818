"""A standing's rows added up: as a whole, and for each module, owner and exempt path."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import msgspec

from dashboard.migration.aims import Aim
from dashboard.migration.rows import File, Held, Rows
from dashboard.migration.vocabulary import STAGES
from detector.migration import stage_of
from detector.report import ModuleRow


class Sum(msgspec.Struct):
    """Of the files that are not exempt."""

    modules: set[str] = set()
    tests_left: int = 0
    tests_done: int = 0
    files_left: int = 0
    files_done: int = 0
    old_imports: int = 0
    classes_by_readiness: dict[str, int] = {}
    tests_by_readiness: dict[str, int] = {}
    # With several old frameworks, that of the one furthest behind.
    stage: str = ""
    # Of a module: a test that moved there today would stop running.
    lacks_target: bool = False


class Exempt(NamedTuple):
    files: int = 0
    old_tests: int = 0
    new_tests: int = 0


class Sums(msgspec.Struct):
    whole: Sum
    by_module: dict[str, Sum]
    # A file with several owners counts for each.
    by_owner: dict[str, Sum]
    by_exemption: dict[int, Exempt]
    blockers: list[Held]
    rewrites: list[Held]
    # Those of all the files, exempt ones too, in order.
    modules: list[str]
    owner_keys: list[str]


def add_up(rows: Rows, aim: Aim, builds: Mapping[str, ModuleRow]) -> Sums:
    whole = _grouped(rows, lambda file: [""]).get("", Sum())
    by_module, by_owner = _grouped(rows, lambda file: [file.module]), _grouped(rows, lambda file: file.owner_keys)
    for each in (whole, *by_module.values(), *by_owner.values()):
        each.stage = _stage_of(each, aim, builds)
    for path, each in by_module.items():
        engines = builds[path].engines if path in builds else None
        each.lacks_target = bool(each.tests_left and engines and aim.target not in engines)
    by_exemption: dict[int, Exempt] = {}
    for file in rows.files:
        if file.exemption_id:
            files, old, new = by_exemption.get(file.exemption_id, Exempt())
            by_exemption[file.exemption_id] = Exempt(files + 1, old + file.old, new + file.new)
    modules = sorted({file.module for file in rows.files})
    owner_keys = sorted({key for file in rows.files for key in file.owner_keys})
    return Sums(whole, by_module, by_owner, by_exemption, rows.blockers, rows.rewrites, modules, owner_keys)


def _grouped(rows: Rows, keys_of: Callable[[File], Iterable[str]]) -> dict[str, Sum]:
    sums: defaultdict[str, Sum] = defaultdict(Sum)
    for file in rows.files:
        for key in () if file.exemption_id else keys_of(file):
            each = sums[key]
            each.modules.add(file.module)
            each.tests_left += file.old
            each.tests_done += file.new
            each.files_left += file.state == "left"
            each.files_done += file.state == "done"
            each.old_imports += file.has_only_imports_left
    for remaining in rows.classes:
        readiness = remaining.assessed.readiness
        for key in keys_of(remaining.file):
            classes, tests = sums[key].classes_by_readiness, sums[key].tests_by_readiness
            classes[readiness] = classes.get(readiness, 0) + 1
            tests[readiness] = tests.get(readiness, 0) + remaining.assessed.tests
    return dict(sums)


def _stage_of(each: Sum, aim: Aim, builds: Mapping[str, ModuleRow]) -> str:
    modules = [builds.get(module) for module in each.modules]
    reached = {
        stage_of(source, aim.target, old_tests=each.tests_left, old_imports=each.old_imports, modules=modules)
        for source in aim.sources
    }
    return next(key for key in STAGES if key in reached)
