import pytest

from tests.support.scanning import listed, scan_files

KOTEST = "src/test/kotlin/A.kt", "import io.kotest.core.spec.style.*\nclass A : FunSpec({\n%s\n})"
KOTEST_STRINGS = "src/test/kotlin/A.kt", "import io.kotest.core.spec.style.*\nclass A : StringSpec({\n%s\n})"
SCALATEST = "src/test/scala/A.scala", "class A extends org.scalatest.funspec.AnyFunSpec {\n%s\n}"
JAVASCRIPT = "test/a.test.js", "describe('A', () => {\n%s\n})"
RSPEC = "spec/a_spec.rb", "RSpec.describe 'A' do\n%s\nend"
MINITEST = "test/a_test.rb", "class A < Minitest::Test\n%s\nend"

CASES = [
    (KOTEST, 'if (on) test("a") { } else xtest("a") { }', ["a"]),
    (KOTEST, 'if (off)\n xtest("a") { }\nelse\n test("a") { }', ["a"]),
    (KOTEST, 'if (off) {\n xtest("a") { }\n} else if (slow) {\n xtest("a") { }\n} else {\n test("a") { }\n}', ["a"]),
    (KOTEST, 'when {\n off -> xtest("a") { }\n else -> {\n test("a") { }\n }\n}', ["a"]),
    (KOTEST, 'when (off) {\n true -> xtest("a") { }\n false -> test("a") { }\n}', ["a"]),
    (KOTEST, 'if (off) xcontext("a") { test("b") { } } else context("a") { test("b") { } }', ["a > b"]),
    (KOTEST, 'fun t(n: String) { if (off) xtest(n) { } else test(n) { } }\nt("a")\nt("b")', ["a", "b"]),
    (KOTEST, 'if (on) xtest("a") { } else xtest("a") { }', ["a (skipped)"]),
    (KOTEST, 'if (on) test("a") { } else xtest("b") { }', ["a", "b (skipped)"]),
    (KOTEST, 'if (on) test("a") { }\nif (on) test("a") { }', ["a", "a"]),
    (KOTEST, 'if (on) test("a") { } else test("b") { }\ntest("a") { }', ["a", "a", "b"]),
    (KOTEST, 'if (on) { test("a") { }; test("a") { } } else xtest("a") { }', ["a", "a"]),
    (KOTEST_STRINGS, 'if (off) "!a" { } else "a" { }', ["a"]),
    (SCALATEST, 'if (off) { ignore("a") {}; it("b") {} } else { it("a") {}; it("b") {} }', ["a", "b"]),
    (SCALATEST, 'if (off) describe("a") { ignore("b") {} } else describe("a") { it("b") {} }', ["a > b"]),
    (SCALATEST, 'if (on) describe("a") { it("b") {} } else describe("a") { it("c") {} }', ["a > b", "a > c"]),
    (JAVASCRIPT, "if (off) {\n it.skip('a', f)\n} else {\n it('a', f)\n}", ["a"]),
    (JAVASCRIPT, "off\n ? it.skip('a', f)\n : it('a', f)", ["a"]),
    (JAVASCRIPT, "if (off) {\n it.skip('a', f)\n return\n}\nit('a', f)", ["a"]),
    (JAVASCRIPT, "if (off) describe.skip('a', () => it('b', f))\nelse describe('a', () => it('b', f))", ["a > b"]),
    (JAVASCRIPT, "if (on) it.skip('a', f)\nelse it.skip('a', f)", ["a (skipped)"]),
    (JAVASCRIPT, "if (on) it('a', f)\nif (on) it('a', f)", ["a", "a"]),
    (JAVASCRIPT, "if (on) it('a', f)\nit('a', f)", ["a", "a"]),
    (JAVASCRIPT, "switch (os) {\ncase 1: it.skip('a', f); break // slow\ndefault: it('a', f)\n}", ["a"]),
    (JAVASCRIPT, "switch (os) {\ncase 1:\ncase 2: { it('a', f); return }\ncase 3: it('a', f)\n}", ["a"]),
    (JAVASCRIPT, "switch (os) {\ncase 1: it('a', f)\ncase 2: it('a', f)\n}", ["a", "a"]),
    (JAVASCRIPT, "switch (os) {\ncase 1: it('a', f); break\n}\nit('a', f)", ["a", "a"]),
    (JAVASCRIPT, "switch (os) {\ncase 1: it('a', f); break\ncase 2: it('b', f); break\n}", ["a", "b"]),
    (RSPEC, "if off then xit('a') {} else it('a') {} end", ["a"]),
    (RSPEC, "off ? xit('a') {} : it('a') {}", ["a"]),
    (RSPEC, "case off when true then xit('a') {} else it('a') {} end", ["a"]),
    (RSPEC, "if off then xcontext('a') { it('b') {} } else context('a') { it('b') {} } end", ["a > b"]),
    (RSPEC, "if on then context('a') { it('b') {} } else context('a') { it('c') {} } end", ["a > b", "a > c"]),
    (RSPEC, "it('a') {} if on\nit('a') {} if on", ["a", "a"]),
    (MINITEST, "if off then def test_a; skip; end else def test_a; end end", ["test_a"]),
    (MINITEST, "if on then def test_a; end else def test_a; skip; end end", ["test_a"]),
    (MINITEST, "if on\ndef test_a; end\ndef test_a; end\nelse\ndef test_a; end\nend", ["test_a"]),
]


@pytest.mark.parametrize(("file", "body", "expected"), CASES)
def test_one_title_in_several_branches_is_one_row(file, body, expected):
    path, template = file
    report = scan_files({path: template % body})
    assert listed(report) == [f"A > {name}" for name in expected]
    assert not report.findings
    assert not any(test.parameterized for test in report.tests)


def test_a_kotest_helper_that_each_branch_calls_is_not_repeated():
    path, template = KOTEST
    report = scan_files({path: template % 'fun t(n: Int) { test("a") { } }\nif (on) t(1) else t(2)'})
    assert [(test.name, test.parameterized) for test in report.tests] == [("a", False)]


def test_no_case_of_a_large_switch_is_lost():
    path, template = JAVASCRIPT
    cases = "".join(f"case {number}: it('{number}', f); break\n" for number in range(2000))
    assert len(scan_files({path: template % f"switch (os) {{ {cases} }}"}).tests) == 2000
