"""The text of generated files."""

from dataclasses import dataclass

INHERITED_TESTS = 2

_JAVA = {
    # The import, and the annotation that skips a test.
    "junit4": ("org.junit.Test;\nimport org.junit.Ignore;\nimport org.junit.Rule", '@Ignore("{}")'),
    "junit5": ("org.junit.jupiter.api.Test;\nimport org.junit.jupiter.api.Disabled", '@Disabled("{}")'),
    "testng": ("org.testng.annotations.Test;\nimport org.testng.annotations.Ignore", '@Ignore("{}")'),
}
_ARTIFACTS = {
    "junit4": ("junit", "junit", "4.13.2"),
    "junit5": ("org.junit.jupiter", "junit-jupiter", "5.10.2"),
    "vintage": ("org.junit.vintage", "junit-vintage-engine", "5.10.2"),
    "testng": ("org.testng", "testng", "7.9.0"),
}
_POM = '<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>\n{}\n</project>\n'
_ROOT = "<groupId>company</groupId><artifactId>root</artifactId><version>1</version>"


@dataclass(frozen=True)
class Suite:
    """A test file. Each of its quirks touches one test."""

    framework: str
    package: str
    name: str
    tests: tuple[str, ...]
    # Why its first test is skipped.
    skip_reason: str = ""
    # Its last test is written so that the runner misses it, or, in Jest, runs alone.
    has_fault: bool = False
    # A rule in JUnit 4, a tag in JUnit 5, and parameters in pytest.
    has_extras: bool = False
    # A Java class that gives it INHERITED_TESTS more.
    base: str = ""


def suite_text(suite: Suite) -> str:
    return {"pytest": _pytest, "jest": _jest, "go-testing": _go}.get(suite.framework, _java)(suite)


def base_text(package: str, name: str, framework: str) -> str:
    tests = "".join(f"    @Test public void keepsContract{at}() {{ check({at}); }}\n" for at in range(INHERITED_TESTS))
    return f"package {package};\n\nimport {_JAVA[framework][0]};\n\npublic abstract class {name} {{\n{tests}}}\n"


def production_text(suffix: str, package: str, name: str) -> str:
    return {
        "java": f"package {package};\n\npublic class {name} {{\n    public int size() {{ return {len(name)}; }}\n}}\n",
        "py": f"class {name}:\n    def size(self):\n        return {len(name)}\n",
        "js": f"export class {name} {{\n  size() {{ return {len(name)}; }}\n}}\n",
        "go": f"package {package}\n\ntype {name} struct{{}}\n",
    }[suffix]


def root_pom(modules: list[str]) -> str:
    listed = "".join(f"<module>{module}</module>\n" for module in modules)
    surefire = "<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>"
    return _POM.format(
        f"{_ROOT}<packaging>pom</packaging>\n<modules>{listed}</modules><build><plugins>{surefire}</plugins></build>"
    )


def module_pom(module: str, libraries: tuple[str, ...]) -> str:
    form = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>\n"
    listed = "".join(form.format(*_ARTIFACTS[each]) for each in libraries)
    return _POM.format(
        f"<parent>{_ROOT}</parent><artifactId>{module}</artifactId>\n<dependencies>{listed}</dependencies>"
    )


def _body(suite: Suite, test: str) -> str:
    return f'check("{suite.name}", "{test}")'


def _java(suite: Suite) -> str:
    imports, skip = _JAVA[suite.framework]
    lines = [f"package {suite.package};", "", f"import {imports};", ""]
    if suite.has_extras and suite.framework == "junit5":
        lines.append('@org.junit.jupiter.api.Tag("slow")')
    lines.append(f"public class {suite.name}{f' extends {suite.base}' if suite.base else ''} {{")
    if suite.has_extras and suite.framework == "junit4":
        # The first has a known rewrite. The second blocks the migration.
        rule = "org.junit.rules.TemporaryFolder" if len(suite.tests) % 2 else "com.vendor.DatabaseRule"
        lines.append(f"    @Rule public {rule} rule = new {rule}();")
    for test in suite.tests:
        if suite.skip_reason and test == suite.tests[0]:
            lines.append(f"    {skip.format(suite.skip_reason)}")
        access = "private" if suite.has_fault and test == suite.tests[-1] else "public"
        lines += ["    @Test", f"    {access} void {test}() {{ {_body(suite, test)}; }}"]
    return "\n".join([*lines, "}", ""])


def _pytest(suite: Suite) -> str:
    lines = ["import pytest", ""]
    for test in suite.tests:
        if suite.skip_reason and test == suite.tests[0]:
            lines.append(f'@pytest.mark.skip(reason="{suite.skip_reason}")')
        if suite.has_extras:
            lines.append('@pytest.mark.parametrize("size", [1, 2])')
        # A second definition of a name hides the first.
        name = suite.tests[-2] if suite.has_fault and test == suite.tests[-1] else test
        lines += [f"def test_{name}(size):", f"    assert {_body(suite, test)}", ""]
    return "\n".join(lines)


def _jest(suite: Suite) -> str:
    lines = [f'describe("{suite.name}", () => {{']
    for test in suite.tests:
        mark = ".skip" if suite.skip_reason and test == suite.tests[0] else ""
        mark = ".only" if suite.has_fault and test == suite.tests[-1] else mark
        lines.append(f'  it{mark}("{test}", () => {{ expect({_body(suite, test)}).toBe(true); }});')
    return "\n".join([*lines, "});", ""])


def _go(suite: Suite) -> str:
    lines = [f"package {suite.package}", "", 'import "testing"', ""]
    for test in suite.tests:
        skip = f'\tt.Skip("{suite.skip_reason}")\n' if suite.skip_reason and test == suite.tests[0] else ""
        lines.append(f"func Test{suite.name}_{test}(t *testing.T) {{\n{skip}\t{_body(suite, test)}\n}}")
    return "\n".join([*lines, ""])
