"""Follows a file as its runner would while collecting, and notes each suite and test that it meets."""

import re

from detector.frameworks.javascript import FRAMEWORKS
from detector.frameworks.javascript.attribution import Attribution, framework_exporting, is_other_runner
from detector.frameworks.javascript.base import JsFramework, Word
from detector.frameworks.javascript.declarations import Declared, FileTests
from detector.frameworks.javascript.meanings import Meaning, Meanings
from detector.frameworks.javascript.statuses import apply_opening, apply_options, apply_switch, is_switch
from detector.frameworks.javascript.titles import is_text, title_of
from detector.languages.javascript.facts import Await, Call, Constant, Expression, Import, Member, Name, Script
from detector.project.javascript.evaluation import called
from detector.project.javascript.layout import may_help_tests
from detector.project.javascript.linking import Linker
from detector.project.javascript.values import UNKNOWN, Closure, External, Scope, Value
from detector.project.javascript.workspace import Workspace
from detector.report import Location

# The outermost call of a function that is used as `it` is, with a title and a body; and that body.
Wrapper = tuple[Location, Closure]

_FUEL = 100_000
_DEEPEST_INCLUDE = 20
_TEST_LIKE = re.compile(r"(?:^[xf]?(?:it|test|describe|suite)|Test|It|Describe|Suite)s?(?:[A-Z_]|$)")
_LOOPS = frozenset({"forEach", "map", "flatMap", "each", "times", "forOwn", "reduce", "from"})


class Collector(Linker):
    def __init__(self, workspace: Workspace, attribution: Attribution) -> None:
        super().__init__(workspace)
        self._attribution = attribution
        self._is_in_setup = False

    def collect(self, path: str, script: Script, *, calls_export: bool = False) -> FileTests:
        self._file, self._meanings = FileTests(path), Meanings(path, script, self._attribution)
        self._root = self._group = Declared(at=Location(path, 1))
        self._test: Declared | None = None
        self._awaited: Location | None = None
        self._wrapper: Wrapper | None = None
        self._helper_depth = 0
        self.fuel = _FUEL
        if script.body:
            self.run(script.body.statements, self.file_scope(path, script))
        if calls_export and type(exported := self.exported(path, "default")) is Closure:
            self.enter(exported, None)
        return self._file

    def load_setup(self, path: str) -> None:
        self.collect(path, Script())
        self._is_in_setup = True
        self.exported(path, "default")
        self._is_in_setup = False

    def assigned_global(self, name: str, assigned: Value) -> None:
        # A replacement for `it` itself hands on to the real one.
        if self._is_in_setup and not any(name in framework.vocabulary for framework in FRAMEWORKS):
            self.globals[name] = assigned

    def script_for(self, path: str, name: str) -> Script | None:
        is_worth_it = self.workspace.script(path).body or may_help_tests(path) or _TEST_LIKE.search(name)
        return self.workspace.parsed_script(path) if is_worth_it else None

    def imported(self, specifier: str, importer: str) -> Value:
        specifier = specifier.rpartition("node_modules/")[2]
        # Also in the framework's own repository, where the name leads to its source.
        is_runner = framework_exporting(specifier) or is_other_runner(specifier)
        return External(specifier, ()) if is_runner else super().imported(specifier, importer)

    def is_runner(self, module: Value) -> bool:
        return type(module) is External and framework_exporting(module.module) is not None

    def statement(self, statement: Expression, scope: Scope) -> Value:
        if type(statement) is Import and not self.importing and self.depth < _DEEPEST_INCLUDE:
            self.depth += 1
            self._include(self.workspace.resolver.resolve(statement.specifier, scope.path))
            self.depth -= 1
        return self.value(statement, scope)

    def _include(self, path: str | None) -> None:
        """The tests of a file that is only loaded belong to the file that loads it."""
        if path and path in self.workspace.sources and path != self._file.path and path not in self._file.includes:
            script = self.workspace.script(path)
            if script.body and self._attribution.is_included(path, by=self._file.path):
                self._file.includes.add(path)
                self.run(script.body.statements, self.file_scope(path, script))

    def awaited(self, node: Await, scope: Scope) -> Value:
        framework = self._group.framework
        is_elsewhere = self.importing or self.conditions or self._test or self._helper_depth
        if framework and not framework.awaits_suites and not is_elsewhere and not self._awaited:
            callee = self.named(node.callee, scope) if node.callee else None
            if node.takes_time and not (type(callee) is Closure and callee.function.is_instant):
                self._awaited = Location(scope.path, node.line)
            else:
                self._group = self._root  # The run has not begun, but the suite is closed.
        return UNKNOWN

    def call_own(self, callee: Closure, arguments: list[Value], call: Call, scope: Scope) -> Value:
        body = next((argument for argument in arguments[1:] if type(argument) is Closure), None)
        wraps_test = body is not None and any(map(is_text, arguments[:2]))
        wrapper = self._wrapper
        if wraps_test and body and not wrapper:
            self._wrapper = Location(scope.path, call.line), body
        self._helper_depth += 1
        result = self.enter(callee, arguments, wraps_test=wraps_test)
        self._helper_depth -= 1
        self._wrapper = wrapper
        return result

    def call_outside(self, callee: Value, arguments: list[Value], call: Call, scope: Scope) -> Value:
        is_named = type(callee) is External
        meaning = self._meanings.of(callee) if is_named else None
        if meaning and meaning.steps[-1] in meaning.framework.mergers:
            return External(callee.module, (meaning.framework.default_export,))
        if meaning and meaning.steps[0] in meaning.framework.vocabulary:
            is_declaration = not self.importing and self._declare(meaning, arguments, call, scope)
            return UNKNOWN if is_declaration else _built(callee)
        if not self.importing and arguments:
            is_foreign = is_named and (not callee.module or is_other_runner(callee.module))
            meaning = None if is_foreign or self._test else self._meanings.by_name(call, self._group.framework)
            if not (meaning and self._declare(meaning, arguments, call, scope)):
                self._note_rule_tester(arguments, call, scope)
                self._follow_callbacks(arguments, call)
        return called(callee) if is_named else UNKNOWN

    def _note_rule_tester(self, arguments: list[Value], call: Call, scope: Scope) -> None:
        """ESLint's `ruleTester.run(name, rule, cases)` is a table of tests for whichever runner is there."""
        callee = call.callee
        if type(callee) is Member and callee.name == "run" and len(arguments) == 3 and not self._test:
            owner = callee.owner.callee if type(callee.owner) is Call else callee.owner
            is_tester = type(owner) is Name and "tester" in owner.name.lower()
            if is_tester and self._meanings.is_test_side and (framework := self._meanings.ambient):
                test = self._declared(framework, title_of(call, arguments[0], scope), Location(scope.path, call.line))
                test.parameterized = self._file.uses_globals = True
                self._file.tests.append(test)

    def _follow_callbacks(self, arguments: list[Value], call: Call) -> None:
        repeats = type(call.callee) is Member and call.callee.name in _LOOPS
        # Inside a test, a callback may be there to fail, as in `expect(() => it(…)).toThrow()`.
        if repeats or not self._test:
            self.loops += repeats
            self.conditions += repeats
            self._helper_depth += 1
            for argument in arguments:
                if type(argument) is Closure:
                    self.enter(argument, None)
            self._helper_depth -= 1
            self.conditions -= repeats
            self.loops -= repeats

    def _declare(self, meaning: Meaning, arguments: list[Value], call: Call, scope: Scope) -> bool:
        """Whether the call was a declaration."""
        framework, word, at = meaning.framework, meaning.word, Location(scope.path, call.line)
        body = next((found for found in reversed(arguments) if type(found) is Closure), None)
        if word is None:
            if meaning.steps[-1] in framework.tables and body and is_text(arguments[0]):
                self._file.unfinished.append(self._declared(framework, title_of(call, arguments[0], scope), at))
            return False
        if word.kind == "hook":
            if body and not self._test:
                self._note_call(meaning, at)
                if not self.conditions and not meaning.steps[-1].lower().startswith(("after", "tear", "suitetear")):
                    apply_opening(self._group, framework, body, self)
            return True
        if is_switch(meaning, arguments):
            if not self.conditions and not self._test:
                apply_switch(self._group, word.status, arguments)
            return True
        if not (arguments and self._is_declaration(meaning, word, arguments, body)):
            return False
        if self._test and framework.has_subtests:
            self._test.parameterized = True
            return True
        self._note_call(meaning, at)
        declared = self._declared(framework, title_of(call, arguments[0], scope), at)
        declared.status, declared.parameterized = word.status, word.parameterized or self.loops > 0
        apply_options(declared, framework, arguments)
        if word.kind == "suite":
            declared.titles = self._group.titles if arguments == [body] and not declared.titles[-1] else declared.titles
            self._enter_suite(declared, body)
        else:
            # A test with a title of its own is written where it stands, whatever its helper was called with.
            wrapper = None if type(call.arguments[0]) is Constant else self._wrapper
            self._add_test(declared, arguments, body, wrapper)
        return True

    def _is_declaration(self, meaning: Meaning, word: Word, arguments: list[Value], body: Closure | None) -> bool:
        is_trusted = meaning.is_imported or self._meanings.is_test_side or self._group is not self._root
        if not word.is_known or not is_trusted or self._test:
            return body is not None and is_text(arguments[0])
        if len(arguments) == 1 and body is None:
            has_title = is_text(arguments[0]) or word.status != "active" or self.loops > 0
            return has_title and meaning.framework.bodiless is not None
        return True

    def _declared(self, framework: JsFramework, title: str, at: Location) -> Declared:
        return Declared(
            parent=self._group,
            titles=(*self._group.titles, title),
            framework=framework,
            at=at,
            is_conditional=self.conditions > self.loops or self._group.is_conditional,
            branches=self.branches,
            inside=self._test,
            after_await=self._awaited,
        )

    def _note_call(self, meaning: Meaning, at: Location) -> None:
        if at.path == self._file.path:
            self._file.calls.setdefault(meaning.steps[0], at.line)
        if meaning.is_imported:
            self._file.imported.add(meaning.framework.id)
        else:
            self._file.uses_globals = True

    def _enter_suite(self, suite: Declared, body: Closure | None) -> None:
        if body is None:
            return
        outer = self._group, self._awaited, self._wrapper, self._helper_depth, self.conditions, self.loops
        self._group, self._helper_depth, self.conditions, self.loops = suite, 0, 0, 0
        self._wrapper = None
        self.enter(body, None)
        self._group, self._awaited, self._wrapper, self._helper_depth, self.conditions, self.loops = outer

    def _add_test(self, test: Declared, arguments: list[Value], body: Closure | None, wrapper: Wrapper | None) -> None:
        framework = test.framework
        assert framework is not None
        self._file.tests.append(test)
        if body is None:
            if test.status != "skipped" and all(found is None or type(found) is dict for found in arguments[1:]):
                test.status = framework.bodiless or test.status
            return
        written = body
        if wrapper and not wrapper[1].function.may_declare:
            test.at, written = wrapper
        test.fingerprint = written.function.fingerprint
        test.parameterized |= framework.has_subtests and written.function.has_subtests
        apply_opening(test, framework, body, self)
        if body.function.may_declare and self._test is None:
            self._test = test
            self.enter(body, None)
            self._test = None


def _built(callee: Value) -> Value:
    """Fixtures can be layered without end, and `test.extend(…)` is still `test`."""
    return External(callee.module, callee.steps[:-1]) if callee.steps[-1:] == ("extend",) else called(callee)
