"""What the conftest.py files above a file say about collecting it."""

from fnmatch import fnmatchcase
from functools import cache

from detector.languages.python.expressions import parsed, string
from detector.languages.python.facts import Function
from detector.project.folders import folders_above, located
from detector.project.paths import parent_of
from detector.project.python.imports import join
from detector.project.python.names import Names
from detector.project.python.pytest_config import Miss
from detector.project.python.scopes import Module


class Conftests:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._in_folder = cache(self._find)
        self._ignored = cache(_certain_items)
        self._hooks = [
            (path, statement)
            for path, file in names.files.items()
            for statement in file.facts.body
            if statement.name == "pytest_pycollect_makeitem" and isinstance(statement, Function)
        ]

    def above(self, path: str) -> tuple[Module, ...]:
        """Nearest first, each followed by the plugins that it loads from the repository."""
        return self._in_folder(parent_of(path))

    def define(self, path: str, *hooks: str) -> bool:
        return any(hook in module.bindings for module in self.above(path) for hook in hooks)

    def collection_hooks(self, path: str) -> list[Function]:
        """The `pytest_pycollect_makeitem` hooks in force. A conftest's star import may bring any in the repository."""
        above = self.above(path)
        has_star = any("*" in module.bindings for module in above)
        return [hook for place, hook in self._hooks if has_star or any(module.path == place for module in above)]

    def miss(self, path: str) -> Miss | None:
        for place in (path, *folders_above(path)):
            for setting in ("collect_ignore", "collect_ignore_glob"):
                # Only the nearest conftest that has the setting counts.
                conftest = next((module for module in self.above(place) if setting in module.bindings), None)
                for given in self._ignored(conftest, setting) if conftest and place else ():
                    assert conftest
                    target = located(parent_of(conftest.path), given)
                    if place == target or (setting.endswith("glob") and fnmatchcase(place, target)):
                        return Miss("ignored", conftest.path, setting, (given,), place)
        return None

    def _find(self, folder: str) -> tuple[Module, ...]:
        found: list[Module] = []
        for above in (folder, *folders_above(folder)):
            if (path := join(above, "conftest.py")) in self._names.files:
                conftest = self._names.module(path)
                plugins = (
                    self._names.imported_module(name, conftest) for name in _certain_items(conftest, "pytest_plugins")
                )
                found += [conftest, *filter(None, plugins)]
        return tuple(found)


def _certain_items(module: Module, name: str) -> list[str]:
    """What the list holds on every machine."""
    items: list[str] = []
    for given in module.assignments_to(name):
        statement = module.statements[given.at]
        if statement.certainty == "always":
            node = parsed(given.text)
            items += filter(None, map(string, getattr(node, "elts", [node])))
        elif not getattr(statement, "adds", False):
            items = []
    return items
