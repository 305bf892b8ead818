import pytest

from tests.support.gradle import BOTH, PLATFORM, VINTAGE, module_at, scan_build, stopped

WITHOUT_FOUR = f'{BOTH}{PLATFORM}dependencies {{ {VINTAGE} }}\ntasks.test {{ exclude("**/Four*") }}\n'


@pytest.mark.parametrize(
    "creation",
    [
        "task slow(type: Slow)",
        "task('slow', type: shop.Slow)",
        "tasks.register('slow', Slow)",
        "tasks.create(name: 'slow', type: Slow)",
        "tasks.create([name: 'slow', type: Slow])",
        "def kind = Slow\ntasks.register('slow', kind)",
        "tasks.register('slow', Class.forName('Slow'))",
        "file('slow.txt').eachLine { tasks.register(it, Slow) }",
        "if (System.getenv('CI')) { tasks.register('slow', Slow) }",
        'tasks.register<Slow>("slow")',
        'tasks.register<Slow>("slow", 3)',
        'tasks.register<Slow>(name = "slow")',
        'tasks.register("slow", Slow::class.java) { }',
        "val slow by tasks.registering(Slow::class)",
        'tasks { register<Slow>("slow") }',
        'task<Slow>("slow")',
    ],
)
@pytest.mark.parametrize("declaration", ["", "abstract class Slow extends Test {}"])
def test_a_task_of_another_type_may_run_what_test_leaves_out(declaration, creation):
    report = scan_build(f"{WITHOUT_FOUR}{creation}\n{declaration}")
    assert report.findings == []
    assert "a type that may run tests" in module_at(report).unknown


@pytest.mark.parametrize(
    ("name", "declaration", "may_run"),
    [
        ("Slow.java", "public abstract class Slow extends org.gradle.api.tasks.testing.Test {}", True),
        ("Slow.groovy", "class Slow extends Base {}\nclass Base extends Test {}", True),
        ("Slow.groovy", "class Slow extends FromALibrary {}", True),
        ("Slow.groovy", "class Slow extends Base {}\nclass Base extends Slow {}", True),
        ("Slow.kt", "abstract class Slow : Test()", True),
        ("Slow.kt", "abstract class Slow @Inject constructor(n: Int) :\n  Timed,\n  Test() { }", True),
        ("Slow.java", "public abstract class Slow extends DefaultTask implements Timed {}", False),
        ("Slow.groovy", "class Slow extends Base {}\nclass Base extends org.gradle.api.tasks.Copy {}", False),
        ("Slow.kt", "abstract class Slow : DefaultTask()", False),
        ("Slow.kt", "abstract class Slow @Inject constructor(n: Int) :\n  AbstractExecTask<Slow>(n) { }", False),
    ],
)
def test_a_class_of_the_build_logic_is_what_it_extends(name, declaration, may_run):
    files = {"build.gradle": f"{WITHOUT_FOUR}tasks.register('slow', Slow)", f"buildSrc/src/main/x/{name}": declaration}
    assert stopped(files) == ({} if may_run else {"four": "excluded"})


def test_a_plugin_of_the_build_may_add_such_a_task():
    files = {
        "build.gradle": f"{WITHOUT_FOUR}apply plugin: Checks",
        "buildSrc/src/main/java/Slow.java": "public abstract class Slow extends Test {}",
        "buildSrc/src/main/java/Checks.java": """public class Checks implements Plugin<Project> {
            public void apply(Project project) { project.getTasks().register("slow", Slow.class, task -> {}); } }""",
    }
    assert "buildSrc/src/main/java/Checks.java:2 adds a task" in module_at(scan_build(files)).unknown


@pytest.mark.parametrize(
    "creation",
    [
        "task docs",
        "task docs(type: Zip)",
        "tasks.create(name: 'docs', type: Copy) { include '*.txt' }",
        'tasks.register<ShadowJar>("docs")',
        "val docs by tasks.registering { }",
        "class Docs extends DefaultTask {}\ntask docs(type: Docs)",
        "tasks.withType(Slow) { }",
    ],
)
def test_a_task_that_does_something_else_hides_no_finding(creation):
    assert stopped(WITHOUT_FOUR + creation) == {"four": "excluded"}


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("tasks.register('slow', Test)", {}),
        ("tasks.register('slow', Slow)", {}),
        ("extensions.create('shop', ShopExtension)", {"four": "excluded"}),
    ],
)
def test_a_project_that_cannot_be_identified_may_get_a_test_task(call, expected):
    assert stopped(f"{WITHOUT_FOUR}class Slow extends Test {{}}\nshop.chosen().{call}") == expected


def overloaded(creation):
    return f"def add(String name) {{\n{creation}\n}}\ndef add(int number) {{ }}\nadd('slow')\n"


@pytest.mark.parametrize(
    "creation",
    [
        "tasks.register(name, Test)",
        "task slow(type: Test)",
        "tasks.create([name: name, type: org.gradle.api.tasks.testing.Test])",
        'tasks.register<Test>("slow") { }',
        "val slow by tasks.registering(Test::class)",
        'getTasks().register("slow", Test.class, task -> { })',
        "tasks.register(name, OfTheScript)",
        "tasks.register(name, OfTheLogic)",
    ],
)
def test_a_test_task_in_code_that_is_not_reached_may_run_what_test_leaves_out(creation):
    files = {
        "build.gradle": f"{WITHOUT_FOUR}{overloaded(creation)}abstract class OfTheScript extends Test {{}}",
        "buildSrc/src/main/java/OfTheLogic.java": "public abstract class OfTheLogic extends Test {}",
    }
    report = scan_build(files)
    assert report.findings == []
    assert "may add a Test task, in code that could not be followed" in module_at(report).unknown


@pytest.mark.parametrize(
    "code",
    [
        overloaded("tasks.register(name, Zip) { dependsOn tasks.withType(Test) }"),
        overloaded("extensions.create(name, ShopExtension)"),
        "if (project.path == ':other') { tasks.register('slow', Test) }",
        "subprojects { tasks.register('slow', Test) }",
        "[].each { tasks.register(it, Test) }",
        "task slow(type: Test) { exclude '**/Four*' }",
        'val slow by\n  tasks.registering(Test::class) { exclude("**/Four*") }',
    ],
)
def test_a_task_that_is_followed_or_never_made_hides_no_finding(code):
    assert list(stopped(WITHOUT_FOUR + code)) == ["four"]
