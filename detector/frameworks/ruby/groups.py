"""What loading a test file builds: groups, which are classes, modules or `describe` blocks, and their tests."""

from dataclasses import dataclass, field

from detector.frameworks.alternatives import Branches
from detector.frameworks.ruby.base import RubyFramework
from detector.languages.ruby.facts import Body, Value
from detector.project.ruby.constants import Nesting
from detector.project.ruby.files import RubyFile
from detector.report import Location, Status


@dataclass(frozen=True)
class Mark:
    """A status that a test or a group is given. `is_set` is false for `skip: false`, which takes a group's away."""

    status: Status
    at: Location
    reason: str = ""
    is_set: bool = True


@dataclass(frozen=True, eq=False)
class Closure:
    """A block or method, with the place that it was written in."""

    body: Body
    file: RubyFile
    nesting: Nesting
    variables: dict[str, Value] = field(default_factory=dict)
    block: "Closure | None" = None
    # For a block: the group that `yield` runs it in, and what was being followed when it was given.
    group: "Group | None" = None
    entered: tuple[Body, ...] = ()


@dataclass(eq=False, kw_only=True)
class Written:
    name: str
    at: Location
    # The file whose loading declares it.
    file: RubyFile
    body: Body | None
    # The method that it becomes. Empty where tests do not replace each other.
    method: str = ""
    is_def: bool = False
    is_public: bool = True
    is_repeated: bool = False
    is_conditional: bool = False
    branches: Branches = ()
    marks: list[Mark] = field(default_factory=list)
    tags: tuple[str, ...] = ()


@dataclass(eq=False, kw_only=True)
class Group:
    framework: RubyFramework
    suite: tuple[str, ...]
    # The group around it.
    parent: "Group | None" = None
    superclass: "Group | None" = None
    # A class or module with a name of its own.
    is_type: bool = False
    # Whether a `describe` inside it begins a suite of its own.
    is_plain: bool = False
    marks: list[Mark] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    tests: list[Written] = field(default_factory=list)
    children: "list[Group]" = field(default_factory=list)
    # Included modules, each with the file that includes it. The last comes first in the search for a method.
    mixins: "list[tuple[Group, RubyFile]]" = field(default_factory=list)
    # What its setup begins with. A `setup` method replaces the inherited one, and blocks add up.
    setup_marks: list[Mark] = field(default_factory=list)
    replaces_setup: bool = False
    shared: dict[str, Closure] = field(default_factory=dict)
    class_methods: dict[str, Closure] = field(default_factory=dict)
    methods: dict[str, Closure] = field(default_factory=dict)
    # `included do … end`.
    on_inclusion: list[Closure] = field(default_factory=list)
    # Test methods that `undef_method` takes away.
    undefined: set[str] = field(default_factory=set)

    def all_methods(self) -> dict[str, Closure]:
        return {name: closure for mixin, _ in self.mixins for name, closure in mixin.methods.items()} | self.methods

    def outwards(self) -> "list[Group]":
        groups = [self]
        while outer := groups[-1].parent or groups[-1].superclass:
            groups.append(outer)
        return groups
