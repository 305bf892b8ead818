"""Minitest: classes, the spec style, Rails' `test "…"`, and the words of Shoulda and of Test::Unit."""

import re

from detector.frameworks.ruby.base import RubyFramework

MINITEST = RubyFramework(
    id="minitest",
    label="Minitest",
    family="Minitest",
    colour=23,
    gems=("minitest", "minitest-rails", "minitest-spec-rails", "minitest-reporters", "maxitest"),
    libraries=re.compile(r"m(?:in|ax)itest(?:[/-](?!test_task|mock).*)?|rails/test_help|test[/-]unit"),
    namespace="Minitest",
    group_class="Minitest::Spec",
    folder="test",
    suffix="_test.rb",
    idioms=frozenset({"assert", "must"}),
    groups={"describe": "active", "context": "active", "sub_test_case": "active", "xdescribe": "skipped"},
    outermost_groups=frozenset({"describe"}),
    examples={
        **dict.fromkeys(("it", "specify", "test", "should", "should_not"), "active"),
        **dict.fromkeys(("xit", "should_eventually"), "skipped"),
    },
    matcher_examples=frozenset({"should", "should_not"}),
    method_examples=frozenset({"test"}),
    title_separator="::",
    openings={"skip": "skipped", "omit": "skipped"},
    setups=frozenset({"setup", "before"}),
    method_prefix="test_",
    base_classes=re.compile(
        r"Mini[tT]est::(?:Test|Spec|Unit::TestCase)|Test::Unit::TestCase|ActionDispatch::(?:Integration|Performance)Test"
        r"|(?:Acti(?:ve|on)[A-Z]\w+|Rails|ViewComponent)::(?:\w+::)*\w*TestCase"
    ),
    uninherited_bases=frozenset({"Test::Unit::TestCase"}),
    plain_bases=frozenset({"Minitest::Test", "MiniTest::Test"}),
)
