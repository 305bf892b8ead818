"""Each benchmark that the docs name runs to its end. No time is judged."""

import subprocess
import sys

import pytest

from tests.support.environment import clean_environment
from tests.support.git_repos import commit, make_repo
from tests.system.installation import ROOT


def junit4_class(name, tests=20):
    methods = "".join(f"  @Test public void checks{name}{number}() {{}}\n" for number in range(tests))
    return {f"src/test/java/{name}Test.java": f"import org.junit.Test;\npublic class {name}Test {{\n{methods}}}\n"}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    files = {"tests/test_cart.py": "def test_adds(): ...\n"}
    for number in range(400):
        files |= junit4_class(f"Cart{number}")
    path = make_repo(tmp_path_factory.mktemp("checkout"), files)
    commit(path, junit4_class("Late"))
    return path


def printed_by(script, *arguments):
    command = [sys.executable, f"benchmarks/{script}.py", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_speed_parses_only_the_changed_files_again(checkout):
    assert "Parsed 10 files" in printed_by("speed", checkout, "--rounds", 1)


def test_languages_takes_the_files_of_one_language(checkout):
    assert printed_by("languages", checkout, "python", "--rounds", 1).startswith("1 source files")


def test_history_checks_its_points(checkout):
    assert "equal a full scan" in printed_by("history", checkout, "--points", 2, "--rounds", 1)


def test_gate_counts_the_commits_that_fail(checkout):
    assert "1 of 1 commits failed" in printed_by("gate", checkout, 1, "--forbid", "junit4")


def test_storage_measures_each_way_in(checkout):
    assert printed_by("storage", checkout).count("first scan") == 3


def test_admin_gets_through_empty_lists_to_its_last_deletion():
    last_line = printed_by("admin", "--fraction", 0.005).splitlines()[-1]
    assert last_line.endswith("302 POST repositories/repository/1/delete/")
