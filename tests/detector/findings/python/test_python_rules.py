import pytest

from tests.support.scanning import flagged, listed, scan_files

HEAD = "import contextlib, functools, unittest\nimport pytest\n"
METHOD = "    def test_x(self):\n        assert 1\n"
FUNCTION = "def test_x():\n    assert 1\n"
HIDDEN = "class Root:\n    __test__ = False\n"
MANAGER = "@contextlib.contextmanager\ndef frozen():\n    yield\n"


def scan(text, path="tests/test_a.py"):
    return scan_files({"pytest.ini": "", path: HEAD + text})


@pytest.mark.parametrize(
    ("text", "rule", "subject"),
    [
        (FUNCTION + FUNCTION, "duplicate-name", "test_x"),
        (f"class TestA:\n{METHOD}{METHOD}", "duplicate-name", "TestA.test_x"),
        (f"class Mixin:\n{METHOD}{METHOD}class TestA(Mixin): pass", "duplicate-name", "Mixin.test_x"),
        ("def test_a():\n    pass\n    def test_b():\n        assert 1\n", "inner-test", "test_b"),
        (f"{HIDDEN}class A(Root, unittest.TestCase):\n{METHOD}", "inherited-opt-out", "A"),
        (f"class CartTests:\n{METHOD}", "class-name", "CartTests"),
        (f"class TestA:\n    def __new__(cls): pass\n{METHOD}", "constructor", "TestA"),
        (f"{MANAGER}@frozen()\nclass A(unittest.TestCase):\n{METHOD}", "replaced-class", "A"),
        ("class A(unittest.TestCase):\n    async def test_x(self):\n        assert 0\n", "unawaited-test", "A"),
        (
            "class A(unittest.TestCase):\n    def test_x(self):\n        assert 0\n        yield\n",
            "generator-test",
            "A.test_x",
        ),
    ],
)
def test_a_test_that_never_runs_has_a_finding(text, rule, subject):
    report = scan(text)
    assert flagged(report) == [(f"python-{rule}", subject)]
    assert [test.reason for test in report.tests if test.status == "unreachable"] == [f"python-{rule}"]


@pytest.mark.parametrize(
    "text",
    [
        f"{FUNCTION}test_first = test_x\n{FUNCTION}",
        "if pytest:\n    def test_x(): assert 1\nelse:\n    def test_x(): assert 2\n",
        f"@functools.singledispatch\n{FUNCTION}{FUNCTION}",
        f"class TestA:\n{METHOD}class TestA(TestA):\n    pass\n",
        "def test_a():\n    def test_b():\n        assert 1\n    test_b()\n",
        "def test_a(app):\n    @app.route('/')\n    def test_b():\n        assert 1\n",
        "def describe_cart():\n    def test_b():\n        assert 1\n",
        f"{HIDDEN}class TestA(Root):\n    __test__ = True\n{METHOD}",
        f"{HIDDEN}    def __init_subclass__(cls): cls.__test__ = True\nclass TestA(Root):\n{METHOD}",
        f"class Contract:\n{METHOD}class TestA(Contract):\n    pass\n",
        f"class Contract:\n{METHOD}TestA = type('TestA', (Contract,), {{}})\n",
        "class FakeServer:\n    def test_connection(self):\n        return True\n",
        f"class TestA:\n    def __init__(self): pass\n{METHOD}def test_b():\n    TestA().test_x()\n",
        f"{MANAGER}class A(unittest.TestCase):\n    @frozen()\n{METHOD}",
        "class A(unittest.IsolatedAsyncioTestCase):\n    async def test_x(self): pass\n",
        "def sync(f): return f\nclass A(unittest.TestCase):\n    @sync\n    async def test_x(self): pass\n",
        "@pytest.fixture\ndef test_x():\n    yield\n",
        "@pytest.mark.gen_test\ndef test_x():\n    yield\n",
    ],
)
def test_a_near_miss_has_none(text):
    assert scan(text).findings == []


def test_samples_have_none():
    assert scan(FUNCTION + FUNCTION, "examples/test_a.py").findings == []


@pytest.mark.parametrize(
    "user",
    ["from . import checks", "from .checks import test_x as x", "SCRIPT = 'checks.py'", "LABEL = 'shop.tests.checks'"],
)
def test_a_file_that_tests_use_is_not_a_forgotten_one(user):
    files = {"pytest.ini": "", "tests/__init__.py": "", "tests/checks.py": FUNCTION, "tests/test_a.py": user}
    assert scan_files(files).findings == []


def test_the_message_names_the_setting():
    files = {"tox.ini": "[pytest]\ntestpaths = tests", "tests/test_a.py": FUNCTION, "old/test_b.py": FUNCTION}
    (finding,) = scan_files(files).findings
    assert finding.message.endswith("not selected by this configuration: it lies outside testpaths (tests) in tox.ini.")


def test_a_default_value_keeps_the_earlier_definition_alive():
    report = scan_files({"test_a.py": "def test_a(): assert 1\ndef test_a(first=test_a): first()\n"})
    assert (listed(report), flagged(report)) == (["test_a"], [])


def test_a_base_with_a_longer_name_does_not_hide_a_duplicate_class():
    cls = "class TestCart(TestCartBase):\n    def test_a(self): assert 1\n"
    report = scan_files({"test_a.py": f"class TestCartBase: pass\n{cls}{cls}"})
    assert flagged(report) == [("python-duplicate-name", "TestCart")]
