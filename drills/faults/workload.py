"""The repository that every trial scans: large enough for each stage to last, and for the engine to fork."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.support.git_repos import commit, git, git_environment

NAME = "shop"
MODULES = ("cart", "orders", "stock")
CLASSES = 450
COMMITS = 8
_IMPORTS = {
    "junit4": "import org.junit.Test;\nimport org.junit.Ignore;",
    "junit5": "import org.junit.jupiter.api.Test;\nimport org.junit.jupiter.api.Disabled;",
}


@dataclass(frozen=True)
class Workload:
    # Holds the git repository NAME, and an archive of its head.
    root: Path

    @property
    def archive(self) -> bytes:
        return (self.root / "head.zip").read_bytes()


def build(root: Path, seed: int) -> Workload:
    """Each commit moves some classes to JUnit 5, so no two points of its history are alike."""
    random, repository = Random(seed), root / NAME
    repository.mkdir(parents=True)
    git(repository, "init", "--quiet", "--initial-branch=main")
    files = {f"{module}/pom.xml": f"<project><artifactId>{module}</artifactId></project>" for module in MODULES}
    files |= dict(_test_class(number, "junit4", random) for number in range(CLASSES))
    for day in range(1, COMMITS + 1):
        commit(repository, files, f"Day {day}", date=f"2024-03-{day:02}T12:00:00Z")
        files = dict(_test_class(number, "junit5", random) for number in random.sample(range(CLASSES), CLASSES // 10))
    git(repository, "gc", "--quiet")
    archive = ["git", "-C", str(repository), "archive", "--output", str(root / "head.zip"), "HEAD"]
    subprocess.run(archive, env=git_environment(), check=True)
    return Workload(root)


def _test_class(number: int, framework: str, random: Random) -> tuple[str, str]:
    module, name = MODULES[number % len(MODULES)], f"Part{number}Test"
    skip = "@Ignore" if framework == "junit4" else "@Disabled"
    # A private test never runs, which gives the report its findings.
    prefixes = random.choices(["@Test public", f"{skip} @Test public", "@Test private"], [40, 3, 1], k=12)
    methods = "".join(
        f"    {prefix} void checks{at}() {{ assert {random.getrandbits(60)}L > 0; }}\n"
        for at, prefix in enumerate(prefixes)
    )
    source = f"package {module};\n{_IMPORTS[framework]}\npublic class {name} {{\n{methods}}}\n"
    return f"{module}/src/test/java/{module}/{name}.java", source
