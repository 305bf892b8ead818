"""Swift Testing."""

from collections.abc import Iterator

from detector.frameworks.swift.base import SwiftFramework, Verdict, one_of_each
from detector.languages.swift.facts import Call, Function
from detector.options import Conventions
from detector.project.swift.index import Index, Placed
from detector.report import TestRow

_SUITE = frozenset({"Suite", "Testing.Suite"})
_DISABLED_WHEN = {"disabled": "true", "enabled": "false"}


class SwiftTesting(SwiftFramework):
    def attributes(self, index: Index, path: str, conventions: Conventions) -> frozenset[str]:
        own = {name for name, framework in conventions.annotations.items() if framework == self.id}
        return frozenset({*own, "Testing.Test", *(("Test", *_SUITE) if index.sees(path, self.module) else ())})

    def tests(self, index: Index, conventions: Conventions) -> Iterator[TestRow]:
        yield from self._tests_among(index.free_functions, (), [], index, conventions)
        for type_ in index.types:
            if type_.functions:
                around = [mark for each in index.with_outers(type_) for mark in each.declaration.attributes]
                suites = [mark for mark in around if mark.name in _SUITE]
                yield from self._tests_among(type_.functions, type_.names, suites, index, conventions)

    def _tests_among(
        self,
        functions: list[Placed],
        suite: tuple[str, ...],
        suites: list[Call],
        index: Index,
        conventions: Conventions,
    ) -> Iterator[TestRow]:
        found = []
        for placed in (placed for placed in functions if placed.function.attributes):
            names = self.attributes(index, placed.path, conventions)
            # The branches of an `#if` may each give one.
            for mark in (each for each in placed.function.attributes if each.name in names):
                traits = [argument.call for each in (mark, *suites) for argument in each.arguments if argument.call]
                row = self.row(placed, suite, _disabled(traits) or _verdict_of(placed.function))
                row.display_name = mark.first_string()
                tags = (tag.text for trait in traits if _trait_name(trait) == "tags" for tag in trait.arguments)
                row.tags = tuple(sorted({tag.removeprefix("Tag").lstrip(".") for tag in tags}))
                found.append((placed, row))
        return one_of_each(found)


def _trait_name(trait: Call) -> str:
    return trait.name.rpartition(".")[2]


def _disabled(traits: list[Call]) -> Verdict | None:
    for trait in traits:
        name, condition = _trait_name(trait), trait.labelled("if")
        is_bare = name == "disabled" and not trait.has_closure and not any(a.text[:1] == "{" for a in trait.arguments)
        if condition.text == _DISABLED_WHEN.get(name) if condition else is_bare:
            return "skipped", trait.first_string()
    return None


def _verdict_of(function: Function) -> Verdict | None:
    for mark in function.attributes:
        if mark.name == "available" and [argument.text for argument in mark.arguments[:2]] == ["*", "unavailable"]:
            message = mark.labelled("message")
            return "skipped", message.text if message else ""
    call = function.opening
    if call and call.name == "Test.cancel":
        return "skipped", call.first_string()
    if call and call.name == "withKnownIssue" and function.is_one_call and not call.labelled("isIntermittent", "when"):
        return "xfail", call.first_string()
    return None


SWIFT_TESTING = SwiftTesting(
    id="swift-testing", label="Swift Testing", family="Swift Testing", colour=26, module="Testing"
)
