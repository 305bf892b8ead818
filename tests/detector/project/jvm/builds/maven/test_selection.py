"""Each row of the first two tables is the outcome of a real Maven run."""

import pytest

from tests.support.maven import build, classes, dependencies, execution, patterns, plugin, pom, running, stopped
from tests.support.scanning import scan_files

JUNIT4 = dependencies("junit4")
FAILSAFE = "maven-failsafe-plugin"
NAMES = classes("ATests TestB CShould DIT sub.ETest")


def includes(*names, attribute=""):
    return patterns("includes", *names, attribute=attribute)


@pytest.mark.parametrize(
    ("version", "configuration", "expected"),
    [
        ("2.19.1", "", "TestB sub.ETest"),
        ("3.2.5", "", "ATests TestB sub.ETest"),
        ("3.2.5", patterns("excludes", "**/sub/**"), "ATests TestB"),
        ("3.2.5", includes("CShould", "shop.sub.*", "%regex[.*ATests.*]"), "ATests CShould"),
        ("3.2.5", includes("**/*, !**/TestB.java", "!%regex[.*DIT.class]"), "ATests CShould sub.ETest"),
        ("3.2.5", includes("sub/*Test.java", "*IT.*", "shop.CShould.java"), "CShould DIT sub.ETest"),
        (
            "3.2.5",
            includes("**/*.java") + patterns("excludes", "shop/sub", "**/*IT", "shop.TestB"),
            "ATests CShould sub.ETest",
        ),
        ("3.2.5", includes("!CShould"), "ATests DIT TestB sub.ETest"),
        ("3.2.5", "<includes>**/*Should.java</includes>", "CShould"),
        ("3.2.5", "<test>CSh*</test>", "CShould"),
    ],
)
def test_patterns_select_what_surefire_selects(version, configuration, expected):
    assert running({"pom.xml": pom(JUNIT4, build(plugin(configuration, version=version)))} | NAMES) == expected


SHOULD, SPEC = plugin(includes("*Should")), plugin(includes("*Spec"))
APPEND = 'combine.children="append"'
BOUND_FAILSAFE = plugin("", execution("it", "integration-test"), name=FAILSAFE)
UNBOUND = execution("default-test", extra="<phase>none</phase>")


@pytest.mark.parametrize(
    ("parent", "child", "expected"),
    [
        (build(plugin(includes("*Should", "*Test"))), build(SPEC), "CSpec"),
        (build(SHOULD), build(plugin(includes("*Spec", attribute=APPEND))), "BShould CSpec"),
        (build(plugin(includes("*Should", attribute=APPEND))), build(SPEC), "BShould CSpec"),
        (build(SHOULD), build(plugin("<includes/>")), "BShould"),
        (build(SHOULD), build(plugin('<includes combine.self="override"/>')), "ATest"),
        (build(plugin(includes("*Should"), extra="<inherited>false</inherited>"), plugin()), "", "ATest"),
        (build(managed=plugin("", execution("more", "test", includes("*Spec")))), "", "ATest CSpec"),
        (build(plugin(), BOUND_FAILSAFE), "", "ATest"),
        (build(plugin(), BOUND_FAILSAFE), build(plugin(name=FAILSAFE)), "ATest DIT"),
        (build(plugin()), build(plugin("", UNBOUND, execution("x", "test", includes("*Spec")))), "CSpec"),
        (build(plugin()), build(plugin("", execution("x", "", includes("*Spec"))) + plugin(name=FAILSAFE)), "ATest"),
        (build(SHOULD), build(plugin("", execution("default-test", "", includes("*Spec")))), "CSpec"),
        (build(plugin("<skipTests>true</skipTests>")), "", ""),
        (
            build(plugin("<skip>true</skip>")),
            build(plugin("", execution("x", "test", "<skip>false</skip>" + includes("*IT")))),
            "DIT",
        ),
        (
            "<properties><p>*Should</p></properties>" + build(plugin(includes("${p}"))),
            "<properties><p>*Spec</p></properties>",
            "CSpec",
        ),
        (build(plugin()), "<properties><surefire.includes>*Spec</surefire.includes></properties>", "CSpec"),
    ],
)
def test_a_child_merges_with_its_parent_as_in_maven(parent, child, expected):
    files = {"pom.xml": pom(JUNIT4, parent), "cart/pom.xml": pom(child, name="cart", parent="x:shop:1")}
    assert running(files | classes("ATest BShould CSpec DIT", folder="cart/")) == expected


def profile(name, *parts):
    return f"<profile><id>{name}</id>{''.join(parts)}</profile>"


def test_a_class_that_some_profile_runs_is_reachable():
    profiles = profile("specs", build(SPEC)) + profile("it", build(BOUND_FAILSAFE))
    files = {"pom.xml": pom(JUNIT4, build(plugin()), f"<profiles>{profiles}</profiles>")}
    assert stopped(files | classes("ATest BShould CSpec DIT")) == {"BShould": "not-included"}


def test_a_profile_may_run_in_the_place_of_an_automatic_one():
    def when(name):
        return f"<activation><property><name>{name}</name></property></activation>"

    unit = profile("unit", when("!it"), build(plugin(patterns("excludes", "**/*IT.java"))))
    integration = profile("it", when("it"), build(plugin(patterns("includes", "**/*IT.java"))))
    files = {"pom.xml": pom(JUNIT4, build(plugin()), f"<profiles>{unit}{integration}</profiles>")}
    assert stopped(files | classes("ATest BShould DIT")) == {"BShould": "not-included"}


def test_a_skip_that_a_property_sets_can_be_overridden():
    files = {"pom.xml": pom(JUNIT4, "<properties><off>true</off></properties>", build(plugin("<skip>${off}</skip>")))}
    assert running(files | classes("ATest")) == "ATest"


def test_an_exclude_holds_under_an_outside_parent_unless_failsafe_may_take_over():
    text = pom(JUNIT4, build(plugin(patterns("excludes", "**/Slow*", "**/*IT.java"))), parent="corp:parent:1")
    assert stopped({"pom.xml": text} | classes("SlowTest BShould DIT")) == {"SlowTest": "excluded"}


def test_includes_replace_those_of_an_outside_parent():
    files = {"pom.xml": pom(JUNIT4, build(SPEC), parent="corp:parent:1")}
    assert stopped(files | classes("ATest CSpec")) == {"ATest": "not-included"}


@pytest.mark.parametrize(
    "parent", ["org.apache:apache:33", "org.apache.commons:commons-parent:70", "org.sonatype.oss:oss-parent:9"]
)
def test_a_known_parent_leaves_the_default_names(parent):
    files = {"pom.xml": pom(JUNIT4, parent=parent)} | classes("ATest BShould DIT")
    assert stopped(files) == {"BShould": "not-included", "DIT": "no-failsafe"}


def test_configured_excludes_let_nested_classes_in():
    outer = classes("OuterTest", body="public static class InTest { @org.junit.Test public void works() {} }")
    assert stopped({"pom.xml": pom(JUNIT4, build(plugin()))} | outer) == {"OuterTest$InTest": "nested-not-selected"}
    assert stopped({"pom.xml": pom(JUNIT4, build(plugin(patterns("excludes", ""))))} | outer) == {}


def test_only_files_in_a_test_source_directory_are_judged():
    text = pom(
        JUNIT4, build(plugin(), extra="<testSourceDirectory>${project.basedir}/a/src/test/java</testSourceDirectory>")
    )
    assert stopped({"pom.xml": text} | classes("AShould", folder="a/") | classes("BShould", folder="b/")) == {
        "AShould": "not-included"
    }


@pytest.mark.parametrize(
    "borrower",
    [
        build(SHOULD, extra="<testSourceDirectory>../src/test/java</testSourceDirectory>"),
        build(plugin("<dependenciesToScan><dependency>x:shop</dependency></dependenciesToScan>")),
    ],
)
def test_another_module_may_run_the_tests(borrower):
    files = {"pom.xml": pom(JUNIT4, build(plugin())), "other/pom.xml": pom(JUNIT4, borrower, name="other")}
    assert stopped(files | classes("AShould")) == {}


def with_suite_file(name):
    configuration = f"<suiteXmlFiles><suiteXmlFile>{name}</suiteXmlFile></suiteXmlFiles>"
    nested = "public static class In { @org.testng.annotations.Test public void works() {} }"
    return (
        {
            "pom.xml": pom(dependencies("testng"), build(plugin(configuration))),
            "testng.xml": """<!DOCTYPE suite SYSTEM "https://testng.org/testng-1.0.dtd">
                <suite><suite-files><suite-file path="suites/more.xml"/></suite-files>
                <test><classes><class name="shop.AShould"/></classes></test></suite>""",
            "suites/more.xml": '<suite><test><packages><package name="shop.sub.*"/></packages></test></suite>',
        }
        | classes("AShould", "testng", body=nested)
        | classes("BTest sub.CShould sub.deep.DTest", "testng")
    )


def test_a_testng_suite_file_replaces_the_patterns():
    assert stopped(with_suite_file("testng.xml")) == {"BTest": "not-included"}


@pytest.mark.parametrize("name", ["${suite}", "missing.xml"])
def test_a_suite_file_that_is_not_at_hand_may_list_anything(name):
    assert stopped(with_suite_file(name)) == {}


def test_a_finding_names_the_pom_and_the_patterns():
    (finding,) = scan_files({"cart/pom.xml": pom(JUNIT4, build(SPEC))} | classes("ATest", folder="cart/")).findings
    assert (finding.path, finding.affected_tests) == ("cart/src/test/java/shop/ATest.java", 1)
    assert "(*Spec) for cart/pom.xml" in finding.message
