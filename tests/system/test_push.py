"""`testcensus push` against one real server. Each test has a repository of its own."""

import json
import os
import re
import subprocess
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from tests.support import ci_jobs
from tests.support.archives import zip_bytes
from tests.support.flaky_proxy import CUT_ANSWER, DROP_ANSWER, DROP_REQUEST, flaky_proxy
from tests.support.git_repos import commit, git, git_environment, make_repo
from tests.system.installation import ROOT, Installation

DOCS = (ROOT / "docs/ci.md").read_text()
SOUND = "def test_total():\n    assert 1 + 1 == 2\n"
HIDDEN = SOUND + "def test_total():\n    assert 2 * 0.5 == 1\n"
SHOP = {"pytest.ini": "[pytest]\n", "test_cart.py": SOUND}


class Dashboard(Installation):
    def environment(self, **variables):
        """Free of the variables of whatever CI runs this suite."""
        return git_environment() | {
            "PATH": f"{self.program.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "TESTCENSUS_URL": self.url,
            "TESTCENSUS_TOKEN": self.http.headers["Authorization"].split()[1],
            **variables,
        }

    def shell(self, script, folder, **variables):
        environment = self.environment(**variables)
        done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
        assert environment["TESTCENSUS_TOKEN"] not in done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def push(self, folder, options="", status=0, **variables):
        done = self.shell(f"testcensus push --format json {options}", folder, **variables)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    def scan(self, scan_id):
        return self.http.get(f"/api/v1/scans/{scan_id}")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Dashboard(tmp_path_factory.mktemp("server"))) as server:
        server.settings["PYTHONPATH"] = ROOT
        server.serve()
        server.create_first_admin()
        server.use_api_token()
        yield server


def blocks(heading, language):
    section = DOCS.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return [textwrap.dedent(block) for block in re.findall(rf"```{language}\n(.*?) *```", section, re.DOTALL)]


def recipe(heading):
    if heading == "Jenkins":
        return re.findall(r"^ *sh '(.*)'$", blocks(heading, "groovy")[0], re.MULTILINE)
    document = yaml.safe_load(blocks(heading, "yaml")[0])
    if heading == "GitLab CI":
        return document["testcensus"]["script"]
    steps = document["jobs"]["testcensus"]["steps"]
    assert set(steps[-1]["env"]) == {"TESTCENSUS_URL", "TESTCENSUS_TOKEN"}
    return [line for step in steps for line in step.get("run", "").splitlines()]


def without_installing(commands):
    """Puts this installation where the recipe would make one. test_installed.py covers pip."""
    make, install, *rest = commands
    place = make.removeprefix("python3 -m venv ")
    assert install.replace('"', "") == f"{place}/bin/pip install --quiet $TESTCENSUS_PACKAGE".replace('"', "")
    return "\n".join([f"mkdir -p {place}/bin", f'ln -s "$(command -v testcensus)" {place}/bin', *rest])


def test_the_docs_lead_to_a_push_that_fails_the_gate(server, tmp_path):
    heading = "From an empty server to a failed gate"
    done = server.shell("".join(blocks(heading, "sh")[1:]), tmp_path)
    assert done.returncode == 1
    assert blocks(heading, "text")[0].split("\n", 2)[2] in done.stdout
    for link in re.findall(r"http\S+", done.stdout):
        assert server.http.get(link).status_code == 200


@pytest.mark.parametrize(
    ("heading", "job", "host"),
    [
        ("GitHub Actions", ci_jobs.github, "github"),
        ("GitLab CI", ci_jobs.gitlab, "gitlab"),
        ("Jenkins", ci_jobs.jenkins, "git"),
    ],
)
def test_a_recipe_fails_a_branch_only_for_its_own_debt(server, tmp_path, heading, job, host):
    origin = make_repo(tmp_path / f"shop-{host}", SHOP | {"test_old.py": HIDDEN})

    def run(branch, name):
        variables = job(origin, tmp_path / name, branch)
        done = server.shell(without_installing(recipe(heading)), tmp_path / name, **variables)
        assert ci_jobs.SECRET not in done.stdout + done.stderr
        return done, variables

    assert run("main", "first")[0].returncode == 0
    git(origin, "checkout", "--quiet", "-b", "good")
    commit(origin, {"test_tax.py": "def test_tax(): assert 1\n"})
    git(origin, "checkout", "--quiet", "-b", "bad")
    commit(origin, {"test_cart.py": HIDDEN})
    git(origin, "checkout", "--quiet", "main")
    # The branches still have this debt, which would look new beside the default branch's head.
    commit(origin, {"test_old.py": SOUND})
    assert run("main", "second")[0].returncode == 0

    good, _ = run("good", "third")
    assert (good.returncode, "(the merge base)" in good.stdout) == (0, True), good.stdout + good.stderr
    bad, variables = run("bad", "fourth")
    assert (bad.returncode, "test_cart.py" in bad.stdout, "test_old.py" in bad.stdout) == (1, True, False)
    state = server.scan(re.search(r"Scan (\d+) found", bad.stdout)[1]).json()
    assert (state["repository"], state["ref"]) == (origin.name, "bad")
    assert "not of the default branch" in server.http.get(state["url"]).text
    if job is ci_jobs.github:
        assert "::error file=test_cart.py" in bad.stdout
        assert "Failed" in Path(variables["GITHUB_STEP_SUMMARY"]).read_text()


def test_the_report_is_a_local_scans_and_the_policy_is_the_repositorys(server, tmp_path):
    policy = '[gate]\nfail_on = ["removed"]\n'
    others = {"testcensus.toml": policy, "lib/a.dart": "x", "vendor/test_theirs.py": SOUND, "test_tax.py": SOUND}
    shop = make_repo(tmp_path / "equal", SHOP | others)
    first = server.push(shop)
    local = server.shell("testcensus scan . --format json", shop)
    assert server.finished_report(first["id"]) == json.loads(local.stdout)

    (shop / "test_tax.py").unlink()
    assert "Uncommitted changes to 1 file" in server.shell("testcensus push --no-wait", shop).stderr
    second = server.push(shop, "--uncommitted --gate --write sarif out.sarif", status=1)
    assert (second["on_default_branch"], second["base"]["commit"]) == (False, git(shop, "rev-parse", "HEAD"))
    assert [each["kind"] for each in second["changes"]] == [each["kind"] for each in second["debt"]] == ["removed"]
    assert json.loads((shop / "out.sarif").read_text())["version"] == "2.1.0"


JAVA = "src/test/java/{0}Test.java"
TAUGHT = {"testcensus.toml": '[conventions.annotations]\n"com.acme.Slow" = "junit4"\n'}


def slow_test(name):
    return {
        JAVA.format(name): f"import com.acme.Slow;\npublic class {name}Test {{ @Slow public void is{name}() {{}} }}"
    }


def test_a_change_of_conventions_is_judged_as_check_judges_it(server, tmp_path):
    shop = make_repo(tmp_path / "taught", slow_test("Cart"))
    server.push(shop)
    options = "--forbid junit4 --fail-on removed"

    def debt_of(status):
        pushed = server.push(shop, options, status)
        checked = server.shell(f"testcensus check HEAD --against HEAD^ --repo . --format json {options}", shop)
        assert pushed["debt"] == json.loads(checked.stdout)["debt"]
        assert server.http.get(pushed["base"]["compare_url"]).status_code == 200
        return [item["subject"] for item in pushed["debt"]]

    commit(shop, TAUGHT)
    assert debt_of(0) == []
    commit(shop, {"testcensus.toml": ""})
    assert debt_of(0) == []
    commit(shop, TAUGHT | slow_test("Tax"))
    assert debt_of(1) == ["TaxTest > isTax"]


def test_the_verdict_stands_if_the_base_cannot_be_scanned_again(server, tmp_path):
    shop = make_repo(tmp_path / "older-server", SHOP)
    server.push(shop)
    commit(shop, {"test_cart.py": HIDDEN})
    with flaky_proxy(server.port, lambda method, path: (404, {}, b"") if "/bases/" in path else None) as (url, _):
        pushed = server.push(shop, "--gate", status=1, TESTCENSUS_URL=url)
    assert "could not be scanned again" in pushed["notes"][0]


def test_one_push_makes_one_scan_through_a_flaky_proxy(server, tmp_path):
    shop = make_repo(tmp_path / "flaky", SHOP)
    before = server.push(shop)["id"]
    commit(shop, {"test_tax.py": SOUND})
    faults = {"POST": [DROP_ANSWER, (502, {}, b"Bad gateway")], "state": [DROP_REQUEST], "report": [CUT_ANSWER]}

    def fault_of(method, path):
        left = faults["POST" if method == "POST" else "report" if path.endswith("report") else "state"]
        return left.pop(0) if left else None

    with flaky_proxy(server.port, fault_of) as (url, seen):
        pushed = server.push(shop, TESTCENSUS_URL=url)
    assert [each["kind"] for each in pushed["changes"]] == ["added"]
    assert [method for method, _, _ in seen].count("POST") == 3
    assert not any(faults.values())
    assert (pushed["id"], server.scan(before + 2).status_code) == (before + 1, 404)


def test_pushes_that_race_with_one_key_make_one_scan(server):
    options = {"data": {"repository": "race"}, "files": {"archive": ("a.zip", zip_bytes(SHOP))}}
    with ThreadPoolExecutor(6) as pool:
        post = server.http.post
        answers = list(pool.map(lambda _: post("/api/v1/scans", headers={"Idempotency-Key": "k"}, **options), range(6)))
    assert [answer.status_code for answer in answers] == [202] * 6
    (scan_id,) = {answer.json()["id"] for answer in answers}
    assert server.scan(scan_id + 1).status_code == 404


def test_a_wrong_token_and_a_failed_scan_exit_with_2(server, tmp_path):
    shop = make_repo(tmp_path / "refused", {"pom.xml": "<project/>"})
    refused = server.shell("testcensus push", shop, TESTCENSUS_TOKEN="not-the-token")
    assert (refused.returncode, "refused the token" in refused.stderr) == (2, True)
    failed = server.shell("testcensus push --gate", shop)
    assert (failed.returncode, "No source files" in failed.stderr) == (2, True)
