import pytest

from tests.support.scanning import file_at, scan_files

TEST = "describe('a', () => { it('b', () => {}) })"


@pytest.mark.parametrize(
    ("files", "framework"),
    [
        ({"package.json": '{"devDependencies": {"karma-jasmine": "5"}}'}, "jasmine"),
        ({"package.json": '{"dependencies": {"react-scripts": "5"}}'}, "jest"),
        ({"package.json": '{"devDependencies": {"@types/jest": "29", "mocha": "10"}}'}, "mocha"),
        ({"package.json": '{"devDependencies": {"cypress": "13", "vitest": "3"}}'}, "vitest"),
        ({"jest.config.js": "module.exports = {}", "vitest.config.ts": "export default {}"}, "jest"),
        ({"jest.config.js": "module.exports = {}", "src/.mocharc.yml": "spec: '*.spec.ts'"}, "mocha"),
        (
            {"jest.config.js": "module.exports = {}", "src/a.spec.ts": f"import {{ vi }} from 'vitest'; {TEST}"},
            "vitest",
        ),
        ({"src/a.spec.ts": f"import {{ expect }} from 'chai'; {TEST}"}, "mocha"),
        ({"src/a.spec.ts": f"// cy.visit()\njasmine.clock(); {TEST}"}, "jasmine"),
    ],
)
def test_whose_globals(files, framework):
    assert [test.framework for test in scan_files({"src/a.spec.ts": TEST, **files}).tests] == [framework]


def test_the_globals_of_an_uncounted_runner_give_no_rows():
    assert scan_files({"package.json": '{"scripts": {"test": "bun test"}}', "a.test.ts": TEST}).tests == []


@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("src/a.js", "// it('a', () => {})\nconst s = \"jest.fn()\"; cy.layout()", "production"),
        ("src/speed-test.js", "export const run = () => 1", "lookalike"),
        ("src/setupTests.js", "jest.mock('./api')", "support"),
        ("src/render.ts", "import { vi } from 'vitest'", "support"),
        ("src/router.js", "router.beforeEach(() => {})", "production"),
    ],
)
def test_roles(path, text, role):
    assert file_at(scan_files({path: text}), path).role == role


def test_a_module_names_its_runners_and_versions():
    package = '{"packageManager": "pnpm@9", "scripts": {"test": "jest"}, "devDependencies": {"jest": "^29.7.0"}}'
    (module,) = scan_files({"web/package.json": package, "web/a.test.js": TEST}).modules
    assert (module.path, module.build_tool, module.engines, module.versions) == (
        "web",
        "pnpm",
        ["jest"],
        {"jest": "29.7.0"},
    )


def test_a_broken_manifest_is_cannot_tell():
    (module,) = scan_files({"package.json": "{", "a.test.js": TEST}).modules
    assert (module.engines, module.unknown) == (None, "package.json is not valid JSON.")


def test_a_runner_is_no_nearer_for_a_folder_whose_name_only_begins_like_its_own():
    files = {
        "a/.mocharc.json": '{"spec": "**/*.spec.js"}',
        "a/app/jest.config.js": "module.exports = {rootDir: '../..'}",
        "a/app-cli/a.spec.js": TEST,
    }
    assert [test.framework for test in scan_files(files).tests] == ["mocha"]
