import pytest

from detector.migration import assess, class_rows_of
from detector.migration.tables import TABLES
from tests.support.scanning import scan_files

JUNIT4 = "import org.junit.*; import org.junit.rules.*; import org.junit.runner.RunWith; import org.junit.runners.*;"
JUNIT3 = "import junit.framework.*;"
TESTNG = "import org.testng.annotations.*;"
TEST = "@Test public void works() {}"
JUPITER = "org.junit.jupiter.api"


def assessed(source="junit4", target="junit5", **classes):
    imports = {"junit4": JUNIT4, "junit3": JUNIT3, "testng": TESTNG}[source]
    files = {f"src/test/java/p/{name}.java": f"package p; {imports}\n{text}" for name, text in classes.items()}
    return assess(source, target, class_rows_of(scan_files(files)))


def verdicts(*pair, **classes):
    return {
        each.name.removeprefix("p."): " ".join([each.readiness, *(obstacle.name for obstacle in each.obstacles)])
        for each in assessed(*pair, **classes).classes
    }


@pytest.mark.parametrize(
    ("member", "verdict"),
    [
        ("@Before public void setUp() {}", "ready"),
        ("TemporaryFolder notARule = new TemporaryFolder();", "ready"),
        ("@Rule public TemporaryFolder f = new TemporaryFolder();", "rewrite TemporaryFolder"),
        ("@Rule public ExpectedException e = ExpectedException.none();", "rewrite ExpectedException"),
        ("@Rule public TestRule t = Timeout.seconds(1);", "rewrite Timeout"),
        ("@ClassRule public static TestRule r = new ExternalResource() {};", "rewrite ExternalResource"),
        ("@Rule public TestName name() { return null; }", "rewrite TestName"),
        ("@Rule public MethodRule m = org.mockito.junit.MockitoJUnit.rule();", "rewrite MockitoRule"),
        ("@Rule public org.testcontainers.containers.MySQLContainer<?> db;", "rewrite Testcontainers"),
        ("@Test(expected = Error.class) public void fails() {}", "rewrite @Test(expected)"),
        ("@Rule public TestRule retry = (base, description) -> base;", "blocked A.retry"),
        ("@Rule public com.acme.Server server;", "blocked Server"),
        ("@Rule public RuleChain c = RuleChain.outerRule(new com.acme.DbRule());", "blocked DbRule RuleChain"),
    ],
)
def test_rules_and_settings(member, verdict):
    assert verdicts(A=f"public class A {{ {member} {TEST} }}") == {"A": verdict}


@pytest.mark.parametrize(
    ("head", "verdict"),
    [
        ("@RunWith(JUnit4.class)", "ready"),
        ("@RunWith(Parameterized.class)", "rewrite Parameterized"),
        ("@RunWith(org.mockito.junit.MockitoJUnitRunner.Silent.class)", "rewrite MockitoJUnitRunner"),
        ("import junitparams.*; @RunWith(JUnitParamsRunner.class)", "rewrite JUnitParamsRunner"),
        ("import org.powermock.modules.junit4.*; @RunWith(PowerMockRunner.class)", "blocked PowerMock"),
        ("import static org.powermock.reflect.Whitebox.setInternalState;", "blocked PowerMock"),
        ("// import org.powermock.reflect.Whitebox;\n", "ready"),
    ],
)
def test_runners_and_powermock(head, verdict):
    assert verdicts(A=f"{head} public class A {{ {TEST} }}") == {"A": verdict}


def test_the_projects_own_rule_is_custom_whatever_its_name():
    found = assessed(
        Timeout="public class Timeout extends ExternalResource {}",
        A=f"public class A {{\n @Rule public Timeout t; {TEST} }}",
    )
    (obstacle,) = found.classes[0].obstacles
    assert (obstacle.kind, obstacle.declared_at.path, obstacle.used_at.line) == (
        "custom rule",
        "src/test/java/p/Timeout.java",
        3,
    )


def test_own_subclasses_of_a_runner_are_custom_but_not_of_a_container():
    assert verdicts(
        Mine="public class Mine extends Parameterized {}",
        Db="public class Db extends org.testcontainers.containers.GenericContainer<Db> {}",
        A=f"@RunWith(Mine.class) public class A {{ @Rule public Db db; {TEST} }}",
    ) == {"A": "blocked Mine Testcontainers"}


def test_a_rule_that_is_an_extension_too_does_not_block():
    assert verdicts(
        Both=f"public class Both implements TestRule, {JUPITER}.extension.BeforeEachCallback {{}}",
        A=f"public class A {{ @Rule public Both both; {TEST} }}",
    ) == {"A": "rewrite Both"}


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("void helper() { Assert.fail(); }", "ready"),
        ("@Before public void setUp() {}", "blocked Base"),
        ("@Test public void inherited() {}", "blocked Base"),
        ("@Rule public TestName name;", "blocked Base TestName"),
        (f"@Before @{JUPITER}.BeforeEach public void setUp() {{}}", "ready"),
        (f"@Before @{JUPITER}.BeforeEach public void up() {{}} @After public void down() {{}}", "blocked Base"),
        (f"@Rule public TestName name; @{JUPITER}.BeforeEach void name(TestInfo info) {{}}", "ready"),
        (f"@Rule public Timeout limit; @Before @{JUPITER}.BeforeEach public void up() {{}}", "rewrite Timeout"),
    ],
)
def test_a_shared_base_blocks_unless_it_serves_both(body, verdict):
    assert verdicts(
        Base=f"public abstract class Base {{ {body} }}",
        Middle="public abstract class Middle extends Base {}",
        A=f"public class A extends Middle {{ {TEST} }}",
        B=f"public class B extends Middle {{ {TEST} }}",
    ) == {"A": verdict, "B": verdict}


def test_a_base_with_one_subclass_just_moves_with_it():
    assert verdicts(
        Base="public abstract class Base { @Rule public TestName name; }",
        A=f"public class A extends Base {{ {TEST} }}",
    ) == {"A": "rewrite TestName"}


def test_nested_classes_take_on_only_what_reaches_them():
    nested = f"@ClassRule public static Timeout t; public static class In {{ {TEST} }}"
    assert verdicts(
        A=f"@RunWith(org.junit.experimental.runners.Enclosed.class) public class A {{ {nested} }}",
        B=f"public class B {{ {nested} }}",
    ) == {"A.In": "rewrite Enclosed Timeout", "B.In": "ready"}


def test_a_suite_remains_though_it_has_no_test():
    assert verdicts(All="@RunWith(Suite.class) public class All {}") == {"All": "rewrite Suite"}


def test_blockers_rank_by_tests_with_inherited_ones():
    found = assessed(
        Base=f"public abstract class Base {{ {TEST} @Test public void more() {{}} }}",
        A="import org.powermock.reflect.Whitebox; public class A extends Base {}",
        B="public class B extends Base {}",
    )
    assert [(each.obstacle.name, each.tests, each.tests_freed, len(each.classes)) for each in found.blockers] == [
        ("Base", 4, 2, 2),
        ("PowerMock", 2, 0, 1),
    ]


@pytest.mark.parametrize("target", ["junit4", "junit5"])
def test_junit3(target):
    test = "public void testIt() {}"
    assert verdicts(
        "junit3",
        target,
        Base="public abstract class Base extends TestCase {}",
        A=f"public class A extends Base {{ {test} }}",
        B=f"public class B extends Base {{ {test} }}",
        CTest=f"public class CTest extends TestCase {{ {test}"
        " public static Test suite() { return new TestSuite(CTest.class); } }",
        D=f"public class D extends TestCase {{ {test} public void runBare() {{}} }}",
        E=f"public class E extends org.dbunit.DBTestCase {{ {test} }}",
        All="public class All { public static Test suite() { return CTest.suite(); } }",
    ) == {
        "A": "blocked Base",
        "B": "blocked Base",
        "CTest": "ready",
        "D": "rewrite runBare()",
        "E": "blocked DBTestCase",
        "All": "rewrite suite()",
    }


@pytest.mark.parametrize(
    ("head", "member", "verdict"),
    [
        ("", '@BeforeMethod public void up() {} @Test(groups = "a") public void b() {}', "ready"),
        ("", '@Test(dataProvider = "d") public void b(int n) {}', "rewrite @Test(dataProvider)"),
        ("", '@Test(dependsOnMethods = "works") public void b() {}', "blocked @Test(dependsOnMethods)"),
        ("", "@BeforeSuite public void up() {}", "rewrite @BeforeSuite"),
        ("", "@Factory public Object[] make() { return null; }", "rewrite @Factory"),
        ("import org.testng.annotations.Factory;", '@Factory(dataProvider = "d") A(int n) {}', "rewrite @Factory"),
        ("@Listeners(A.Log.class)", "static class Log {}", "blocked A.Log"),
    ],
)
def test_testng(head, member, verdict):
    assert verdicts("testng", A=f"{head} public class A {{ {member} {TEST} }}") == {"A": verdict}


def test_kotlin_and_groovy_classes_are_assessed_too():
    imports = "import org.junit.*\nimport org.junit.rules.TemporaryFolder\n"
    report = scan_files(
        {
            "src/test/A.kt": imports + "class A {\n @get:Rule val f = TemporaryFolder()\n @Test fun a() {}\n}",
            "src/test/B.groovy": imports + "class B {\n @Rule public TemporaryFolder f\n @Test void a() {}\n}",
        }
    )
    (rewrite,) = assess("junit4", "junit5", class_rows_of(report)).rewrites
    assert (rewrite.obstacle.counterpart, rewrite.tests) == ("@TempDir", 2)


def test_a_pair_without_a_table_is_not_assessed():
    assert ("junit4", "spock") not in TABLES
    found = assessed("junit4", "spock", A=f"public class A {{ @Rule public Timeout t; {TEST} }}")
    assert (found.classes[0].readiness, found.rewrites) == ("unassessed", [])
