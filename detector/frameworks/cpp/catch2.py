"""Catch2, versions 1 to 3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from detector.frameworks.cpp.base import CppFramework, CppTest, Evidence, MacroUse
from detector.languages.cpp.tokens import spelled, string_value
from detector.report import TestRow


class _Shape(NamedTuple):
    # 1 where a fixture or a function comes before the title.
    title_at: int = 0
    title_prefix: str = ""
    has_body: bool = True


_TEMPLATES = ("TEMPLATE_TEST_CASE", "TEMPLATE_PRODUCT_TEST_CASE", "TEMPLATE_LIST_TEST_CASE")
_SHAPES = {
    "TEST_CASE": _Shape(),
    "ANON_TEST_CASE": _Shape(),
    "TEST_CASE_METHOD": _Shape(1),
    "TEST_CASE_PERSISTENT_FIXTURE": _Shape(1),
    "SCENARIO": _Shape(0, "Scenario: "),
    "SCENARIO_METHOD": _Shape(1, "Scenario: "),
    "METHOD_AS_TEST_CASE": _Shape(1, has_body=False),
    "REGISTER_TEST_CASE": _Shape(1, has_body=False),
    **{f"{name}{end}": _Shape() for name in _TEMPLATES for end in ("", "_SIG")},
    **{f"{name}_METHOD{end}": _Shape(1) for name in _TEMPLATES for end in ("", "_SIG")},
}
_PREFIX = "CATCH_"
_TAG = re.compile(r"\[([^][]*+)\]")
_GENERATORS = frozenset({"GENERATE", "GENERATE_COPY", "GENERATE_REF"})
_ANONYMOUS = "Anonymous test case"


@dataclass(frozen=True, kw_only=True)
class Catch2(CppFramework):
    def tests(self, evidence: Evidence) -> Iterator[CppTest]:
        for use in evidence.uses:
            macro = use.name.removeprefix(_PREFIX)
            shape = _SHAPES.get(macro)
            if shape and (use.body or use.context or not shape.has_body):
                yield CppTest(self._row(use, macro, shape), use)

    def _row(self, use: MacroUse, macro: str, shape: _Shape) -> TestRow:
        arguments: list[list[str]] = [*use.arguments, [], [], []]
        title, tags = arguments[shape.title_at : shape.title_at + 2]
        text = string_value(title)
        name = shape.title_prefix + (spelled(title) if text is None else text) or _ANONYMOUS
        suite = _fixture(macro, use.arguments[0]) if shape.title_at else ""
        generates = bool(use.body and not _GENERATORS.isdisjoint(use.body.macros))
        row = self.row(use, (suite,) if suite else (), name, parameterized=generates or macro.startswith("TEMPLATE_"))
        row.tags = tuple(_TAG.findall("".join(string_value([token]) or "" for token in tags)))
        if use.body and use.body.opening_macro.removeprefix(_PREFIX) == "SKIP":
            row.status, row.reason = "skipped", use.body.opening_text
        elif any(tag.startswith(".") or tag in ("!hide", "!benchmark") for tag in row.tags):
            row.status = "skipped"
        elif "!shouldfail" in row.tags:
            row.status = "xfail"
        return row


def _fixture(macro: str, tokens: list[str]) -> str:
    if macro == "REGISTER_TEST_CASE":
        return ""
    if macro == "METHOD_AS_TEST_CASE":
        return spelled(tokens).rpartition("::")[0]
    # Brackets shield the commas of a template's arguments.
    return spelled(tokens[1:-1] if tokens[:1] == ["("] else tokens)


CATCH2 = Catch2(
    id="catch2",
    label="Catch2",
    family="Catch2",
    colour=29,
    headers=re.compile(r"(?:^|/)(?:catch2/.+|catch(?:2|_amalgamated|_all|_test_macros|_with_main)?\.h(?:pp)?)$"),
    rival_headers=re.compile(r"(?:^|/)(?:doctest[\w.]*\.h(?:pp)?|snitch[\w/]*\.hpp|unity\.h)$"),
    copy=re.compile(
        r"((?:.*/)?catch2?(?:[-_.][^/]*)?/)(?:src/catch2/catch_test_macros|single_include/(?:catch2/)?catch)\.hpp",
        re.IGNORECASE,
    ),
    libraries=("catch2",),
    macros=frozenset(f"{prefix}{name}" for prefix in ("", _PREFIX) for name in (*_SHAPES, "SKIP", *_GENERATORS)),
    plain_macro="TEST_CASE",
)
