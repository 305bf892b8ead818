"""What decorators, `pytestmark` and opening calls say about a test."""

import ast
import re
from collections.abc import Iterable
from typing import NamedTuple

from detector.frameworks.python import FRAMEWORKS
from detector.frameworks.python.base import Switch
from detector.frameworks.python.pytest import MARK_PREFIX, USE_FIXTURES
from detector.languages.python.expressions import argument, callee, parsed, string, truth
from detector.languages.python.facts import Call
from detector.languages.python.lines import split_at, without_comments
from detector.project.python.names import Names
from detector.project.python.scopes import ClassDef, Expression, FunctionDef, Outside, Scope
from detector.report import Status

_DECORATORS = {name: switch for framework in FRAMEWORKS for name, switch in framework.decorators.items()}
_CALLS = {name: switch for framework in FRAMEWORKS for name, switch in framework.calls.items()}
_PARAMETERIZERS = frozenset(name for framework in FRAMEWORKS for name in framework.parameterizers)
_FIXTURES = frozenset(name for framework in FRAMEWORKS for name in framework.fixtures)
_OTHER_SPELLING = re.compile(r"^unittest(?:2|\.case)\.")
_TAGGER = "django.test.tag"
_NOT_TAGS = ("parametrize", "usefixtures", "filterwarnings", "skip", "skipif", "xfail")
# These hand back what they were given, or a wrapper that leaves collecting and awaiting to the runner.
_TRANSPARENT = (
    "pytest.mark.",
    "unittest.skip",
    "unittest.expectedFailure",
    "unittest.mock.patch",
    "mock.patch",
    "builtins.",
    "django.test.",
    "hypothesis.",
    "freezegun.",
    "time_machine.",
    "responses.",
)
_NO_PARAMETERS = re.compile(r"""[\w.]*\bparametrize\(\s*+["'][\w, ]++["'],\s*+(?:\[\]|\(\))[\s,]*+\)""")
_LONGEST_CHAIN = 8


class Marks(NamedTuple):
    status: Status = "active"
    reason: str = ""
    parameterized: bool = False
    tags: tuple[str, ...] = ()
    # The fixtures that `usefixtures` asks for.
    fixtures: tuple[str, ...] = ()
    # The call that makes it a fixture.
    fixture: str = ""
    is_hidden: bool = False
    # Whether some decorator is not known, and so may register or replace what it decorates.
    is_opaque: bool = False
    # From the `Switch` that gave the status.
    is_flag_on: tuple[str, ...] = ()

    def on(self, target: str, *, in_case: bool) -> "Marks":
        return self._replace(status="active", reason="") if target in self.is_flag_on and not in_case else self

    def within(self, outer: "Marks") -> "Marks":
        if outer is NO_MARKS or self is NO_MARKS:
            return self if outer is NO_MARKS else outer
        wins = self.status == "skipped" or (self.status != "active" and outer.status != "skipped")
        return Marks(
            self.status if wins else outer.status,
            self.reason if wins else outer.reason,
            self.parameterized or outer.parameterized,
            tuple(sorted({*self.tags, *outer.tags})),
            tuple(sorted({*self.fixtures, *outer.fixtures})),
            self.fixture or outer.fixture,
            self.is_hidden or outer.is_hidden,
            self.is_opaque or outer.is_opaque,
            self.is_flag_on if wins else outer.is_flag_on,
        )


NO_MARKS = Marks()
_OPAQUE = Marks(is_opaque=True)


def together(marks: Iterable[Marks]) -> Marks:
    """Innermost first."""
    found = NO_MARKS
    for outer in marks:
        found = found.within(outer)
    return found


class MarkReader:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._known: dict[FunctionDef | Scope | Expression, Marks] = {}

    def of_function(self, function: FunctionDef) -> Marks:
        facts = function.facts
        if not facts.decorators and not facts.opening_call:
            return NO_MARKS
        if function not in self._known:
            marks = [self.of_expression(Expression(function.scope, function.at, text)) for text in facts.decorators]
            self._known[function] = together([*marks, self.of_opening_call(function)])
        return self._known[function]

    def of_opening_call(self, function: FunctionDef) -> Marks:
        module = function.scope.module
        return self._of_call(Expression(module, len(module.statements), function.facts.opening_call))

    def of_scope(self, scope: Scope) -> Marks:
        """What a module or a class, without its bases, says of all its tests."""
        if scope not in self._known:
            given = scope.assignments_to("pytestmark") if "pytestmark" in scope.bindings else []
            marks = [
                self.of_expression(mark)._replace(is_opaque=False)
                for mark in given
                if scope.statements[mark.at].certainty == "always"
            ]
            if isinstance(scope, ClassDef):
                marks += [
                    self.of_expression(Expression(scope.scope, scope.at, text)) for text in scope.facts.decorators
                ]
            else:
                for at, call in enumerate(scope.statements):
                    if isinstance(call, Call) and call.certainty == "always":
                        marks.append(self._of_call(Expression(scope, at, call.text)))
                setup = self._names.own(scope, "setUpModule") if "setUpModule" in scope.bindings else None
                if isinstance(setup, FunctionDef):
                    marks.append(self.of_opening_call(setup))
            self._known[scope] = together(marks)
        return self._known[scope]

    def of_expression(self, expression: Expression, depth: int = 0) -> Marks:
        scope, at, text = expression
        if depth > _LONGEST_CHAIN:
            return _OPAQUE
        if text.startswith(("[", "(")):
            items = (item.strip() for item in split_at(",", without_comments(text)[1:-1]))
            return together(self.of_expression(Expression(scope, at, item), depth + 1) for item in items if item)
        if not (name := callee(text)):
            return _OPAQUE
        value = self._names.resolve(scope, at, name)
        if isinstance(value, Expression):
            if value not in self._known:
                self._known[value] = self.of_expression(value, depth + 1)
            marks = self._known[value]
            is_certain = value.scope.statements[value.at].certainty == "always"
            return marks if is_certain else marks._replace(status="active", reason="")
        if isinstance(value, Outside):
            return _of_decorator(_OTHER_SPELLING.sub("unittest.", value.name), text)
        if (
            isinstance(value, FunctionDef)
            and value.scope.module.path.endswith("django/test/utils.py")
            and name.endswith("tag")
        ):
            return _of_decorator(_TAGGER, text)
        # The repository's own wrappers usually keep the name of what they wrap.
        last = name.rpartition(".")[2]
        return Marks(
            fixture=text if last == "fixture" else "",
            parameterized="parametri" in last or "parameteri" in name,
            is_opaque=True,
        )

    def _of_call(self, call: Expression) -> Marks:
        if not (name := callee(call.text)):
            return NO_MARKS
        value = Outside(name) if name.startswith("self.") else self._names.resolve(call.scope, call.at, name)
        switch = _CALLS.get(_OTHER_SPELLING.sub("unittest.", value.name)) if isinstance(value, Outside) else None
        return _switched(switch, call.text) if switch else NO_MARKS


def _of_decorator(name: str, text: str) -> Marks:
    if name in _DECORATORS:
        return _switched(_DECORATORS[name], text)
    if name in _FIXTURES:
        return Marks(fixture=text)
    if name in _PARAMETERIZERS:
        if _NO_PARAMETERS.fullmatch(text):
            return Marks("skipped", "got empty parameter set", parameterized=True)
        return Marks(parameterized=True, is_opaque=not name.startswith(MARK_PREFIX))
    if name in (USE_FIXTURES, _TAGGER, "django.test.utils.tag"):
        words = tuple(filter(None, map(string, getattr(parsed(text), "args", ()))))
        return Marks(fixtures=words) if name == USE_FIXTURES else Marks(tags=tuple(sorted(words)))
    if name.startswith(MARK_PREFIX):
        tag = name.removeprefix(MARK_PREFIX).partition(".")[0]
        return NO_MARKS if tag in _NOT_TAGS else Marks(tags=(tag,))
    if name.endswith(".nottest") or name in ("builtins.property", "functools.cached_property"):
        return Marks(is_hidden=True)
    return NO_MARKS if name.startswith(_TRANSPARENT) else _OPAQUE


def _switched(switch: Switch, text: str) -> Marks:
    call = parsed(text)
    if isinstance(call, ast.IfExp | ast.BoolOp | ast.Constant):
        return NO_MARKS
    while isinstance(call, ast.Call) and isinstance(call.func, ast.Call):
        call = call.func
    if switch.when is not None:
        condition = argument(call, 0, "condition")
        is_unpacked = any(keyword.arg is None for keyword in getattr(call, "keywords", ()))
        if (condition is not None or is_unpacked) and truth(condition) is not switch.when:
            return NO_MARKS
    reason = argument(call, switch.reason_at, "reason") or argument(call, None, "msg")
    return Marks(switch.status, string(reason) or "", is_flag_on=switch.is_flag_on)
