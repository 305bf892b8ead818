import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from dashboard.cli import main
from tests.support.archives import zip_bytes
from tests.support.git_repos import commit, make_repo, write_files

OLD = {
    "src/test/java/shop/CartTest.java": """package shop;
public class CartTest extends junit.framework.TestCase {
    public void testAdds() { assertEquals(1, new Cart().add("tea").size()); }
    public void testSums() { assertEquals(0, new Cart().total()); }
    public void testEmpties() { assertTrue(new Cart().clear().isEmpty()); }
}"""
}
NEW = {
    "src/test/java/store/BasketTest.java": """package store;
import org.junit.jupiter.api.*;
class BasketTest {
    @Test void adds() { assertEquals(1, new Cart().add("tea").size()); }
    @Test @Disabled("slow") void sums() { assertEquals(0, new Basket().total()); }
}"""
}
SENTENCE = "2 migrated, 2 moved, 2 renamed, 1 newly skipped, 1 lost (removed)."


def run(*arguments):
    return CliRunner().invoke(main, ["diff", *map(str, arguments)])


@pytest.fixture
def old(tmp_path):
    return write_files(tmp_path / "old", OLD)


def test_text_opens_with_the_sentence_and_then_the_losses(old, tmp_path):
    result = run(old, write_files(tmp_path / "new", NEW))
    lines = result.output.splitlines()
    assert (result.exit_code, lines[0], lines[3]) == (0, SENTENCE, "Removed (1)")
    assert "testEmpties  src/test/java/shop/CartTest.java:5" in lines[4]


def test_folders_archives_and_revisions_give_the_same_json(old, tmp_path):
    (tmp_path / "new.zip").write_bytes(zip_bytes({f"top/{path}": text for path, text in NEW.items()}))
    checkout = make_repo(tmp_path / "git", OLD)
    commit(checkout, dict.fromkeys(OLD) | NEW)
    printed = run(old, tmp_path / "new.zip", "--format", "json").output
    assert printed == run("HEAD^", "HEAD", "--repo", checkout, "--format", "json", "--cache", tmp_path / "c").output
    first = json.loads(printed)["changes"][0]
    assert (first["kind"], first["old"]["name"], first["new"]) == ("removed", "testEmpties", None)


def test_a_side_without_sources_has_no_tests(old, tmp_path):
    empty = write_files(tmp_path / "empty", {})
    assert run(empty, old).output.startswith("3 added, none lost.")
    assert "NEW has no source files." in run(old, empty).output


def test_bad_input_exits_with_2_and_a_next_step(old, tmp_path):
    checkout = make_repo(tmp_path / "git", OLD)
    for arguments, hint in [
        ((old, "main"), "--repo"),
        ((old, ""), "empty"),
        (("HEAD", "x", "--repo", checkout), '"x"'),
    ]:
        result = run(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert hint in result.stderr


def test_a_log_that_is_not_utf8_gets_escapes(old, tmp_path):
    new = write_files(tmp_path / "new", {"test_price.py": "def test_価格(): pass"})
    command = [sys.executable, "-c", "import dashboard.cli; dashboard.cli.main()", "diff", old, new]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert rb"test_\u4fa1\u683c" in printed
