"""A generated repository over time. Each file changes at most once, and no change touches another file's result."""

from dataclasses import dataclass, replace
from itertools import product
from random import Random

from drills.company import texts
from drills.company.texts import Suite

# The steps of a history are 0 to this.
LAST_STEP = 49
FILES_IN_A_MODULE = 100
# Two files in five hold tests, ten on average.
TESTS_PER_FILE = 4

NOUNS = (
    *("Account", "Basket", "Booking", "Cart", "Catalog", "Coupon", "Customer", "Delivery", "Invoice", "Ledger"),
    *("Order", "Parcel", "Payment", "Price", "Quote", "Refund", "Report", "Route", "Stock", "Tax"),
)
_JOBS = ("Builder", "Cache", "Client", "Mapper", "Parser", "Policy", "Queue", "Service", "Store", "Validator")
_VERBS = ("accepts", "adds", "finds", "keeps", "lists", "merges", "refuses", "retries", "rounds", "sorts")
# 200,000 of them, so that most of the large repository's names differ, as in real ones.
_NAME_PARTS = (_VERBS, ("Empty", "Expired", "Large", "New", "Shared"), NOUNS, [f"Of{noun}" for noun in NOUNS], _JOBS)
_TEST_NAMES = ["".join(words) for words in product(*_NAME_PARTS)]
_SKIP_REASONS = ("Flaky on CI", "Too slow", "Needs a database", "Waits for the new API")

# Modules take these in turn. `bare` lacks the Vintage engine, so its JUnit 4 tests never run.
_MODULE_KINDS = ("mixed", "pytest", "mixed", "jest", "mixed", "bare", "testng", "mixed", "go-testing", "mixed")
_LIBRARIES = {"mixed": ("junit4", "junit5", "vintage"), "bare": ("junit4", "junit5"), "testng": ("testng",)}
# The paths of a production file and of a test file, in their module.
_JAVA_PATHS = ("src/main/java/{folder}/{name}.java", "src/test/java/{folder}/{name}.java")
_PATHS = {
    "pytest": ("{package}/{name}.py", "tests/test_{name}.py"),
    "jest": ("src/{name}.js", "src/{name}.test.js"),
    "go-testing": ("{name}.go", "{name}_test.go"),
}


@dataclass(frozen=True)
class File:
    # None while it does not exist.
    before: str | None
    after: str | None
    changes_at: int = 0

    def at(self, step: int) -> str | None:
        return self.after if step >= self.changes_at else self.before


class Codebase:
    """At the last step it has `size` source files, rounded down to tens, and TESTS_PER_FILE times as many tests."""

    def __init__(self, size: int, seed: int, files_in_a_module: int = FILES_IN_A_MODULE) -> None:
        self._random = Random(seed)
        self.files: dict[str, File] = {}
        size -= size % 10
        sizes = [min(files_in_a_module, size - start) for start in range(0, size, files_in_a_module)]
        self.modules = [f"{NOUNS[at % len(NOUNS)].lower()}{at}" for at in range(len(sizes))]
        for at, module in enumerate(self.modules):
            self._add_module(module, _MODULE_KINDS[at % len(_MODULE_KINDS)], sizes[at])
        self._add("pom.xml", texts.root_pom([each for each in self.modules if f"{each}/pom.xml" in self.files]))
        # Each owner has up to five modules, and every seventh module has none.
        owned = (f"/{module}/ @company/squad{at // 5}\n" for at, module in enumerate(self.modules) if at % 7 != 6)
        self._add("CODEOWNERS", "".join(owned))

    def at(self, step: int) -> dict[str, str]:
        return {path: text for path, file in self.files.items() if (text := file.at(step)) is not None}

    def _add(self, path: str, text: str) -> None:
        self.files[path] = File(text, text)

    def _add_module(self, module: str, kind: str, size: int) -> None:
        is_java = kind in _LIBRARIES
        package = f"com.company.{module}" if is_java else module
        production, test = (f"{module}/{form}" for form in _PATHS.get(kind, _JAVA_PATHS))
        place = {"package": package, "folder": package.replace(".", "/")}
        names = [noun + job + module.title() for noun, job in self._random.sample(list(product(NOUNS, _JOBS)), size)]
        suites = size * 2 // 5
        self._add_build_file(module, kind)
        if is_java:
            framework = "testng" if kind == "testng" else "junit5"
            self._add(test.format(name="Contract", **place), texts.base_text(package, "Contract", framework))
            names[-2:] = ["SpeedTest"]  # A lookalike.
        for name in names[suites:]:
            text = texts.production_text(production.rpartition(".")[2], package, name)
            self._add(production.format(name=name, **place), text)
        spreads = [self._random.randint(0, 5) for _ in range(suites // 2)]
        counts = [10 + sign * spread for spread in spreads for sign in (1, -1)]
        for at, (name, count) in enumerate(zip(names, counts, strict=False)):
            suite = self._suite(kind, package, f"{name}Test" if is_java else name, count, inherits=is_java and at == 0)
            self.files[test.format(name=suite.name, **place)] = self._with_a_past(suite)
        gone = self._suite(kind, package, "RetiredTest", 5, inherits=False)
        self.files[test.format(name=gone.name, **place)] = File(texts.suite_text(gone), None, self._some_step())

    def _add_build_file(self, module: str, kind: str) -> None:
        if kind == "pytest":
            self._add(f"{module}/pyproject.toml", f'[project]\nname = "{module}"\n[tool.pytest.ini_options]\n')
        elif kind == "jest":
            self._add(f"{module}/package.json", f'{{"name": "{module}", "devDependencies": {{"jest": "29.7.0"}}}}')
            self._add(f"{module}/node_modules/pad/index.js", "")  # Passed over.
        elif kind == "go-testing":
            self._add(f"{module}/go.mod", f"module company/{module}\n\ngo 1.22\n")
        else:
            self._add(f"{module}/pom.xml", texts.module_pom(module, _LIBRARIES[kind]))

    def _suite(self, kind: str, package: str, name: str, count: int, inherits: bool) -> Suite:
        chance = self._random.random
        on_junit4 = {"mixed": 0.45, "bare": 0.1}.get(kind)
        return Suite(
            kind if on_junit4 is None else "junit4" if chance() < on_junit4 and not inherits else "junit5",
            package,
            name,
            tuple(self._random.sample(_TEST_NAMES, count - (texts.INHERITED_TESTS if inherits else 0))),
            skip_reason=self._random.choice(_SKIP_REASONS) if chance() < 0.15 else "",
            has_fault=chance() < 0.1,
            has_extras=chance() < 0.3,
            base="Contract" if inherits else "",
        )

    def _with_a_past(self, suite: Suite) -> File:
        now = texts.suite_text(suite)
        if suite.base:
            return File(now, now)
        pasts = [suite, None, replace(suite, tests=suite.tests[:-1], skip_reason="", has_fault=False)]
        if suite.framework == "junit5":
            pasts += [replace(suite, framework="junit4")] * 4
        past = self._random.choice(pasts)
        return File(past and texts.suite_text(past), now, self._some_step())

    def _some_step(self) -> int:
        return self._random.randint(1, LAST_STEP)
