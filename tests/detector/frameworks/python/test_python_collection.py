import pytest

from detector.options import Conventions
from tests.support.scanning import listed, row_named, scan_files


def scan(text, **others):
    files = {f"tests/{name}.py": other for name, other in others.items()}
    return scan_files({"pytest.ini": "", "tests/__init__.py": "", "tests/test_a.py": text, **files})


def test_the_method_resolution_order_picks_the_override():
    report = scan("""
        import pytest
        class Base:
            def test_x(self): pass
            def test_y(self): pass
        class Left(Base):
            test_y = None
        class Right(Base):
            @pytest.mark.skip("later")
            def test_x(self): pass
        class TestBoth(Left, Right): pass
    """)
    assert listed(report) == ["TestBoth > test_x (skipped)"]
    assert (report.tests[0].inherited, report.tests[0].reason, report.tests[0].declared_at.line) == (True, "later", 10)


def test_imported_tests_run_again():
    shared = """
        def test_x(): pass
        def test_y(): pass
        class TestS:
            def test_z(self): pass
        __all__ = ['test_x', 'TestS']
    """
    report = scan("from .shared import *\nfrom .shared import test_x as test_w", shared=shared)
    assert listed(report) == ["test_w", "test_x", "TestS > test_z"]
    assert {(test.path, test.declared_at.path) for test in report.tests} == {("tests/test_a.py", "tests/shared.py")}


def test_imported_tests_can_be_switched_off():
    files = {"pytest.ini": "[pytest]\ncollect_imported_tests = false", "a.py": "def test_x(): pass"}
    assert scan_files({**files, "test_b.py": "from a import test_x"}).tests == []


def test_discovery_counts_an_imported_case_once():
    base = "from django.test import TestCase\nclass A(TestCase):\n    def test_x(self): pass"
    report = scan_files({"test_a.py": base, "test_b.py": "from test_a import A\nclass B(A): pass"})
    assert listed(report) == ["A > test_x", "B > test_x"]


def test_each_distribution_has_its_own_tests_package():
    files = {}
    for name in ("one", "two"):
        files[f"{name}/tests/base.py"] = f"class Base:\n    def test_{name}(self): pass"
        files[f"{name}/tests/test_{name}.py"] = "from tests.base import Base\nclass TestIt(Base): pass"
    assert listed(scan_files(files)) == ["TestIt > test_one", "TestIt > test_two"]


def test_a_base_for_the_type_checker_alone_does_not_count():
    report = scan("""
        from typing import TYPE_CHECKING
        from unittest import TestCase
        if TYPE_CHECKING:
            Base = TestCase
        else:
            Base = object
        class Mixin(Base):
            def test_x(self): pass
        class Real(Mixin, TestCase): pass
    """)
    assert listed(report) == ["Real > test_x"]


def test_assignments_make_tests_only_of_functions():
    report = scan("""
        def make(n):
            def check(): pass
            return check
        def load(): return [1]
        def helper(): pass
        def test_gone(): pass
        del test_gone
        test_made = make(1)
        test_alias = helper
        test_data = load()
        def test_hidden(): pass
        test_hidden.__test__ = False
    """)
    assert listed(report) == ["test_alias", "test_made"]


def test_an_abstract_class_has_no_rows():
    report = scan("""
        import abc
        class TestShape(abc.ABC):
            @abc.abstractmethod
            def make(self): ...
            def test_x(self): pass
        class TestSquare(TestShape):
            def make(self): ...
    """)
    assert listed(report) == ["TestSquare > test_x"]


def test_cycles_end():
    report = scan(
        "from .b import *\nfrom .b import B\nclass TestA(B):\n    def test_x(self): pass",
        b="from .test_a import *\nfrom .test_a import TestA\nclass B(TestA): pass",
    )
    assert listed(report) == ["TestA > test_x"]


@pytest.mark.parametrize(
    ("decorator", "status"),
    [
        ("pytest.mark.skipif(True, reason='x')", "skipped"),
        ("pytest.mark.skipif(False, reason='x')", "active"),
        ("pytest.mark.skipif('sys.maxsize < 0')", "active"),
        ("pytest.mark.xfail(raises=ValueError)", "xfail"),
        ("pytest.mark.xfail(sys.maxsize < 0, reason='x')", "active"),
        ("unittest.skipUnless(False, 'x')", "skipped"),
        ("unittest.skipIf(sys.maxsize < 0, 'x')", "active"),
        ("unittest.expectedFailure", "active"),
        ("pytest.mark.parametrize('n', [])", "skipped"),
        ("marks.parked", "skipped"),
        ("marks.either", "active"),
        ("marks.chosen", "active"),
        ("marks.combined", "active"),
    ],
)
def test_only_a_certain_mark_changes_the_status(decorator, status):
    marks = """
        import pytest, sys
        parked = pytest.mark.skip
        chosen = pytest.mark.skip if sys.maxsize < 0 else pytest.mark.slow
        combined = pytest.mark.skip(reason="x") if sys.maxsize < 0 else pytest.mark.slow
        if sys.maxsize > 0:
            either = pytest.mark.slow
        else:
            either = pytest.mark.skip
    """
    text = f"import pytest, sys, unittest\nfrom . import marks\n@{decorator}\ndef test_x(n): pass"
    assert row_named(scan(text, marks=marks), "test_x").status == status


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("pytest.skip('x', allow_module_level=True)", "skipped"),
        ("if not pytest:\n    pytest.skip('x', allow_module_level=True)", "active"),
        ("pytestmark = [pytest.mark.slow]\npytestmark += [pytest.mark.skip]", "skipped"),
        ("if not pytest:\n    pytestmark = pytest.mark.skip", "active"),
    ],
)
def test_a_module_can_skip_its_tests(text, status):
    assert row_named(scan(f"import pytest\n{text}\ndef test_x(): pass"), "test_x").status == status


def test_a_skip_in_set_up_skips_the_class():
    text = """
        import unittest
        class A(unittest.TestCase):
            def setUp(self):
                '''Why.'''
                raise unittest.SkipTest('x')
            def test_x(self): pass
    """
    assert listed(scan(text)) == ["A > test_x (skipped)"]


def test_fixtures_with_params_multiply_the_tests_that_reach_them():
    conftest = """
        import pytest
        @pytest.fixture(params=[1, 2], name="size")
        def _size(request): pass
        @pytest.fixture
        def box(size): pass
        def pytest_generate_tests(metafunc):
            if "colour" in metafunc.fixturenames:
                metafunc.parametrize("colour", ["red"])
    """
    text = """
        import pytest
        def test_through(box): pass
        def test_hook(colour): pass
        @pytest.mark.usefixtures("size")
        def test_marked(): pass
        def test_plain(tmp_path): pass
        class TestOverride:
            @pytest.fixture
            def size(self): pass
            def test_overridden(self, box): pass
    """
    report = scan(text, conftest=conftest)
    assert [test.name for test in report.tests if test.parameterized] == ["test_hook", "test_marked", "test_through"]


def test_only_a_case_heeds_a_unittest_skip_on_its_class():
    report = scan("""
        import unittest
        @unittest.skip("x")
        class TestPlain:
            def test_x(self): pass
        class Case(TestPlain, unittest.TestCase): pass
    """)
    assert listed(report) == ["Case > test_x (skipped)", "TestPlain > test_x"]


def test_marks_become_tags():
    text = "import pytest\npytestmark = pytest.mark.db\n@pytest.mark.slow\n@pytest.mark.xfail\ndef test_x(): pass"
    assert row_named(scan(text), "test_x").tags == ("db", "slow")


def test_a_repository_can_name_its_own_base_class():
    files = {"test_a.py": "from corp import Check\nclass Cart(Check):\n    def test_x(self): pass"}
    report = scan_files(files, conventions=Conventions(base_classes={"Check": "unittest"}))
    assert [(test.name, test.framework) for test in report.tests] == [("test_x", "unittest")]


def test_a_hook_that_picks_classes_is_trusted():
    conftest = """
        import pytest
        def pytest_pycollect_makeitem(collector, name, obj):
            if name.endswith("Test"):
                return pytest.Class.from_parent(collector, name=name)
    """
    assert listed(scan("class CartTest:\n    def test_x(self): assert 1", conftest=conftest)) == ["CartTest > test_x"]


@pytest.mark.parametrize(("folder", "tests"), [("testsuite", ["Carts > test_adds"]), ("billing", [])])
def test_cases_in_a_test_folder_count_when_no_runner_is_known(folder, tests):
    code = "import unittest\nclass Carts(unittest.TestCase):\n    def test_adds(self): self.assertTrue(1)\n"
    assert listed(scan_files({f"shop/{folder}/carts.py": code})) == tests


@pytest.mark.parametrize(("package", "method"), [("ducktape.tests.test", "setUp"), ("harness", "__init__")])
def test_a_class_of_another_runner_is_neither_counted_nor_accused(package, method):
    report = scan(f"""
        from {package} import Test
        class TestCart(Test):
            def {method}(self): pass
            def test_adds(self): assert self.cart
    """)
    assert (report.tests, report.findings) == ([], [])


@pytest.mark.parametrize("mark", ["skipif", "xfail"])
def test_unpacked_keywords_may_hold_a_condition(mark):
    report = scan_files({"test_a.py": f"import pytest\n@pytest.mark.{mark}(**ON_WINDOWS)\ndef test_a(): pass\n"})
    assert listed(report) == ["test_a"]
