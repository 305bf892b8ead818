import pytest

from tests.support.scanning import file_at, listed, row_named, scan_files

STYLES = "import io.kotest.core.spec.style.*\n"


def scan_spec(body, style="FunSpec", rest=""):
    return scan_files({"src/test/kotlin/A.kt": f"{STYLES}class A : {style}({{\n{body}\n}})\n{rest}"})


@pytest.mark.parametrize(
    ("body", "name", "is_parameterized"),
    [
        ('test("a") { for (x in y) check(x) }', "a", False),
        ('if (isLinux) { test("a") { } }', "a", False),
        ('for (x in y) { test("a $x") { } }', "a $x", True),
        ('for (x in y) check(x)\ntest("a") { }', "a", False),
        ('for (x in y) total += x\ntest("a") { }', "a", False),
        ('do { step() } while (busy)\ntest("a") { }', "a", False),
        ('for (x in y)\n if (x)\n test("a") { }', "a", True),
        ("rows.forEach { (x, y) -> test(x.name) { } }", "x.name", True),
        ('context("a") { withData(rows) { check(it) } }', "a", True),
        ("withData(rows) { check(it) }", "withData", True),
        ('withData(rows) { test("a") { } }', "a", True),
        ('test("a").config(invocations = 3) { }', "a", True),
        ('test("a").config { }', "a", False),
        ('test("a", sharedBody)', "a", False),
        ('test(name = "say \\"\\$5\\"" + "!") { }', 'say "$5"!', False),
    ],
)
def test_each_written_test_is_one_row(body, name, is_parameterized):
    assert [(test.name, test.parameterized) for test in scan_spec(body).tests] == [(name, is_parameterized)]


def test_titles_from_variables_are_their_text():
    report = scan_spec('row.name - { "a" { } }\ntitle.config(enabled = false) { }', "FreeSpec")
    assert listed(report) == ["A > title (skipped)", "A > row.name > a"]


def test_calls_that_only_look_like_tests_are_no_rows():
    report = scan_spec('beforeTest { test("a") { } }\nflow.test("b") { }\nit("c") { }\ntest("d") { test("e") { } }')
    assert listed(report) == ["A > d"]


def test_spec_of_another_library_is_not_kotest():
    report = scan_files({"A.kt": 'import other.FunSpec\nclass A : FunSpec({ test("a") { } })'})
    assert report.tests == []


def test_factory_is_found_by_import_and_keeps_its_place():
    report = scan_files(
        {
            "one/Shared.kt": f'package one\n{STYLES}object Shared {{ val all = funSpec {{\n test("a") {{ }} }} }}',
            "two/Other.kt": f'package two\n{STYLES}val all = funSpec {{ test("wrong") {{ }} }}',
            "A.kt": f"{STYLES}import one.Shared\nclass A : FunSpec({{ include(Shared.all) }})",
        }
    )
    (row,) = report.tests
    assert (row.name, row.inherited, row.declared_at.path, row.declared_at.line) == ("a", True, "one/Shared.kt", 4)


def test_helpers_that_call_each_other_end():
    report = scan_spec("a()", rest='fun FunSpec.a() { b() }\nfun FunSpec.b() { test("b") { }\n a() }')
    assert listed(report) == ["A > b"]


def test_wrapped_container_holds_its_callers_tests():
    helper = "fun FunSpec.withDb(name: String, body: Body) { context(name) { body() } }"
    assert listed(scan_spec('withDb("orders") { test("a") { } }', rest=helper)) == ["A > orders > a"]


def test_ignored_spec_keeps_its_reason_and_tags():
    text = f"""{STYLES}import io.kotest.core.annotation.*
        @Ignored("no printer") @Tags("slow") class A : FunSpec({{ test("a").config(tags = setOf(Db)) {{ }} }})"""
    row = row_named(scan_files({"A.kt": text}), "a")
    assert (row.status, row.reason, row.tags, row.traits) == ("skipped", "no printer", ("slow", "Db"), ("FunSpec",))


def test_matchers_leave_a_file_with_junit():
    text = "import io.kotest.matchers.shouldBe\nimport org.junit.Test\nclass A { @Test fun a() {} }"
    assert file_at(scan_files({"A.kt": text}), "A.kt").imported_frameworks == ["junit4"]
