"""XCTest."""

import re
from collections.abc import Iterator

from detector.frameworks.swift.base import SwiftFramework, Verdict, one_of_each
from detector.languages.swift.facts import Function
from detector.options import Conventions
from detector.project.swift.index import PRIVATE, Index, Placed, SwiftType
from detector.report import TestRow

# XCTestCase, and other libraries' subclasses of it by their usual names.
_BASE_NAME = re.compile(r"TestCase|^QuickSpec$|^AsyncSpec$")
# These count only beside `import XCTest`.
_VAGUE_BASE_NAMES = ("Test", "Tests", "TestBase")
_SET_UP = ("setUp", "setUpWithError")
_SKIPS_WHEN = {"XCTSkipIf": "true", "XCTSkipUnless": "false"}


class XCTest(SwiftFramework):
    def test_base_of(self, type_: SwiftType, index: Index, conventions: Conventions) -> str:
        if type_.declaration.kind != "class":
            return ""
        lineage, outside = index.lineage(type_)
        for name in (*(each.names[-1] for each in lineage[1:]), outside, outside.rpartition(".")[2]):
            if name == "XCTestCase" or conventions.base_classes.get(name) == self.id:
                return name
        is_likely = outside.endswith(_VAGUE_BASE_NAMES) and index.sees(lineage[-1].path, self.module)
        return outside if is_likely or _BASE_NAME.search(outside) else ""

    def tests(self, index: Index, conventions: Conventions) -> Iterator[TestRow]:
        for type_ in index.types:
            # The runtime has no class for a generic one until a subclass fills in its parameters.
            if not type_.declaration.is_generic and self.test_base_of(type_, index, conventions):
                yield from self._tests_of(type_, index.lineage(type_)[0])

    def _tests_of(self, type_: SwiftType, lineage: list[SwiftType]) -> Iterator[TestRow]:
        set_ups: dict[str, Function] = {}
        for placed in (placed for each in lineage for placed in each.functions):
            if placed.function.name in _SET_UP and _is_plain(placed):
                set_ups.setdefault(placed.function.name, placed.function)
        class_skip = next(filter(None, map(_skip, set_ups.values())), None)
        overridden: set[str] = set()
        for each in lineage:
            found = [
                (placed, self.row(placed, type_.names, class_skip or _skip(placed.function) or _known_failure(placed)))
                for placed in each.functions
                if placed.function.name.startswith("test") and _is_plain(placed)
            ]
            for row in one_of_each(found):
                if row.name not in overridden:
                    overridden.add(row.name)
                    if each is not type_:
                        row.path, row.inherited = type_.path, True
                    yield row


def _is_plain(placed: Placed) -> bool:
    """An instance method that takes and returns nothing, and that the runtime can see."""
    function, block = placed.function, placed.block
    attributes = {attribute.name for attribute in function.attributes}
    of_extension = block.modifiers if block and block.kind == "extension" else ()
    is_hidden = not PRIVATE.isdisjoint((*function.modifiers, *of_extension)) and "objc" not in attributes
    is_static = "static" in function.modifiers or "class" in function.modifiers
    has_signature = function.parameters or function.returns_value or function.is_generic
    return not (is_hidden or is_static or has_signature or "nonobjc" in attributes)


def _skip(function: Function) -> Verdict | None:
    call = function.opening
    if call is None:
        return None
    is_always = bool(call.arguments) and call.arguments[0].text == _SKIPS_WHEN.get(call.name)
    return ("skipped", call.first_string()) if is_always or call.name == "throw XCTSkip" else None


def _known_failure(placed: Placed) -> Verdict | None:
    call = placed.function.opening
    if not call or call.name != "XCTExpectFailure" or any(argument.label for argument in call.arguments):
        return None
    return ("xfail", call.first_string()) if placed.function.is_one_call or not call.has_closure else None


XCTEST = XCTest(id="xctest", label="XCTest", family="XCTest", colour=25, module="XCTest")
