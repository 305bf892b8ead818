import pytest

from detector.languages.unclosed import with_one_unclosed
from tests.support.scanning import listed, scan_files


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"a\n=begin\n=begin\n=end\nb", b"a\n=begin\n=begin\n=end\nb"),
        (b"a\n=begin\n=end\n=begin\n=begin x\n=begin", b"a\n=begin\n=end\n=begin\n#      x\n#     "),
    ],
)
def test_only_the_repeats_of_an_unclosed_comment_change(source, expected):
    assert with_one_unclosed(source, b"=begin", b"\n=end", b"#") == expected


@pytest.mark.parametrize(
    ("path", "test", "opener"),
    [
        ("a_spec.rb", "RSpec.describe('a') { it('b') {} }", "=begin"),
        ("a.test.js", "describe('a', () => { it('b', f) });", "/*"),
    ],
)
def test_the_tests_above_many_unclosed_comments_are_found(path, test, opener):
    assert listed(scan_files({path: test + f"\n{opener}" * 10_000})) == ["a > b"]
