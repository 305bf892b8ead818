"""The state in which a statement is followed, and what can be told of values there."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from detector.frameworks.alternatives import Branches
from detector.frameworks.ruby.groups import Closure, Group
from detector.languages.ruby.facts import Body, Call, Parameter, Value
from detector.project.ruby.constants import Nesting
from detector.project.ruby.files import RubyFile

_LITERALS = frozenset({"string", "symbol", "true", "false", "nil"})
_INTERPOLATED_NAME = re.compile(r"#\{(\w+)\}")
_COMPARISON = re.compile(r"(\w+) ([=!])==? (?::(\w+)|\"([^\"#\\]*)\"|'([^'\\]*)'|(true|false|nil))")
_OPTION = re.compile(r"(\w+)\[:(\w+)\]")
_MOST_TURNS = 200
# Stands for the group, in the parameter of a hook such as `self.included(base)`.
THE_GROUP = Value("other", "self")


@dataclass(kw_only=True)
class Frame:
    # None outside of every group.
    group: Group | None
    # The file being loaded, and the file that the code is written in.
    loaded: RubyFile
    file: RubyFile
    nesting: Nesting = ()
    variables: dict[str, Value] = field(default_factory=dict)
    # The variables of loops over literal lists, with the values that each takes.
    loop_values: dict[str, tuple[Value, ...]] = field(default_factory=dict)
    # The block that the method was given.
    block: Closure | None = None
    is_public: bool = True
    is_repeated: bool = False
    is_conditional: bool = False
    branches: Branches = ()
    # The shared groups and methods being followed, so that a cycle ends.
    entered: tuple[Body, ...] = ()
    depth: int = 0

    def closure(self, body: Body) -> Closure:
        return Closure(body, self.file, self.nesting, self.variables, self.block, self.group, self.entered)

    def looping(self, loop: Call) -> "Frame":
        parameters = loop.block.parameters if loop.block else ()
        values = {parameters[0].name: loop.items} if loop.items and parameters else {}
        return replace(self, is_repeated=True, loop_values=self.loop_values | values)

    def value(self, written: Value) -> Value:
        """With the arguments of the shared group or method put in, where they are known."""
        if written.kind == "variable" and written.text in self.variables:
            known = self.variables[written.text]
            return Value(known.kind, known.text, written.key)
        if written.kind == "template" and self.variables:
            text = _INTERPOLATED_NAME.sub(self._interpolated, written.text)
            return Value("template" if "#{" in text else "string", text, written.key)
        return written

    def arguments(self, written: Iterable[Value]) -> list[Value]:
        """A hash of options that is handed on becomes its pairs again."""
        values = []
        for value in written:
            name = value.text.removeprefix("**")
            options = self.variables.get(name) if value.kind in ("variable", "other") and not value.key else None
            if options and options.kind == "hash":
                pairs = (known for key, known in self.variables.items() if key.startswith(f"{name}["))
                values += list(pairs) or [options]
            else:
                values.append(self.value(value))
        return values

    def spellings(self, written: Value) -> list[str]:
        """The texts that a name takes in the turns of the loops around it."""
        texts = [self.value(written).text]
        for name, values in self.loop_values.items():
            if written.kind == "variable" and written.text == name:
                return [value.text for value in values]
            if f"#{{{name}}}" in texts[0]:
                texts = [text.replace(f"#{{{name}}}", value.text) for text in texts for value in values][:_MOST_TURNS]
        return texts

    def truth(self, condition: Value | None) -> bool | None:
        """None where it depends on the machine, the run, or anything else that is not written down."""
        if condition is None:
            return None
        if condition.kind == "other":
            return self._truth_of_expression(condition.text)
        value = self.value(condition)
        return value.kind not in ("false", "nil") if value.kind in _LITERALS else None

    def _truth_of_expression(self, text: str) -> bool | None:
        if (match := _OPTION.fullmatch(text)) and (options := self.variables.get(match[1])) and options.kind == "hash":
            return self.truth(self.variables.get(text, Value("nil", "nil")))
        if (match := _COMPARISON.fullmatch(text)) and (known := self.variables.get(match[1])):
            other = ("symbol", match[3]) if match[3] else (match[6] or "string", match[4] or match[5] or match[6] or "")
            return ((known.kind, known.text) == other) == (match[2] == "=") if known.kind in _LITERALS else None
        return None

    def _interpolated(self, match: re.Match[str]) -> str:
        known = self.variables.get(match[1])
        return known.text if known and known.kind in ("string", "symbol") and len(known.text) < 200 else match[0]


def bound(closure: Closure, arguments: Sequence[Value] | None) -> dict[str, Value]:
    """The variables inside a closure that is called with these arguments. None is for unknown arguments."""
    parameters = closure.body.parameters
    hidden = {parameter.name for parameter in parameters}
    variables = {name: value for name, value in closure.variables.items() if name.partition("[")[0] not in hidden}
    if arguments is None or any(value.kind == "other" and value.text.startswith(("*", "...")) for value in arguments):
        return variables
    positional = [value for value in arguments if not value.key]
    keywords = {value.key: value for value in arguments if value.key}
    for parameter in parameters:
        if parameter.kind == "rest":
            break
        variables.update(_binding(parameter, positional, keywords))
    return {name: value for name, value in variables.items() if value.kind != "variable" or "[" in name}


def _binding(parameter: Parameter, positional: list[Value], keywords: dict[str, Value]) -> dict[str, Value]:
    if parameter.kind == "options" or (parameter.kind == "positional" and not positional and keywords):
        options = {f"{parameter.name}[:{key}]": value for key, value in keywords.items()}
        return {parameter.name: Value("hash", "{…}"), **options}
    given = positional.pop(0) if parameter.kind == "positional" and positional else keywords.get(parameter.name)
    value = given or parameter.default
    return {parameter.name: value} if value else {}
