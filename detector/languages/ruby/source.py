"""Ruby source."""

import re

from msgspec.structs import replace

from detector.languages.base import Reader
from detector.languages.generated import refuse_generated
from detector.languages.grammars import parser_for
from detector.languages.ruby.facts import RubyFacts
from detector.languages.ruby.loads import loads_in
from detector.languages.ruby.outline import outline
from detector.languages.unclosed import with_one_unclosed

_SIGN_OF_TESTS = re.compile(
    rb"\n[ \t]*+(?:(?:[xf]?(?:describe|context|feature|it)|test|should)[ (]++[\"':A-Z{%]|shared_(?:examples|context)"
    rb"|def test_|(?:::)?RSpec\.|class [^\n]{0,200}?(?:Test|Spec|Case)|require[ (][\"'](?:rspec|minitest|test.unit))"
)
_DECLARED = re.compile(
    rb"\n[ \t]*+(?:(?:class|module) ++(?:\w*+::)*+([A-Z]\w*+)|([A-Z]\w*+) *+= *+(?:Class|Module)\.new)"
)
_TEST_NAME = re.compile(rb"test_(?<!\wtest_)(?<!def test_)(?<!private :test_)\w*+")
_IDIOMS = {
    "expect": (b").to ", b").not_to ", b"}.to ", b"is_expected"),
    "should": (b".should ", b"{ should "),
    "assert": (b" assert_", b" assert ", b" refute"),
    "must": (b".must_", b".wont_"),
}


def read(source: bytes) -> RubyFacts:
    refuse_generated(source)
    return read_whole(source) if _SIGN_OF_TESTS.search(b"\n" + source) else _sketch(source)


def read_whole(source: bytes) -> RubyFacts:
    root = parser_for("tree_sitter_ruby").parse(with_one_unclosed(source, b"=begin", b"\n=end", b"#")).root_node
    return replace(
        _sketch(source),
        is_sketch=False,
        statements=outline(root),
        has_errors=root.has_error,
        loads=loads_in(source),
        idioms=tuple(idiom for idiom, spellings in _IDIOMS.items() if any(text in source for text in spellings)),
    )


def _sketch(source: bytes) -> RubyFacts:
    return RubyFacts(
        is_sketch=True,
        declares=tuple(sorted({b"".join(names).decode() for names in _DECLARED.findall(b"\n" + source)})),
        mentions=tuple(sorted({name.decode() for name in _TEST_NAME.findall(source)})),
    )


READER = Reader(facts_type=RubyFacts, read=read, read_whole=read_whole)
