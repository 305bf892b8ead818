import pytest

from tests.support.scanning import listed, row_named, scan_java

IMPORTS = "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;"


def test_keeps_display_name_tags_kind_and_the_reason():
    report = scan_java(
        IMPORTS
        + """@Tag("shop") class A { @Nested @Tags({@Tag("x"), @Tag(value = "y")}) class B {
            @ParameterizedTest @DisplayName("costs nothing") @Tag("fast") @Disabled("no rates") void free(int a) {}
            @Test void plain() {}
        }}"""
    )
    free, plain = row_named(report, "free"), row_named(report, "plain")
    assert (free.display_name, free.tags) == ("costs nothing", ("shop", "x", "y", "fast"))
    assert (free.status, free.reason, free.parameterized) == ("skipped", "no rates", True)
    assert free.traits == ("@ParameterizedTest", "@Nested")
    assert (plain.status, plain.parameterized, plain.tags) == ("active", False, ("shop", "x", "y"))


def test_a_parameterized_class_makes_its_tests_parameterized():
    assert scan_java(IMPORTS + "@ParameterizedClass class A { @Test void a() {} }").tests[0].parameterized


def test_a_librarys_template_annotation_makes_a_test():
    report = scan_java("import org.junitpioneer.jupiter.RetryingTest; class A { @RetryingTest(3) void a() {} }")
    assert [(test.framework, test.parameterized) for test in report.tests] == [("junit5", True)]


def test_an_override_may_bind_a_type_variable():
    report = scan_java(
        IMPORTS + "abstract class B<T> { @Test void a(T t) {} } class A extends B<Path> { @Test void a(Path p) {} }"
    )
    assert listed(report) == ["A > a"]


def test_disabled_is_inherited_inside_an_inherited_annotation():
    report = scan_java(
        IMPORTS
        + "@Inherited @Disabled @interface Off {} @Off abstract class B {} class A extends B { @Test void a() {} }"
    )
    assert listed(report) == ["A > a (skipped)"]


def test_a_nested_class_that_extends_its_outer_class_does_not_contain_itself():
    report = scan_java(
        IMPORTS + "class A { @Test void a() {} @Nested class B extends A {} @Nested class C extends A {} }"
    )
    assert listed(report) == ["A > a", "A > B > a", "A > C > a"]


def test_a_tag_in_a_list_keeps_its_equals_sign():
    report = scan_java(IMPORTS + 'class A { @Test @Tags({@Tag("size=small"), @Tag(value = "os=mac")}) void it() {} }')
    assert row_named(report, "it").tags == ("size=small", "os=mac")


@pytest.mark.parametrize(
    ("imported", "call", "expected"),
    [
        ("import static org.junit.jupiter.api.Assumptions.abort;", "abort", "A > it (skipped)"),
        ("import static org.junit.jupiter.api.Assumptions.*;", "abort", "A > it (skipped)"),
        ("", "Assumptions.abort", "A > it (skipped)"),
        ("import static shop.Transactions.abort;", "abort", "A > it"),
        ("", "abort", "A > it"),
    ],
)
def test_only_jupiters_own_abort_skips(imported, call, expected):
    report = scan_java(IMPORTS + imported + f'class A {{ @Test void it() {{ {call}("order-1"); check(); }} }}')
    assert listed(report) == [expected]


def test_an_inherited_abort_hides_the_imported_one():
    imported = "import static org.junit.jupiter.api.Assumptions.*;"
    classes = 'class Base { void abort(String id) {} } class A extends Base { @Test void it() { abort("order-1"); } }'
    assert listed(scan_java(IMPORTS + imported + classes)) == ["A > it"]
