"""Whose `describe` a file means. RSpec and Minitest both define one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from detector.frameworks.ruby.base import RubyFramework
from detector.languages.ruby import TASKS
from detector.project.modules import folder_of
from detector.project.project import Project
from detector.project.ruby.files import RubyFile, nearness
from detector.project.ruby.gems import Gems

_HELPER = re.compile(r"\w*helper\b")
_MOST_HELPERS = 8


class Chooser:
    def __init__(self, project: Project, frameworks: Sequence[RubyFramework], files: list[RubyFile], gems: Gems):
        self._frameworks = frameworks
        self._gems = gems
        self._options_files = {task.path for task in project.files_in(TASKS)}
        self._helpers: defaultdict[str, list[RubyFile]] = defaultdict(list)
        for file in files:
            if file.name.endswith("helper.rb") and file.in_test_folder:
                self._helpers[file.name.removesuffix(".rb")].append(file)
        self._helper_of: dict[tuple[str, str], RubyFile] = {}

    def framework_of(self, file: RubyFile) -> RubyFramework | None:
        """The first kind of evidence that speaks for just one. None for a file that nothing marks as a test."""
        is_named = any(file.path.endswith(framework.suffix) for framework in self._frameworks)
        if not (file.in_test_folder or is_named or self.used_by(file) or file.facts.idioms):
            return None
        return next((found[0] for found in self._evidence(file) if len(found) == 1), None)

    def used_by(self, file: RubyFile) -> list[RubyFramework]:
        return [
            framework
            for framework in self._frameworks
            if any(framework.libraries.fullmatch(name) for name, _ in file.requires)
            or any(call.receiver == framework.namespace for call in file.outer_calls)
        ]

    def has_options_file(self, framework: RubyFramework, module: str) -> bool:
        return f"{module}/{framework.options_file}".removeprefix("./") in self._options_files

    def _evidence(self, file: RubyFile) -> Iterator[list[RubyFramework]]:
        frameworks = self._frameworks
        yield self.used_by(file)
        yield from map(self.used_by, self._helpers_of(file))
        by_idiom = [framework for framework in frameworks if not framework.idioms.isdisjoint(file.facts.idioms)]
        by_place = [framework for framework in frameworks if f"/{framework.folder}/" in f"/{file.path}"]
        yield [framework for framework in by_idiom if framework in by_place]
        for module in self._gems.modules.outwards(file.module):
            gems = self._gems.declared_in(module)
            declared = [
                framework
                for framework in frameworks
                if self.has_options_file(framework, module) or not gems.keys().isdisjoint(framework.gems)
            ]
            # Minitest comes with Ruby, so that a project need not declare it.
            yield [framework for framework in declared if framework in by_idiom or not by_idiom]
        yield by_idiom
        yield by_place
        yield [framework for framework in frameworks if file.path.endswith(framework.suffix)]

    def _helpers_of(self, file: RubyFile) -> list[RubyFile]:
        """The helper files that it requires, and theirs."""
        found = [file]
        for current in found:
            for name in (name for required, _ in current.requires for name in _HELPER.findall(required)):
                key = name, folder_of(current.path)
                if key not in self._helper_of and name in self._helpers:
                    self._helper_of[key] = max(self._helpers[name], key=lambda other: nearness(current, other)[1:])
                helper = self._helper_of.get(key)
                if helper and helper not in found and len(found) <= _MOST_HELPERS:
                    found.append(helper)
        return found[1:]
