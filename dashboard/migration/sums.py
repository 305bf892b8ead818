"""A standing's rows added up: as a whole, and for each module, owner and exempt path."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from dashboard.migration.aims import Aim
from dashboard.migration.obstacles import Held, Ranking
from dashboard.migration.rows import AssessedFile, File, Remaining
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

    def add(self, file: File, classes: Iterable[Remaining]) -> None:
        self.modules.add(file.module)
        self.tests_left += file.old
        self.tests_done += file.new
        self.files_left += file.state == "left"
        self.files_done += file.state == "done"
        self.old_imports += file.has_only_imports_left
        for each in classes:
            readiness = each.assessed.readiness
            self.classes_by_readiness[readiness] = self.classes_by_readiness.get(readiness, 0) + 1
            self.tests_by_readiness[readiness] = self.tests_by_readiness.get(readiness, 0) + each.assessed.tests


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


def add_up(files: Iterable[AssessedFile], aim: Aim, builds: Mapping[str, ModuleRow]) -> Sums:
    whole, ranking = Sum(), Ranking(aim.sources)
    by_module: defaultdict[str, Sum] = defaultdict(Sum)
    by_owner: defaultdict[str, Sum] = defaultdict(Sum)
    by_exemption: dict[int, Exempt] = {}
    modules: set[str] = set()
    owner_keys: set[str] = set()
    for assessed in files:
        file, classes = assessed.file, assessed.classes
        modules.add(file.module)
        owner_keys.update(file.owner_keys)
        if file.exemption_id:
            count, old, new = by_exemption.get(file.exemption_id, Exempt())
            by_exemption[file.exemption_id] = Exempt(count + 1, old + file.old, new + file.new)
            continue
        for each in (whole, by_module[file.module], *(by_owner[key] for key in file.owner_keys)):
            each.add(file, classes)
        for assessment in assessed.assessments:
            ranking.add(assessment)
    for each in (whole, *by_module.values(), *by_owner.values()):
        each.stage = _stage_of(each, aim, builds)
    for path, each in by_module.items():
        engines = builds[path].engines if path in builds else None
        each.lacks_target = bool(each.tests_left and engines and aim.target not in engines)
    obstacles = ranking.ranked(blocking=True), ranking.ranked(blocking=False)
    return Sums(whole, dict(by_module), dict(by_owner), by_exemption, *obstacles, sorted(modules), sorted(owner_keys))


def _stage_of(each: Sum, aim: Aim, builds: Mapping[str, ModuleRow]) -> str:
    modules = [builds.get(module) for module in each.modules]
    reached = {
        stage_of(source, aim.target, old_tests=each.tests_left, old_imports=each.old_imports, modules=modules)
        for source in aim.sources
    }
    return next(key for key in STAGES if key in reached)
