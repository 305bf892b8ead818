import pytest

from tests.support.junit import JUNIT4, scan_junit4, scan_jupiter
from tests.support.scanning import flagged, listed, scan_files, scan_java

FORGOTTEN = "public void testAdds() { check(); }"


@pytest.mark.parametrize("scan", [scan_jupiter, scan_junit4])
def test_a_method_named_like_a_test_has_a_finding_and_no_row(scan):
    report = scan(f"public class A {{ @Test public void it() {{}} {FORGOTTEN} }}")
    assert listed(report) == ["A > it"]
    assert flagged(report) == [("forgotten-annotation", "A.testAdds")]


@pytest.mark.parametrize(
    ("method", "missing"),
    [
        ('@DisplayName("adds") void adds() { check(); }', "@Test"),
        (
            "@org.junit.jupiter.params.provider.ValueSource(ints = 1) void adds(int n) { check(); }",
            "@ParameterizedTest",
        ),
    ],
)
def test_another_annotation_gives_a_test_away(method, missing):
    (finding,) = scan_jupiter(f"class A {{ @Test void it() {{}} {method} }}").findings
    assert finding.fix == f"Annotate it with {missing}, or delete it."


def test_a_runner_ends_junit3s_rule_of_names():
    report = scan_junit4(
        f"@RunWith(JUnit4.class) class A extends TestCase {{ @Test public void it() {{}} {FORGOTTEN} }}"
    )
    assert flagged(report) == [("forgotten-annotation", "A.testAdds")]


@pytest.mark.parametrize(
    "method",
    [
        "public void testAdds() {}",
        "private void testAdds() { check(); }",
        "public static void testAdds() { check(); }",
        "public void testAdds(int n) { check(); }",
        "public int testAdds() { return 1; }",
        "public void testify() { check(); }",
        f"@Before {FORGOTTEN}",
        f"@Override {FORGOTTEN}",
        f"{FORGOTTEN} void helper() {{ testAdds(); }}",
        f"{FORGOTTEN} Runnable step = this::testAdds;",
        f'{FORGOTTEN} Method step = getClass().getDeclaredMethod("testAdds");',
        f'{FORGOTTEN} Method step = findMethod(A.class, "testAdds");',
        f"{FORGOTTEN} public static Object suite() {{ return gather(); }}",
    ],
)
def test_a_helper_is_left_alone(method):
    assert scan_junit4(f"public class A {{ @Test public void it() {{}} {method} }}").findings == []


@pytest.mark.parametrize("header", ["@RunWith(lib.RandomizedRunner.class) class A", "class A extends lib.Base"])
def test_an_unknown_runner_may_go_by_names(header):
    assert scan_junit4(f"{header} {{ @Test public void it() {{}} {FORGOTTEN} }}").findings == []


def test_a_class_without_annotated_tests_is_left_alone():
    assert scan_junit4(f"public class A {{ {FORGOTTEN} }}").findings == []


def test_testng_runs_it_under_a_class_level_annotation():
    report = scan_java(f"@org.testng.annotations.Test public class A {{ {FORGOTTEN} }}")
    assert (listed(report), report.findings) == (["A > testAdds"], [])


def test_a_scala_subclass_may_call_it():
    java = f"{JUNIT4} public class A {{ @Test public void it() {{}} {FORGOTTEN} }}"
    scala = "class B extends A { def all = testAdds }"
    assert scan_files({"src/test/java/A.java": java, "src/test/scala/B.scala": scala}).findings == []


def test_a_method_that_only_logs_its_own_name_is_still_forgotten():
    report = scan_junit4('public class A { @Test public void it() {} public void testAdds() { log("testAdds"); } }')
    assert flagged(report) == [("forgotten-annotation", "A.testAdds")]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('javaClass.getMethod("testAdds")', []),
        ('findMethod(A::class.java, "testAdds")', []),
        ('log("testAdds")', [("forgotten-annotation", "A.testAdds")]),
    ],
)
def test_kotlin_can_look_a_method_up_by_name_too(call, expected):
    text = f"import org.junit.Test\nclass A {{\n @Test fun it() {{ {call} }}\n fun testAdds() {{ check() }}\n}}"
    assert flagged(scan_files({"src/test/kotlin/A.kt": text})) == expected
