import pytest

from tests.support.csharp import MSTEST, NUNIT, XUNIT, project, scan_csharp
from tests.support.scanning import flagged, listed, scan_files

FACT = "{ [Fact] public void M() { } }"
METHOD = "{ [TestMethod] public void M() { } }"
INTERNALS = "[assembly: DiscoverInternals]"
XUNIT_CLASS = f"{XUNIT}public class A {FACT}"


@pytest.mark.parametrize(
    ("source", "subject"),
    [
        (f"{XUNIT}class A {FACT}", "A"),
        (f"{XUNIT}class A {{ ILogger<A> log; [Fact] public void M() {{ }} }}", "A"),
        (f"{XUNIT}internal class A {{ public class B {FACT} }}", "A.B"),
        (f"{XUNIT}public abstract class B {FACT} class A : B {{ }}", "A"),
        (f"{MSTEST}[TestClass] class A {METHOD}", "A"),
        (f"{MSTEST}{INTERNALS} class A {{ [TestClass] private class B {METHOD} }}", "A.B"),
    ],
)
def test_class_not_public(source, subject):
    report = scan_csharp(source)
    assert flagged(report) == [("csharp-class-not-public", subject)]
    assert [test.status for test in report.tests] == ["unreachable"]


@pytest.mark.parametrize(
    ("source", "tests"),
    [
        (NUNIT + "class A { [Test] public void M() { } }", ["A > M"]),
        (f"{MSTEST}{INTERNALS} [TestClass] class A {METHOD}", ["A > M"]),
        (f"{XUNIT}partial class A {FACT}", ["A > M"]),
        (f'{XUNIT}[assembly: TestFramework("Own", "Own")] class A {FACT}', ["A > M"]),
        (f"{XUNIT}public class A {{ object subject = typeof(B); class B {FACT} }}", []),
        (XUNIT + "public class A { [Fact] public void M() { } class Helper : A { } }", ["A > M"]),
        (f"{MSTEST}public class B {METHOD} [TestClass] public class A : B {{ }}", ["A > M"]),
        (f"{MSTEST}class Mine : TestClassAttribute {{ }} [Mine] public class A {METHOD}", ["A > M"]),
        (f"{MSTEST}[FromALibrary] public class A {METHOD}", ["A > M"]),
        (f"{MSTEST}public partial class A {METHOD}", ["A > M"]),
    ],
)
def test_classes_that_get_no_finding(source, tests):
    report = scan_csharp(source)
    assert (listed(report), flagged(report)) == (tests, [])


def test_test_class_is_not_inherited():
    report = scan_csharp(f"{MSTEST}[TestClass] public abstract class B {METHOD} [Ignore] public class A : B {{ }}")
    assert flagged(report) == [("csharp-missing-test-class", "A")]


@pytest.mark.parametrize(
    "header", ["public async void", "public static void", "void", "internal void", "public Task<int>"]
)
def test_method_shape(header):
    report = scan_csharp(f"{MSTEST}[TestClass] public class A {{ [TestMethod] {header} M() {{ }} }}")
    assert flagged(report) == [("csharp-method-shape", "A.M")]


@pytest.mark.parametrize(
    "source",
    [
        MSTEST + "[TestClass] public class A { [TestMethod] public async Task M() { } }",
        MSTEST + INTERNALS + "[TestClass] public class A { [TestMethod] internal void M() { } }",
        XUNIT + "public class A { [Fact] private static async void M() { } }",
    ],
)
def test_method_shapes_that_run(source):
    assert listed(scan_csharp(source)) == ["A > M"]


@pytest.mark.parametrize(
    "csproj",
    [
        project('<Compile Remove="file*.cs"/>'),
        '<Project><ItemGroup><Compile Include="Other.cs"/></ItemGroup></Project>',
    ],
)
def test_not_compiled(csproj):
    assert flagged(scan_csharp(XUNIT_CLASS, csproj=csproj)) == [("csharp-not-compiled", "A")]


@pytest.mark.parametrize(
    "csproj",
    [
        project("<Compile Remove=\"File0.cs\" Condition=\"'$(OS)' == 'Unix'\"/>"),
        project('<Compile Remove="**"/><Compile Include="File0.cs"/>'),
        project('<Compile Remove="$(Computed)"/>'),
        '<Project><ItemGroup><Compile Include="Other.cs;$(More)"/></ItemGroup></Project>',
        '<Project><Import Project="gone.props"/><ItemGroup><Compile Include="Other.cs"/></ItemGroup></Project>',
        '<Project><ItemGroup><Compile Include="File%30.cs"/></ItemGroup></Project>',
        "<Project",
    ],
)
def test_may_be_compiled(csproj):
    assert listed(scan_csharp(XUNIT_CLASS, csproj=csproj)) == ["A > M"]


def test_another_project_may_compile_the_file():
    files = {"P/P.csproj": project('<Compile Remove="A.cs"/>'), "Q/Q.csproj": project('<Compile Include="../P/A.cs"/>')}
    assert listed(scan_files({**files, "P/A.cs": XUNIT_CLASS})) == ["A > M"]


def test_a_removal_in_shared_props_comes_too_early():
    files = {"Directory.Build.props": project('<Compile Remove="A.cs"/>'), "P/P.csproj": project()}
    assert listed(scan_files({**files, "P/A.cs": XUNIT_CLASS})) == ["A > M"]


def test_embedded_source_is_data():
    report = scan_csharp(XUNIT_CLASS, csproj=project('<Compile Remove="*.cs"/><EmbeddedResource Include="*.cs"/>'))
    assert (listed(report), flagged(report)) == ([], [])


@pytest.mark.parametrize(
    ("condition", "targets", "is_met"),
    [
        ("NETFRAMEWORK", "net8.0", False),
        ("NETFRAMEWORK", "net8.0;net472", True),
        ("NETFRAMEWORK", "net8.0;$(More)", True),
        ("NET9_0_OR_GREATER", "net8.0", False),
        ("NET9_0_OR_GREATER", "net10.0-windows", True),
        ("NET462_OR_GREATER", "net48", True),
        ("NETCOREAPP3_1_OR_GREATER && !NETSTANDARD", "net8.0", True),
        ("!(NET || NET48)", "net8.0;net48", False),
        ("NET48 || FEATURE", "net8.0", True),
        ("NET6_0 && NET5_0_OR_GREATER && !NET6", "net6", True),
        ("NET8_0", "net80", True),
        ("NETFRAMEWORK", "net8", False),
        ("NETFRAMEWORK && NET472 && !NET4_7_2", "net4.7.2", True),
        ("NET40", "net4", True),
        ("NET6_0", "net6.0.0", True),
        ("!NETCOREAPP5_0_OR_GREATER && !NETCOREAPP8_0", "net8.0", True),
        ("NETCOREAPP6_0_OR_GREATER", "net8.0", False),
        ("NETCOREAPP3_1", "netcoreapp31", True),
        ("!NET403_OR_GREATER && !NET4_OR_GREATER && NET40_OR_GREATER", "net48", True),
        ("NET6_1_OR_GREATER || NETCOREAPP2_3_OR_GREATER", "net8.0", False),
        ("NETSTANDARD1_6_OR_GREATER && !NETSTANDARD1_7_OR_GREATER", "netstandard2.0", True),
    ],
)
def test_unmet_condition(condition, targets, is_met):
    csproj = project(properties=f"<TargetFrameworks>{targets}</TargetFrameworks>")
    report = scan_csharp(f"#if {condition}\n{XUNIT_CLASS}\n#endif", csproj=csproj)
    assert listed(report) == ["A > M" if is_met else "A > M (unreachable)"]


def test_a_project_may_define_a_target_symbol_itself():
    csproj = project(properties="<TargetFramework>net8.0</TargetFramework><DefineConstants>NET45</DefineConstants>")
    assert listed(scan_csharp(f"#if NET45\n{XUNIT_CLASS}\n#endif", csproj=csproj)) == ["A > M"]


def test_samples_get_no_findings():
    assert flagged(scan_files({"samples/A.cs": f"{XUNIT}class A {FACT}"})) == []


@pytest.mark.parametrize(
    ("targets", "test"),
    [
        ("<TargetFramework /><TargetFrameworks>net8.0;net48</TargetFrameworks>", "A > M"),
        ("<TargetFramework>net8.0</TargetFramework>", "A > M (unreachable)"),
    ],
)
def test_an_emptied_target_framework_is_set_by_each_build(targets, test):
    removal = """<ItemGroup Condition="'$(TargetFramework)' != 'net48'"><Compile Remove="A.cs" /></ItemGroup>"""
    csproj = f'<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{targets}</PropertyGroup>{removal}</Project>'
    assert listed(scan_files({"A.csproj": csproj, "A.cs": XUNIT_CLASS})) == [test]
