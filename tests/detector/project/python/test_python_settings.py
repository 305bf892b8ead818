import pytest

from tests.support.scanning import file_at, flagged, scan_files

TEST = "def test_a():\n    assert 1\n"
CASE = "import unittest\nclass ATests(unittest.TestCase):\n    def test_a(self):\n        self.assertTrue(1)\n"
DJANGO = {"manage.py": "def main():\n    from django.core.management import execute_from_command_line\n"}
ONLY_TESTS = {"pytest.ini": "[pytest]\ntestpaths = tests\n", "tests/test_a.py": TEST}


def reached(files):
    return [test.path for test in scan_files(files).tests if test.status != "unreachable"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\npython_files = check_*.py"),
        (".pytest.ini", "[pytest]\npython_files =\n  # why\n  check_*.py"),
        ("pytest.toml", '[pytest]\npython_files = ["check_*.py"]'),
        (".pytest.toml", '[pytest]\npython_files = ["check_*.py"]'),
        ("pyproject.toml", '[tool.pytest]\npython_files = ["check_*.py"]'),
        ("pyproject.toml", '[tool.pytest.ini_options]\npython_files = "check_*.py"'),
        ("tox.ini", "[pytest]\npython_files = check_*.py"),
        ("setup.cfg", "[tool:pytest]\npython_files = check_*.py"),
        ("pytest.ini", "[pytest]\naddopts = -o python_files=check_*.py"),
    ],
)
def test_settings_are_read_wherever_they_live(name, text):
    assert reached({name: text, "tests/check_a.py": TEST, "tests/test_b.py": TEST}) == ["tests/check_a.py"]


def test_an_empty_pytest_ini_wins_over_other_files():
    files = {"pytest.ini": "", "tox.ini": "[pytest]\npython_files = x.py", "test_a.py": TEST}
    assert reached(files) == ["test_a.py"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\nnorecursedirs = old"),
        ("pytest.ini", "[pytest]\nnorecursedirs = tests/o*"),
        ("pytest.ini", "[pytest]\naddopts = -q --ignore tests/old/"),
        ("pytest.ini", "[pytest]\naddopts = --ignore-glob=*/old/*"),
        ("pytest.ini", "[pytest]\naddopts = --cov tests/old tests/new"),
        ("pytest.ini", "[pytest]\ntestpaths = */n*"),
        ("tests/conftest.py", "collect_ignore = ['old', *map(str, [])]"),
        ("conftest.py", "collect_ignore = []\ncollect_ignore.append('tests/old/test_b.py')"),
        ("conftest.py", "collect_ignore_glob = ['*_b.py']"),
    ],
)
def test_a_file_can_be_left_out(name, text):
    report = scan_files({name: text, "tests/new/test_a.py": TEST, "tests/old/test_b.py": TEST})
    assert flagged(report) == [("python-not-selected", "test_b.py")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("conftest.py", "import sys\ncollect_ignore = []\nif sys.platform == 'x':\n    collect_ignore.append('tests')"),
        ("pytest.ini", "[pytest]\ntestpaths = gone"),
        ("pyproject.toml", "[tool.pytest\ntestpaths = ['x']"),
        ("setup.cfg", "[flake8]\nnorecursedirs = tests"),
    ],
)
def test_what_may_not_leave_a_file_out_does_not(name, text):
    assert reached({name: text, "tests/test_a.py": TEST}) == ["tests/test_a.py"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Makefile", "slow:\n\tpytest -x e2e/"),
        ("Makefile", "slow:\n\tcd e2e && pytest"),
        ("tox.ini", "[testenv]\ncommands = pytest {posargs:{toxinidir}/e2e}"),
        ("tox.ini", "[testenv]\nchangedir = e2e\ncommands = pytest"),
        ("noxfile.py", "def slow(session):\n    session.run('pytest', 'e2e')"),
        ("pyproject.toml", "[tool.poe.tasks]\nslow = 'pytest e2e'"),
        (".github/workflows/ci.yml", "suite: [tests, e2e]\nrun: pytest ${{ matrix.suite }}"),
        (".github/workflows/ci.yml", "run: >\n  pytest -x\n  e2e/\n"),
        ("e2e/pytest.ini", ""),
        ("e2e/pyproject.toml", "[project]\nname = 'e2e'"),
    ],
)
def test_another_run_can_reach_a_folder(name, text):
    assert scan_files({**ONLY_TESTS, "e2e/test_b.py": TEST, name: text}).findings == []


@pytest.mark.parametrize("command", ["ruff check e2e\n\tpytest", "pytest --ignore e2e", "pytest tests"])
def test_a_command_that_does_not_run_a_folder_does_not_reach_it(command):
    assert reached({**ONLY_TESTS, "e2e/test_b.py": TEST, "Makefile": f"all:\n\t{command}"}) == ["tests/test_a.py"]


def test_a_script_that_a_command_runs_is_no_test():
    assert reached({"Makefile": "all:\n\tpython tools/each.py", "tools/each.py": TEST}) == []


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({}, ["shop/a_test.py", "shop/tests.py"]),
        (DJANGO, ["shop/tests.py"]),
        ({**DJANGO, "pytest.ini": ""}, ["shop/a_test.py"]),
        ({**DJANGO, "pytest.ini": "", "Makefile": "t:\n\t./manage.py test"}, ["shop/a_test.py", "shop/tests.py"]),
        ({**DJANGO, "Makefile": "t:\n\t./manage.py test -p '*_test.py'"}, ["shop/a_test.py", "shop/tests.py"]),
    ],
)
def test_the_runner_decides_which_cases_are_found(files, found):
    assert reached({**files, "shop/tests.py": CASE, "shop/a_test.py": CASE}) == found


def test_discovery_loads_a_package_itself():
    files = {**DJANGO, "shop/tests/__init__.py": "from .carts import *", "shop/tests/carts.py": CASE}
    assert reached(files) == ["shop/tests/carts.py"]


def test_ignored_test_data_has_no_rows():
    files = {"pytest.ini": "[pytest]\nnorecursedirs = data", "tests/data/test_a.py": TEST, "tests/data/pytest.ini": ""}
    assert scan_files(files).tests == []


def test_modules_come_from_manifests():
    report = scan_files(
        {
            "api/pyproject.toml": "[tool.poetry]\n[tool.poetry.group.dev.dependencies]\npytest = '^8.2'",
            "api/tests/test_a.py": TEST,
            "cli/setup.py": "from setuptools import setup\nsetup(name='cli')",
            "web/setup.cfg": "[metadata]\nname = web",
            "web/requirements-dev.txt": "pytest==9.0.1  # pinned\npytest-cov",
            "web/setup/setup.py": "def install(): pass",
        }
    )
    assert [(row.path, row.build_tool, row.versions, row.engines) for row in report.modules] == [
        ("api", "poetry", {"pytest": "^8.2"}, ["pytest", "unittest"]),
        ("cli", "setuptools", {}, None),
        ("web", "setuptools", {"pytest": "9.0.1"}, ["pytest", "unittest"]),
    ]
    assert file_at(report, "web/setup/setup.py").module == "web"


@pytest.mark.parametrize(
    ("settings", "folders"),
    [
        ("addopts = --dist load", ["load", "other", "tests"]),
        ("addopts = --dist load\ntestpaths = tests", ["load", "tests"]),
        ("addopts = --a-plugins-option load tests", ["load", "tests"]),
        ("addopts = load\ntestpaths = tests", ["load"]),
        ("addopts = -ra load", ["load"]),
        ("addopts = --tb=short load", ["load"]),
        ("addopts = --doctest-modules load", ["load"]),
    ],
)
def test_a_word_of_addopts_limits_the_run_only_if_it_is_surely_a_path(settings, folders):
    files = {f"{folder}/test_a.py": TEST for folder in ("load", "other", "tests")}
    assert reached({"pytest.ini": f"[pytest]\n{settings}", **files}) == [f"{folder}/test_a.py" for folder in folders]
