from textwrap import dedent

import pytest

from detector.options import Conventions
from tests.support.scanning import file_at, listed, row_named, scan_files

PATH = "src/test/scala/A.scala"


def scan(text, **others):
    files = {f"src/test/scala/{name}.scala": other for name, other in others.items()}
    return scan_files({PATH: "import org.scalatest._\n" + dedent(text), **files})


def suite(style, body):
    return scan(f"class A extends {style.lower()}.Any{style} {{\n{dedent(body)}\n}}")


def rows(report):
    """As `listed`, without the class, and with a star on each parameterized test."""
    named = zip(listed(report), report.tests, strict=True)
    return [name.removeprefix("A > ") + "*" * test.parameterized for name, test in named]


@pytest.mark.parametrize(
    ("style", "body", "expected"),
    [
        ("FunSuite", 'test("a") { test("inside") {} }; ignore("b") {}', ["a", "b (skipped)"]),
        ("FunSuite", 'test("a")(check()); test(name) {}; test("b" + "c") {}', ["a", "bc", "name"]),
        ("FunSuite", r'test(s"a\t$x ${y.z} $$") {}; test("b " + x) {}', ['"b " + x', "a\t$x ${y.z} $"]),
        ("FunSuite", '"a" in {}; it("b") {}; other.test("c") {}; test("d") // test("e") {}', []),
        ("PropSpec", 'property("a") {}; ignore("b") {}', ["a", "b (skipped)"]),
        ("FunSpec", 'describe("a") { it("b") {}; describe("c") { they("d") {} } }', ["a > b", "a > c > d"]),
        ("FunSpec", 'describe("empty") {}', []),
        ("FeatureSpec", 'Feature("a") { Scenario("b") {}; ignore("c") {} }', ["a > b", "a > c (skipped)"]),
        ("FreeSpec", '"a" - { "b" in {}; "c" + x - { "d" ignore {} } }', ["a > b", 'a > "c" + x > d (skipped)']),
        ("WordSpec", '"a" when { "b" must { "c" in { x should be(1) } } }', ["a > b > c"]),
        ("WordSpec", '"a" should { "b" in {} }; it can { "c" in {} }', ["a > b", "a > c"]),
        ("WordSpec", '"a" must { "b" in {}; pending; "c" in {} }', ["a > b", "a > c (skipped)"]),
        ("WordSpec", '"a" must { if (os.isOld) pending; "b" in {} }', ["a > b"]),
        ("WordSpec", '"a".should { "b".taggedAs(Slow).in { } }', ["a > b"]),
        ("WordSpec", '"a" should provide { "b" in new Setup {} }', ["a > b"]),
        ("WordSpec", '"a" should { each.name in {}; "b" inTransaction {} }', ["a > b", "a > each.name"]),
        ("FlatSpec", '"a" should "b" in {}; it must "c" in withDb { db => }', ["a > b", "a > c"]),
        (
            "FlatSpec",
            'behavior of "a"; ignore can "b" in {}; it can "c" ignore {}',
            ["a > b (skipped)", "a > c (skipped)"],
        ),
        ("FlatSpec", 'it should "a" in {}; x should be(1); it should "b" in {}', ["a", "b"]),
        ("FlatSpec", '("a" should "b").in {}; (it should "c" taggedAs Slow) in {}', ["a > b", "a > c"]),
    ],
)
def test_styles(style, body, expected):
    assert sorted(rows(suite(style, body))) == sorted(expected)


@pytest.mark.parametrize(
    "base",
    ["FunSuite", "FunSuiteLike", "fixture.FunSuite", "funsuite.AsyncFunSuite", "funsuite.FixtureAnyFunSuiteLike"],
)
def test_other_forms_of_a_style(base):
    assert rows(scan(f'class A extends {base} {{ test("a") {{ f => }} }}')) == ["a"]


@pytest.mark.parametrize("base", ["munit.FunSuite", "org.specs2.mutable.Specification", "Unknown with Matchers"])
def test_other_frameworks_have_the_same_words(base):
    assert rows(scan(f'class A extends {base} {{ test("a") {{}}; "b" in {{}} }}')) == []


@pytest.mark.parametrize("base", ["lib.Base with BeforeAndAfterAll", "org.apache.spark.SparkFunSuite"])
def test_a_base_from_outside_that_is_known_to_be_a_suite(base):
    assert rows(scan(f'class A extends {base} {{ test("a") {{}} }}')) == ["a"]


def test_a_base_that_the_repository_names():
    conventions = Conventions(base_classes={"lib.Base": "scalatest"})
    assert rows(scan_files({PATH: 'class A extends lib.Base { "a" in {} }'}, conventions=conventions)) == ["a"]


def test_scala_3_needs_no_braces():
    text = """
        class A extends wordspec.AnyWordSpec, BeforeAndAfter:
          "a" should:
            "b" in:
              check()
            xs.foreach: x =>
              s"c $x" in:
                pending
          for y <- ys do
            "d" in check(y)
        end A
    """
    assert rows(scan(text)) == ["d*", "a > b", "a > c $x (todo)*"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("(pending)", "todo", ""),
        ('{ Given("a cart"); pending }', "todo", ""),
        ("{ pending; check() }", "skipped", ""),
        ('{ cancel("too slow") }', "skipped", "too slow"),
        ('{ assume(false, "broken"); check() }', "skipped", "broken"),
        ("{ pendingUntilFixed { check() } }", "xfail", ""),
        ("{ assume(isLinux); check() }", "active", ""),
        ("{ if (isLinux) pending }", "active", ""),
        ("{ val pending = queue.size; pending }", "active", ""),
    ],
)
def test_what_a_body_says(body, status, reason):
    row = row_named(suite("FunSuite", f'test("a") {body}'), "a")
    assert (row.status, row.reason) == (status, reason)


def test_a_row_has_the_name_that_scalatest_reports_and_its_tags():
    row = row_named(
        suite("WordSpec", '"A cart" should {\n"add" taggedAs (Slow, Tag("db")) in { check(cart, 100) } }'), "add"
    )
    assert (row.display_name, row.tags, row.declared_at.line) == ("A cart should add", ("Slow", "db"), 4)
    assert row.fingerprint


def test_ignore_on_a_class_is_not_inherited():
    text = '@Ignore class A extends FunSuite { test("a") {} }\nclass B extends A'
    assert rows(scan(text)) == ["a (skipped)", "B > a"]


def test_tests_come_from_classes_and_traits_in_other_files():
    report = scan(
        'class A extends Base with Contract { override def more() = { super.more(); test("own") {} } }',
        Base='abstract class Base extends org.scalatest.FunSuite { def more() = test("base") {}; more() }',
        Contract='trait Contract { this: Base => test("contract") {} }',
    )
    assert [(test.name, test.inherited, test.declared_at.path[15:]) for test in report.tests] == [
        ("base", True, "Base.scala"),
        ("contract", True, "Contract.scala"),
        ("own", False, "A.scala"),
    ]
    assert file_at(report, "src/test/scala/Base.scala").role == "support"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('for (x <- xs) test(s"a $x") {}', ["a $x*"]),
        ("xs.foreach { case (x, y) => test(x) {} }", ["x*"]),
        ('if (ci) ignore("a") {} else test("a") {}', ["a"]),
        ('def unused() = test("a") {}', []),
        ('def slow(name: String)(body: => Unit) = test(name)(body); slow("a") {}; slow("b")(f())', ["a", "b"]),
        ('def off(name: String)(body: => Unit) = ignore(name)(body); off("a") {}', ["a (skipped)"]),
        ('def both(n: String)(b: => Unit) = { test(n + " on")(b); test(s"$n off")(b) }; both("a") {}', ["a*"]),
        ('def check(name: String, x: Int) = test(name) {}; check("a", 1); check(x = 2, name = "b")', ["a", "b"]),
        ('def check(x: Int) = test(s"a $x") {}; check(1); check(2)', ["a $x*"]),
        ('def twice(body: => Unit) = { body; body }; twice { test(s"a $n") {} }', ["a $n*"]),
        ('override def test(n: String, t: Tag*)(b: => Any) = super.test(n, t: _*)(f(b)); test("a") {}', ["a"]),
        ('override def test(n: String)(b: => Any) = for (m <- ms) super.test(m + n)(b); test("a") {}', ["a*"]),
        ('def t(n: String)(b: => Any) = if (ci) ignore(s"$n off")(b) else test(n)(b); t("a") {}', ["a"]),
        ('def t(n: String)(b: => Any) = { val full = p + n; test(full)(b) }; t("a") {}; t("b") {}', ["a", "b"]),
        ('def around(name: String)(b: => Unit) = b; around("a") { test(name) {} }', ["name"]),
        ('def check(x: Int) = test(s"a $x") {}; xs foreach check', ["a $x*"]),
        ('def again(): Unit = { test("a") {}; again() }; again()', ["a"]),
        ('class Case(name: String) { test(name) {} }; new Case("a")', ["a"]),
    ],
)
def test_loops_and_helpers(body, expected):
    assert rows(suite("FunSuite", body)) == expected


def test_shared_tests_belong_to_each_subject():
    body = """
        def full(stack: => Stack): Unit = { it should "pop" in {} }
        "a" should behave like full(a)
        behavior of "b"
        it should behave like full(b)
    """
    assert rows(suite("FlatSpec", body)) == ["a > pop", "b > pop"]


def test_a_helper_can_put_a_group_around_its_callers_tests():
    body = 'def withDb(name: String)(tests: => Unit) = describe(name) { tests }; withDb("a") { it("b") {} }'
    assert rows(suite("FunSpec", body)) == ["a > b"]


def test_helpers_that_multiply_come_to_an_end():
    helpers = "\n".join(f"def f{level}() = {{ f{level + 1}(); f{level + 1}() }}" for level in range(40))
    assert rows(suite("FunSuite", f'{helpers}\ndef f40() = test("a") {{}}\nf0()')) == ["a*"]


@pytest.mark.parametrize(
    ("heir", "expected"),
    [
        ("class A extends Contract { def isSql = false }", ["other"]),
        ("class A extends Contract { def isSql = true }", ["sql"]),
        ("class A extends Contract { val isSql = true }", ["other", "sql"]),
        ("class A extends Contract { def isSql = detect() }", ["other", "sql"]),
        ("abstract class B(val isSql: Boolean) extends Contract\nclass A extends B(isSql = false)", ["other"]),
    ],
)
def test_a_flag_chooses_among_inherited_tests(heir, expected):
    contract = 'trait Contract extends FunSuite { def isSql: Boolean; if (isSql) test("sql") {} else test("other") {} }'
    assert rows(scan(f"{contract}\n{heir}")) == expected


def test_a_flag_can_be_a_helpers_argument():
    body = (
        'def t(name: String, off: Boolean) = if (!off) test(name) {} else ignore(name) {}; t("a", true); t("b", false)'
    )
    assert rows(suite("FunSuite", body)) == ["a (skipped)", "b"]


def test_a_wrapper_passes_on_only_its_tags():
    body = 'def t(n: String, kind: Kind, tags: Tag*)(b: => Any) = test(n, tags: _*)(b); t("a", Empty, Slow) {}'
    assert row_named(suite("FunSuite", body), "a").tags == ("Slow",)


@pytest.mark.parametrize(
    ("head", "signal"),
    [
        ("import org.junit.runner.RunWith\n@RunWith(classOf[R]) class A extends org.scalatest.FunSuite", "import:"),
        ("class A extends lib.Kit with org.scalatest.FunSuiteLike", "import:org.scalatest.FunSuiteLike"),
        ("class A extends org.apache.spark.SparkFunSuite", "inherits:org.apache.spark.SparkFunSuite"),
    ],
)
def test_a_file_of_suites_is_scalatests_wherever_it_stands(head, signal):
    file = file_at(scan_files({"A.scala": head + ' { test("a") {} }'}), "A.scala")
    assert (file.framework, file.signals[0].startswith(signal)) == ("scalatest", True)


def test_a_suites_own_cancel_skips_nothing():
    body = 'def cancel(id: Int) = shop.cancel(id)\ntest("a") { cancel(1); check() }\ntest("b") { cancel("no shop") }'
    assert rows(suite("FunSuite", body)) == ["a", "b (skipped)"]
