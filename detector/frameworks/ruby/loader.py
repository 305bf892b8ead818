"""Follows a file's statements as Ruby would when it loads the file, without running any."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from detector.frameworks.ruby import declaring
from detector.frameworks.ruby.frames import THE_GROUP, Frame, bound
from detector.frameworks.ruby.groups import Closure, Group
from detector.frameworks.ruby.settings import Settings
from detector.frameworks.ruby.words import EVALUATIONS, LOOPS, METHOD_CALLS, OTHER_BLOCKS
from detector.languages.ruby.facts import Body, Call, Choice, Definition, Method, Statement, Value
from detector.project.ruby.constants import LONGEST_LINEAGE, Constants, RubyType, nested
from detector.project.ruby.files import RubyFile

_DEEPEST = 70
# Shared groups that each use the next one twice would otherwise multiply without end.
_STEPS_PER_FILE = 300_000
_TESTS_PER_STEP = 50


class Loader:
    def __init__(self, settings: Settings, constants: Constants) -> None:
        self._settings = settings
        self._framework = settings.framework
        self._constants = constants
        self._types: dict[RubyType, Group] = {}
        self._outermost: list[Group] = []
        self._followed: set[Closure] = set()
        self._steps = 0
        self._takes_bare_calls = False
        for name, nesting, file in settings.extensions:
            if module := constants.resolve(name, nesting, file):
                settings.add_functions(self.group_of(module).all_methods())
        for reopened in constants.all_named(self._framework.group_class):
            settings.add_functions(self.group_of(reopened).class_methods)

    def groups_in(self, file: RubyFile, *, takes_bare_calls: bool) -> list[Group]:
        """The outermost `describe` blocks. One with no receiver may be another framework's."""
        self._outermost, self._steps, self._takes_bare_calls = [], 0, takes_bare_calls
        self._followed.clear()
        self._follow(file.facts.statements, Frame(group=None, loaded=file, file=file))
        return self._outermost

    def group_of(self, cls: RubyType) -> Group:
        self._steps = 0
        return self._group_of(cls, 0)

    def _group_of(self, found: RubyType, depth: int) -> Group:
        if found not in self._types:
            lineage = self._constants.lineage(found)
            parent = lineage[1] if 1 < len(lineage) < LONGEST_LINEAGE else None
            superclass = self._group_of(parent, depth + 1) if parent and depth < _DEEPEST else None
            is_plain = found.home.definition.superclass.removeprefix("::") in self._framework.plain_bases
            is_plain = is_plain or bool(superclass and superclass.is_plain)
            group = Group(framework=self._framework, suite=(found.name,), superclass=superclass, is_plain=is_plain)
            group.is_type = True
            self._types[found] = group
            home = found.home
            for ancestor in group.outwards()[1:]:
                if hook := ancestor.class_methods.get("inherited"):
                    self._enter(hook, Frame(group=group, loaded=home.file, file=home.file, depth=depth), [THE_GROUP])
            for opening in found.openings:
                file = opening.file
                frame = Frame(group=group, loaded=file, file=file, nesting=opening.nesting, depth=depth + 1)
                frame.is_conditional = opening.is_conditional and len(found.openings) > 1
                self._follow(opening.definition.statements, frame)
        return self._types[found]

    def _follow(self, statements: Iterable[Statement], frame: Frame) -> None:
        for statement in statements:
            self._steps += 1
            if frame.depth > _DEEPEST or self._steps > _STEPS_PER_FILE:
                return
            if isinstance(statement, Call):
                self._call(statement, frame)
            elif isinstance(statement, Choice):
                self._choose(statement, frame)
            elif isinstance(statement, Method) and frame.group:
                declaring.add_method(frame.group, statement, frame)
            elif isinstance(statement, Definition) and frame.group is None:
                self._follow_namespace(statement, frame)

    def _follow_namespace(self, definition: Definition, frame: Frame) -> None:
        # Where tests are methods, a class is followed by itself, with all the places that open it.
        if definition.is_module or not self._framework.method_prefix:
            inside = nested(frame.nesting, definition.name)
            self._follow(definition.statements, replace(frame, nesting=inside, depth=frame.depth + 1))

    def _choose(self, choice: Choice, frame: Frame) -> None:
        truth = frame.truth(choice.condition)
        # A `case` or an `and` may take none of its branches.
        may_be_public = frame.is_public and choice.condition is None
        for number, branch in enumerate(choice.branches):
            inside = replace(frame, depth=frame.depth + 1)
            if truth is None:
                inside.is_conditional, inside.branches = True, (*frame.branches, (id(choice), number))
            elif number != (not truth):
                continue
            self._follow(branch, inside)
            may_be_public |= inside.is_public
        # A bare `public` or `private` holds beyond its branch.
        frame.is_public = may_be_public

    def _enter(
        self, closure: Closure, frame: Frame, arguments: Sequence[Value] | None = None, block: Closure | None = None
    ) -> None:
        entered = closure.entered if closure is frame.block else frame.entered
        if any(body is closure.body for body in entered):
            return
        self._followed.add(closure)
        inside = replace(
            frame,
            file=closure.file,
            nesting=closure.nesting,
            variables=bound(closure, arguments),
            block=block or closure.block,
            is_public=True,
            entered=(*entered, closure.body),
            depth=frame.depth + 1,
        )
        self._follow(closure.body.statements, inside)

    def _call(self, call: Call, frame: Frame) -> None:
        block = frame.closure(call.block) if call.block else frame.block if call.passes_block else None
        group = frame.group
        is_own = not call.receiver or frame.variables.get(call.receiver) == THE_GROUP
        if call.name == "=":
            frame.variables = {key: value for key, value in frame.variables.items() if key != call.receiver}
        elif self._opens_group(call, frame, is_own=is_own):
            self._open(call, frame, block)
        elif group and is_own and self._declares(call, frame, group, block):
            return
        elif is_own and (method := self._method(call.name, frame)):
            self._call_method(method, call, frame, block)
        elif group and is_own and call.block and call.arguments and call.name in self._framework.library_groups:
            self._open(call, frame, block)
        elif call.name == "yield" and frame.block:
            self._enter(frame.block, replace(frame, group=frame.block.group))
        elif block and (call.block or call.name in EVALUATIONS) and self._runs_here(call, is_own=is_own):
            self._enter(block, frame.looping(call) if call.name.startswith(LOOPS) else frame)

    def _call_method(self, method: Closure, call: Call, frame: Frame, block: Closure | None) -> None:
        self._enter(method, frame, frame.arguments(call.arguments), block)
        # A method has many ways to run its block. One that is given tests is taken to use one of them.
        if call.block and block and block not in self._followed and self._framework.has_tests_in(block.body):
            self._enter(block, frame.looping(call) if block.body.parameters else frame)

    def _runs_here(self, call: Call, *, is_own: bool) -> bool:
        is_shared = call.name in self._framework.shared_groups or call.name in self._framework.groups
        return not (is_shared or call.name in OTHER_BLOCKS or (call.name in EVALUATIONS and not is_own))

    def _opens_group(self, call: Call, frame: Frame, *, is_own: bool) -> bool:
        framework = self._framework
        if call.name not in framework.groups or not (call.block or call.passes_block):
            return False
        if frame.group or call.receiver == framework.namespace:
            return is_own or call.receiver == framework.namespace
        return is_own and self._takes_bare_calls and call.name in framework.outermost_groups

    def _open(self, call: Call, frame: Frame, block: Closure | None) -> None:
        framework = self._framework
        title = declaring.title_of_group(framework, call)
        around = replace(frame, group=None) if call.receiver == framework.namespace else frame
        group = declaring.open_group(framework, call, around, title, framework.groups.get(call.name, "active"))
        # The body of a module is followed again when a group includes it.
        if group.parent is None and not (frame.group and frame.group.is_type):
            self._outermost.append(group)
        if block:
            self._enter(block, replace(frame, group=group, is_conditional=False))

    def _declares(self, call: Call, frame: Frame, group: Group, block: Closure | None) -> bool:
        """Whether the call is one of the framework's or of Ruby's own, which is then followed."""
        framework, name = self._framework, call.name
        body = block.body if block else Body() if call.passes_block else None
        if name in framework.library_examples:
            declaring.add_example(group, call, frame, Body(summary=name), "active", titled=True)
        elif name in framework.examples and (call.arguments or body):
            declaring.add_example(group, call, frame, body, framework.examples[name], titled=True)
        elif name in framework.attribute_examples and call.arguments:
            inner = declaring.open_group(framework, call, frame, call.arguments[0].text)
            declaring.add_example(inner, call, frame, body, framework.attribute_examples[name], titled=False)
        elif name in framework.inclusions and call.arguments:
            self._include_shared(call, frame, group, block)
        elif name in framework.shared_groups and call.arguments and block:
            names = frame.value(call.arguments[0]).text, *frame.spellings(call.arguments[0])
            group.shared.update(dict.fromkeys(names, block))
        elif name in framework.setups:
            if body and declaring.is_unfiltered(call):
                declaring.add_setup(group, body, call.line, frame)
        elif name in METHOD_CALLS:
            self._steps += len(group.tests) // _TESTS_PER_STEP
            declaring.change_methods(group, call, frame)
        elif name in ("include", "prepend", "extend"):
            for value in reversed(call.arguments):
                self._mix_in(value, frame, group, extends=name == "extend")
        elif name == "included" and block:
            group.on_inclusion.append(block)
        else:
            return False
        return True

    def _include_shared(self, call: Call, frame: Frame, group: Group, block: Closure | None) -> None:
        name = frame.value(call.arguments[0]).text
        used = {self._shared_group(name, group, frame): name}
        if None in used:
            spellings = frame.spellings(call.arguments[0])
            used = {self._shared_group(text, group, frame): text for text in spellings} or used
        label = self._framework.inclusions[call.name]
        for shared, title in used.items():
            inside = frame
            if label is not None:
                inner = declaring.open_group(self._framework, call, frame, f"{label} {title}".lstrip())
                inside = replace(frame, group=inner, is_conditional=False)
            if shared:
                self._enter(shared, inside, frame.arguments(call.arguments[1:]))
            if block:
                self._enter(block, inside)

    def _shared_group(self, name: str, group: Group, frame: Frame) -> Closure | None:
        shared = next((outer.shared[name] for outer in group.outwards() if name in outer.shared), None)
        return shared or self._settings.shared_group(name, frame.loaded)

    def _mix_in(self, name: Value, frame: Frame, group: Group, *, extends: bool) -> None:
        if name.text.endswith("Spec::DSL"):
            group.is_plain = False
        module = self._constants.resolve(name.text, frame.nesting, frame.file) if name.kind == "constant" else None
        if module is None or not module.is_module:
            return
        mixin = self._group_of(module, frame.depth + 1)
        if extends:
            group.class_methods.update(mixin.all_methods())
        elif any(mixin is known for known, _ in group.mixins):
            return
        else:
            group.mixins.append((mixin, frame.loaded))
            for block in list(mixin.on_inclusion):
                self._enter(block, frame)
        if hook := mixin.class_methods.get("extended" if extends else "included"):
            self._enter(hook, frame, [THE_GROUP])

    def _method(self, name: str, frame: Frame) -> Closure | None:
        """A method of the repository that the code of a group can call, and that may declare tests."""
        for group in frame.group.outwards() if frame.group else ():
            if name in group.class_methods:
                return group.class_methods[name]
        return self._settings.function(name, frame.loaded)
