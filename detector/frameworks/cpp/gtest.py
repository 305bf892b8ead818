"""GoogleTest, with GoogleMock."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from detector.frameworks.cpp.base import CppFramework, CppTest, Evidence, MacroUse
from detector.report import TestRow

_PLAIN = ("TEST", "TEST_F", "GTEST_TEST", "GTEST_TEST_F", "GTEST_TEST_")
_TYPED = "TYPED_TEST"
# A pattern's macro -> the one that instantiates it.
_PATTERNS = {"TEST_P": "INSTANTIATE_TEST_SUITE_P", "TYPED_TEST_P": "INSTANTIATE_TYPED_TEST_SUITE_P"}
_INSTANTIATIONS = (*_PATTERNS.values(), "INSTANTIATE_TEST_CASE_P", "INSTANTIATE_TYPED_TEST_CASE_P")
_ALLOWANCE = "GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST"
_DECLARATIONS = [f"{start}TYPED_TEST_{kind}" for start in ("", "REGISTER_") for kind in ("SUITE_P", "CASE_P")]
# A repository's copy of TEST or TEST_P names the test's class with this, and registers it with one of those.
_CLASS_NAME = "GTEST_TEST_CLASS_NAME_"
_REGISTRARS = {"AddTestPattern": "TEST_P", "TypeParameterizedTest": _TYPED, "MakeAndRegisterTestInfo": "TEST"}
_IMITATION = re.compile(r"[A-Z_]+?_((?:TYPED_)?TEST(?:_[FP])?)")
_DISABLED = "DISABLED_"
_SKIP = "GTEST_SKIP"


@dataclass(frozen=True, kw_only=True)
class GoogleTest(CppFramework):
    def imitated_by(self, name: str) -> str | None:
        imitation = _IMITATION.fullmatch(name)
        return imitation[1] if imitation else None

    def tests(self, evidence: Evidence) -> Iterator[CppTest]:
        prefixes = defaultdict(list)
        for use in evidence.uses:
            if use.name in _INSTANTIATIONS and len(use.arguments) > 1:
                prefixes["".join(use.arguments[1])].append("".join(use.arguments[0]))
        allowed = {"".join(use.arguments[0]) for use in evidence.uses if use.name == _ALLOWANCE}
        in_doubt = {word for words in evidence.unexplained.values() for word in words}
        # Such a macro may paste a suite's name together.
        doubtful_files = {path for path, words in evidence.unexplained.items() if any("INST" in it for it in words)}
        skips = {
            (path, each.owner): each.text
            for path, set_ups in evidence.set_ups.items()
            for each in set_ups
            if each.macro == _SKIP and each.method in ("SetUp", "SetUpTestSuite", "SetUpTestCase")
        }
        for use in evidence.uses:
            macro = _macro_meant(use)
            row = self._row(use, macro, skips) if macro else None
            if row is None:
                continue
            suite = row.suite[0]
            if macro not in _PATTERNS or suite in in_doubt:
                yield CppTest(row, use)
            elif suite in prefixes:
                if all(prefix.startswith(_DISABLED) for prefix in prefixes[suite]):
                    row.status = "skipped"
                yield CppTest(row, use)
            elif use.at.path in doubtful_files:
                yield CppTest(row, use)
            elif suite not in allowed:
                yield CppTest(row, use, lacks=_PATTERNS[macro])

    def _row(self, use: MacroUse, macro: str, skips: dict[tuple[str, str], str]) -> TestRow | None:
        names = ["".join(argument) for argument in use.arguments[:2]]
        if len(use.arguments) != (4 if macro == "GTEST_TEST_" else 2) or not all(
            f"_{it}".isidentifier() for it in names
        ):
            return None
        suite, name = names
        if not (suite and name) or (use.body is None and not use.context):
            return None
        row = self.row(use, (suite,), name, parameterized=macro not in _PLAIN)
        if use.body and use.body.opening_macro == _SKIP:
            row.status, row.reason = "skipped", use.body.opening_text
        elif (use.at.path, suite) in skips:
            row.status, row.reason = "skipped", skips[use.at.path, suite]
        elif suite.startswith(_DISABLED) or name.startswith(_DISABLED):
            row.status = "skipped"
        return row


def _macro_meant(use: MacroUse) -> str | None:
    if use.name == _CLASS_NAME:
        return next((macro for registrar, macro in _REGISTRARS.items() if registrar in use.context), None)
    return use.name if use.name in (*_PLAIN, _TYPED, *_PATTERNS) else None


GTEST = GoogleTest(
    id="gtest",
    label="GoogleTest",
    family="GoogleTest",
    colour=15,
    headers=re.compile(r"(?:^|/)(?:g(?:test|mock)\.h(?:pp)?|g(?:test|mock)/g(?:test|mock)-[\w-]+\.h)$"),
    rival_headers=re.compile(r"cpputest(?:ext)?/|(?:^|/)(?:unity_fixture|unittest\+\+|utest|kselftest_harness)\.h$"),
    copy=re.compile(
        r"((?:.*/)?g(?:oogle)?(?:test|mock)(?:[-_.](?:v?\d|release|master|main|src)[^/]*)?/)"
        r"include/g(?:test|mock)/g(?:test|mock)\.h"
    ),
    libraries=("googletest", "gtest", "gmock"),
    macros=frozenset(
        {*_PLAIN, _TYPED, *_PATTERNS, *_INSTANTIATIONS, _ALLOWANCE, *_DECLARATIONS, _CLASS_NAME, _SKIP}
        | {"TYPED_TEST_SUITE", "TYPED_TEST_CASE"}
    ),
    plain_macro="TEST",
    body_name="TestBody",
    telling_macros=frozenset({"EXPECT_EQ", "EXPECT_TRUE", "EXPECT_FALSE", "EXPECT_THAT", "EXPECT_CALL", "ASSERT_EQ"}),
)
