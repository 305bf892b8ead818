"""All the tests of a repository's Ruby files."""

from collections.abc import Iterator

from detector.frameworks.ruby import FRAMEWORKS
from detector.frameworks.ruby.base import RubyFramework
from detector.frameworks.ruby.choosing import Chooser
from detector.frameworks.ruby.loader import Loader
from detector.frameworks.ruby.rows import Lister, RubyTest
from detector.frameworks.ruby.settings import Settings
from detector.languages.ruby import RUBY
from detector.project.project import Project
from detector.project.ruby.constants import Constants, RubyType, last_part
from detector.project.ruby.files import RubyFile
from detector.project.ruby.gems import Gems
from detector.project.ruby.loading import Loading
from detector.signals import is_test_name


class RubyCensus:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.gems = Gems(project)
        self.files = [
            RubyFile(project, file, self.gems.modules.module_of(file.path)) for file in project.files_in(RUBY)
        ]
        self.constants = Constants(self.files)
        self.loading = Loading(project, self.files)
        self.chooser = Chooser(project, FRAMEWORKS, self.files, self.gems)
        self.settings: dict[str, Settings] = {}
        self.tests: list[RubyTest] = []
        # The classes that a framework runs.
        self.test_classes: dict[RubyType, RubyFramework] = {}

        candidates = [file for file in self.files if file.may_hold_tests and not file.is_data]
        chosen = {file: self.chooser.framework_of(file) for file in candidates}
        lister = Lister({name for file in self.files for name in file.sketch.mentions})
        for framework in FRAMEWORKS:
            settings = self.settings[framework.id] = Settings(framework, candidates)
            loader = Loader(settings, self.constants)
            for file in candidates:
                takes_bare_calls = chosen[file] is framework
                if takes_bare_calls or framework.shared_groups:
                    self.tests += lister.tests_of(loader.groups_in(file, takes_bare_calls=takes_bare_calls))
                for cls, base in self._new_classes(framework, file):
                    inherits = base not in framework.uninherited_bases
                    self.tests += lister.tests_of([loader.group_of(cls)], cls.home.file, inherits=inherits)

    def tests_of(self, framework: RubyFramework) -> list[RubyTest]:
        return [test for test in self.tests if test.row.framework == framework.id]

    def _new_classes(self, framework: RubyFramework, file: RubyFile) -> Iterator[tuple[RubyType, str]]:
        for cls in self.constants.types_in(file) if framework.method_prefix else ():
            if cls not in self.test_classes and (base := self._base_of(cls, framework)):
                self.test_classes[cls] = framework
                yield cls, base

    def _base_of(self, cls: RubyType, framework: RubyFramework) -> str | None:
        """The class through which it belongs to the framework."""
        lineage = self.constants.lineage(cls)
        own_bases = self.project.conventions.base_classes
        for ancestor in lineage:
            parent = self.constants.superclass_of(ancestor)
            written = ancestor.home.definition.superclass.removeprefix("::")
            # Inside `module ActionView`, `TestCase` is enough.
            spellings = [written, *(f"{scope}::{written}" for scope in ancestor.home.nesting[:-1] if written)]
            for name in [parent.name] if parent else spellings:
                if framework.is_base(name) or framework.id in (own_bases.get(name), own_bases.get(last_part(name))):
                    return name
        # A base from some gem: the names and the place must all say that it is a test.
        outside = lineage[-1].home.definition.superclass
        is_like_a_base = last_part(outside).endswith(("TestCase", "Test", "Spec"))
        is_like_a_test = cls.home.file.in_test_folder and is_test_name(last_part(cls.name))
        return outside if is_like_a_base and is_like_a_test else None
