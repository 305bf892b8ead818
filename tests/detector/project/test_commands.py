import pytest

from tests.support.scanning import flagged, scan_files

WORKFLOW = ".github/workflows/ci.yml"
PHP_TEST = "<?php class {} extends \\PHPUnit\\Framework\\TestCase {{ public function testA() {{}} }}"
PHP = {
    "phpunit.xml": "<phpunit><testsuite><directory>tests/Unit</directory></testsuite></phpunit>",
    "tests/Unit/ATest.php": PHP_TEST.format("ATest"),
    "tests/Slow/BTest.php": PHP_TEST.format("BTest"),
}
RUST = {"Cargo.toml": '[package]\nname = "a"\n[lib]\ntest = false', "src/lib.rs": "#[test] fn a() {}"}
JAVASCRIPT = {
    "package.json": '{"scripts": {"test": "mocha"}, "devDependencies": {"mocha": "10"}}',
    "test/a.js": "it('a', () => {})",
    "slow/b.spec.js": "it('b', () => {})",
}


@pytest.mark.parametrize(
    ("files", "runner", "argument", "rule"),
    [
        (PHP, "vendor/bin/phpunit", "tests/Slow", "php-outside-suites"),
        (RUST, "cargo test", "--lib", "rust-untested-target"),
        (JAVASCRIPT, "npx mocha", "slow", "js-not-selected"),
    ],
)
@pytest.mark.parametrize(
    ("step", "is_one_command"),
    [
        ("- run: >-\n    {}\n    {}", True),
        ("- run: {}\n    {}", True),
        ("- >\n  {}\n  {}", True),
        ("- run: |\n    {}\n    {}", False),
        ("- run: {}\n- run: ls {}", False),
    ],
)
def test_yaml_joins_the_lines_of_a_command(files, runner, argument, rule, step, is_one_command):
    report = scan_files({**files, WORKFLOW: step.format(runner, argument)})
    assert [finding.rule for finding in report.findings] == ([] if is_one_command else [rule])


@pytest.mark.parametrize(
    ("command", "runs_it"),
    [
        ("$(PHPUNIT) tests/Slow", True),
        ("phpunit .", True),
        ("phpunit && phpunit tests/Slow", True),
        ("docker run shop phpunit /app/tests/Slow", True),
        ("cd build && phpunit ../tests/Slow", True),
        ("phpunit && ls tests/Slow", False),
        ("docker run shop phpunit /app/tests/Unit", False),
        ("$(PHPSTAN) tests/Slow", False),
    ],
)
def test_the_ways_to_hand_phpunit_a_folder(command, runs_it):
    report = scan_files({**PHP, "Makefile": f"test:\n\t{command}"})
    assert flagged(report) == ([] if runs_it else [("php-outside-suites", "BTest")])
