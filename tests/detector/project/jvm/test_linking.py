from tests.support.scanning import file_at, listed, scan_files, scan_java

JUPITER = "import org.junit.jupiter.api.*;"


def test_files_with_no_sign_of_tests_are_read_when_they_inherit_some():
    report = scan_files(
        {
            "qa/Book.java": f"package qa; {JUPITER} abstract class Book {{ @Test void opens() {{}} }}",
            "qa/Ledger.java": "package qa; abstract class Ledger extends Book {}",
            "qa/Cash.java": "package qa; class Cash extends Ledger {}",
            "qa/Smoke.java": f"package qa; {JUPITER} @Test @interface Smoke {{}}",
            "qa/Till.java": "package qa; class Till { @Smoke void rings() {} }",
        }
    )
    assert listed(report) == ["qa.Cash > opens", "qa.Till > rings"]
    assert file_at(report, "qa/Cash.java").signals == ["inherits:qa.Ledger"]
    assert file_at(report, "qa/Ledger.java").role == "support"
    assert file_at(report, "qa/Till.java").signals == ["annotation:@Test"]


def test_the_nearest_of_two_classes_with_one_name_is_the_base():
    report = scan_files(
        {
            "a/Base.java": f"{JUPITER} abstract class Base {{ @Test void inA() {{}} }}",
            "b/Base.java": f"{JUPITER} abstract class Base {{ @Test void inB() {{}} }}",
            "b/Sub.java": "class Sub extends Base {}",
        }
    )
    assert listed(report) == ["Sub > inB"]


def test_a_base_can_be_nested_imported_or_inherited():
    report = scan_java(
        f"package p; {JUPITER} public class Kit {{ public abstract static class Any {{ @Test void a() {{}} }} }}",
        "package q; import p.Kit; class ByOuter extends Kit.Any {}",
        "package q; import static p.Kit.*; class ByWildcard extends Any {}",
        "package q; class Heir extends p.Kit { static class ByInheritance extends Any {} }",
    )
    assert listed(report) == ["q.ByOuter > a", "q.ByWildcard > a", "q.Heir > ByInheritance > a"]


def test_cycles_end():
    report = scan_java(
        JUPITER + "class A extends B implements I { @Test void a() {} } class B extends A {}",
        "interface I extends J {} interface J extends I {} class C extends C.D.E {}",
        "@Y @interface X {} @X @interface Y {} class F { @X void a() {} }",
    )
    assert listed(report) == ["A > a", "B > a"]


def test_a_lineage_thousands_long_is_followed():
    chain = "".join(f"abstract class C{number + 1} extends C{number} {{}}\n" for number in range(2000))
    report = scan_java(f"{JUPITER} abstract class C0 {{ @Test void a() {{}} }} {chain} class Last extends C2000 {{}}")
    assert listed(report) == ["Last > a"]


def test_an_override_may_spell_an_array_the_other_way():
    report = scan_java(
        """import org.junit.jupiter.params.ParameterizedTest;
        abstract class Base { @ParameterizedTest void adds(String lines[]) {} }
        class CartTest extends Base { @ParameterizedTest @Override void adds(String[] lines) {} }"""
    )
    assert listed(report) == ["CartTest > adds"]
