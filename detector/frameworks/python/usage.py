"""What the repository uses for some other purpose. Such a thing is no forgotten test, even if nothing collects it."""

from collections import defaultdict
from collections.abc import Iterable

from detector.frameworks.python.classes import Classes
from detector.languages.python.facts import Class, Import
from detector.project.paths import name_of
from detector.project.python.imports import stem_of
from detector.project.python.names import Names
from detector.project.python.scopes import ClassDef, FunctionDef, Module, Scope
from detector.project.walks import reachable


class Usage:
    def __init__(self, names: Names, classes: Classes, modules: Iterable[Module]) -> None:
        self._names = names
        self._classes = classes
        self._hierarchy = classes.hierarchy
        self._mentions: defaultdict[str, list[Module]] = defaultdict(list)
        # By the last name in it.
        self._imports: defaultdict[str, list[tuple[Module, int, Import]]] = defaultdict(list)
        self._classes_by_base: defaultdict[str, list[tuple[Scope, int]]] = defaultdict(list)
        self.class_names: set[str] = set()
        for module in modules:
            for mention in module.facts.mentions:
                self._mentions[mention].append(module)
            for at, statement in enumerate(module.statements):
                if isinstance(statement, Import):
                    name = statement.module.rpartition(".")[2] if statement.member in ("", "*") else statement.member
                    self._imports[name].append((module, at, statement))
                elif isinstance(statement, Class):
                    self.class_names.add(statement.name)
                    for base in statement.bases:
                        self._classes_by_base[base.partition("[")[0].rpartition(".")[2]].append((module, at))

    def may_extend_tests(self, cls: ClassDef) -> bool:
        """By the names of its bases alone, so that production code stays unread."""
        for base in cls.facts.bases:
            name = base.partition("[")[0].rpartition(".")[2]
            if "." not in base and (places := cls.module.bindings.get(name)):
                if not isinstance(statement := cls.module.statements[places[-1]], Import):
                    return True
                name = statement.member
            if "Test" in name or "Case" in name or not name.isidentifier() or name in self.class_names:
                return True
        return False

    def subclasses(self, cls: ClassDef) -> list[ClassDef]:
        """The direct ones."""
        for scope, at in self._classes_by_base.pop(cls.facts.name, ()):
            if isinstance(subclass := self._names.value_at(scope, at), ClassDef):
                self._hierarchy.lineage(subclass)
        return self._hierarchy.subclasses.get(cls, [])

    def is_mixin_of_case(self, cls: ClassDef) -> bool:
        """Whether a `TestCase` extends it, at any distance."""
        descendants = reachable(self.subclasses(cls), self.subclasses)
        return any(self._classes.framework(subclass).is_found_by_base for subclass in descendants)

    def is_used(self, definition: ClassDef | FunctionDef) -> bool:
        name, module = definition.facts.name, definition.scope.module
        if isinstance(definition, ClassDef):
            if definition.facts.is_mentioned or self.subclasses(definition):
                return True
        elif module in self._mentions.get(name, ()):
            return True
        return (
            module.facts.is_reflective
            or f"import {name}" in self._mentions
            or any(self._names.value_at(scope, at) is definition for scope, at, _ in self._imports.get(name, ()))
        )

    def is_loaded(self, module: Module) -> bool:
        """Whether other code imports the file as a whole, or names it in a string."""
        stem = stem_of(module.path)
        name = name_of(stem)
        if any(
            other is not module
            for key in (name_of(module.path), f"import {name}")
            for other in self._mentions.get(key, ())
        ):
            return True
        for importer, _, statement in self._imports.get(name, ()):
            separator = "" if statement.module.endswith(".") else "."
            target = statement.module if statement.member in ("", "*") else f"{statement.module}{separator}{name}"
            if self._names.imports.find(target, importer.path) == stem:
                return True
        return False
