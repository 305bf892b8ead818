import pytest

from tests.support.gradle import BOTH, PLATFORM, VINTAGE, stopped

RUNS_BOTH = f"{BOTH}{PLATFORM}dependencies {{ {VINTAGE} }}\n"


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("exclude '**/Four*'", {"four": "excluded"}),
        ("exclude 'shop/**'", {"four": "excluded", "five": "excluded"}),
        ("exclude '**/shop'", {"four": "excluded", "five": "excluded"}),
        ("excludes = ['**/FourTest.class']", {"four": "excluded"}),
        ("include '**/Five*.class'", {"four": "not-included"}),
        ("filter { excludeTestsMatching '*.FourTest' }", {"four": "excluded"}),
        ("filter.excludeTestsMatching 'Four*'", {"four": "excluded"}),
        ("filter { includeTestsMatching 'shop.FiveTest.five' }", {"four": "not-included"}),
        ("enabled = false", {"four": "tests-switched-off", "five": "tests-switched-off"}),
    ],
)
def test_literal_patterns_leave_classes_out(setting, expected):
    assert stopped(f"{RUNS_BOTH}test {{ {setting} }}") == expected


@pytest.mark.parametrize(
    "setting",
    [
        "exclude '**/FourTest.java'",
        "exclude 'Four*'",
        "if (quick) exclude '**/Four*'",
        "if (quick) include '**/Five*'",
        "exclude computed",
        "exclude { it.name.contains('Four') }",
        "include '**/Five*'; include computed",
        "include '**/Five*'; if (all) include '**/*'",
        "exclude '**/Four*'; if (all) excludes = []",
        "exclude '**/Four*'; excludes.clear()",
        "filter { includeTestsMatching '*five' }",
        "filter { excludeTestsMatching 'shop.FourTest.other' }",
        "retry { filter { exclude '**/Four*' } }",
        "enabled = isCi",
        "enabled = false; if (isCi) enabled = true",
    ],
)
def test_patterns_that_may_not_apply_leave_nothing_out(setting):
    assert stopped(f"{RUNS_BOTH}test {{ {setting} }}") == {}


def test_a_class_that_another_task_takes_runs():
    script = "test { exclude '**/Four*' }\ntask slow(type: Test) { include '**/Four*' }"
    assert stopped(RUNS_BOTH + script) == {}


@pytest.mark.parametrize(
    "setting",
    [
        "configure<JacocoTaskExtension> { isEnabled = false }",
        'configure<JacocoTaskExtension> { includes = listOf("com.shop.*") }',
        'tasks.named("report").configure { enabled = false }',
        'val copy = tasks.register<Copy>("copy")\ncopy.configure { include("*.txt") }',
    ],
)
def test_settings_of_another_object_are_not_the_tasks(setting):
    assert stopped(f'{RUNS_BOTH}tasks.getByName<Test>("test") {{ {setting} }}') == {}


@pytest.mark.parametrize(
    "script",
    [
        'listOf("slow" to "**/Four*").forEach { (name, pattern) -> tasks.register<Test>(name) { include(pattern) } }',
        "def all = []\nfile('slow.txt').eachLine { all << it }\nall.each { tasks.register(it, Test) }",
        "val all = mutableListOf<String>()\nlines.forEach { all.add(it) }\nall.forEach { tasks.register<Test>(it) }",
        "def make(name, out) { tasks.register(name.reverse(), Test) { exclude out } }\n"
        "make('a', '**/Four*'); make('b', '**/Five*')",
        "class SlowTest extends Test {}\ntask slow(type: SlowTest)",
    ],
)
def test_a_class_that_a_computed_task_may_take_runs(script):
    assert stopped(f"{RUNS_BOTH}test {{ exclude '**/Four*' }}\n{script}") == {}


@pytest.mark.parametrize(
    "script",
    [
        "test.enabled = false\ngradle.taskGraph.whenReady { if (it.hasTask(':slow')) test.enabled = true }",
        "def off = true\nSystem.getenv().each { if (it.key == 'CI') off = false }\nif (off) test.enabled = false",
        "tasks.withType(Test).each { it.enabled = false }\ntask slow(type: Test) { useJUnitPlatform() }",
    ],
)
def test_tests_that_may_be_switched_on_run(script):
    assert stopped(RUNS_BOTH + script) == {}


def test_tasks_that_a_loop_names_are_told_apart():
    script = """test.enabled = false
        ['Four', 'Five'].each { name -> task "no${name}"(type: Test) { exclude "**/${name}*" } }
        noFour.enabled = false"""
    assert list(stopped(RUNS_BOTH + script)) == ["five"]


def test_a_closure_takes_a_list_apart():
    script = "[['**/Five*', '**/Four*']].each { out, kept -> test { exclude out } }"
    assert stopped(RUNS_BOTH + script) == {"five": "excluded"}


def test_a_task_has_a_path_of_its_own():
    assert stopped(f"{BOTH}tasks.withType(Test) {{ if (path == ':test') useJUnitPlatform() }}") == {"four": "no-engine"}


def test_a_project_changes_only_its_own_copy_of_a_property():
    files = {
        "settings.gradle": "include 'cart', 'till'",
        "gradle.properties": "runner=five",
        "cart/build.gradle": "runner = 'four'",
        "till/build.gradle": f"{BOTH}if (runner == 'five') test.useJUnitPlatform()",
    }
    assert stopped(files, "till") == {"four": "no-engine"}
