"""What CI files, task runners and scripts say about how tests are started. It only ever makes a rule quieter."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile

from detector.project.folders import folders_above, is_within, located
from detector.project.paths import name_of, parent_of
from detector.project.python.pytest_config import positional

_PYTEST = re.compile(r"(?<![\w.-])py\.?test(?![\w./:=<>~\[-])|\$[({]?PYTEST[)}]?(?!\w)")
_UNITTEST = re.compile(
    r"-m ?(?:unittest|django test|twisted\.trial|testtools\.run|xmlrunner)\b"
    r"|(?:manage(?:\.py)?|django-admin|setup\.py)\"? test\b"
    r"|\b(?:nosetests|nose2|stestr|trial|runtests\.py)\b"
)
_RUNS_NO_TESTS = re.compile(
    r"\b(?:install|add|ruff|flake8|pylint|mypy|pyright|black|isort|bandit|codespell|rm|echo)\s|^(?:- )?name:"
)
# These may pass their arguments on to a runner.
_WRAPPER = re.compile(r"\b(?:tox|nox|make|just|hatch|poe|task|invoke)\s|\.sh\s|^[@\s]*+\$")
_YAML_KEY = re.compile(r"- |[\w-]++:(?:\s|\Z)")
_MOVES = re.compile(r"(?:\bcd|\bpushd|working[-_]directory:|--directory|--project)[ =]++(\S++)")
_OTHER_SETTINGS = re.compile(r"\s(?:-c|--config-file)[ =]|python_files|testpaths|norecursedirs")
_PATTERN = re.compile(r"""\s(?:-p|--pattern)[ =]?["']?([^\s"']++)""")
_PASSED_ON = re.compile(r"\{posargs:?|\$[@*]|\$\{@\}|\$[\w.]*posargs")
_VARIABLE = re.compile(r"\$\{\{[^{}]*+\}\}|\{\{[^{}]*+\}\}|\$?\{[^{}]*+\}|\$\([^()]*+\)|\$[\w.]++")
_WORD = re.compile(r"""[^\s"',;\[\]()}&|]++""")


class Commands:
    def __init__(self, scripts: Iterable[tuple[str, Sequence[str]]]) -> None:
        self.start_pytest = False
        self.start_unittest = False
        # Whether some command gives pytest another configuration.
        self.replace_settings = False
        self.discovery_patterns: set[str] = set()
        # The names of the files that are handed to pytest itself, and not just run or mentioned.
        self.pytest_files: set[str] = set()
        self._paths: set[str] = set()
        # Paths from a folder that is not known.
        self._tails: set[str] = set()
        for path, given in scripts:
            lines = _unfolded(given) if path.endswith((".yml", ".yaml")) else given
            self._read(
                parent_of(path),
                [part for line in lines for part in line.split("&&") if not _RUNS_NO_TESTS.search(part.strip())],
            )
        self._globs = [
            tail for tail in self._tails | self._paths if "*" in tail and tail.strip("*/") not in ("", ".py")
        ]

    def name(self, path: str, barrier: str) -> bool:
        """Whether a command may name the file, or a folder above it that is not above the barrier."""
        for place in (path, *folders_above(path)):
            if not is_within(place, barrier):
                break
            parts = place.split("/")
            if place in self._paths or any("/".join(parts[at:]) in self._tails for at in range(len(parts))):
                return True
            if any(fnmatchcase(f"/{place}", f"*/{glob}") for glob in self._globs):
                return True
        return False

    def _read(self, folder: str, lines: list[str]) -> None:
        moves = [_VARIABLE.sub("$", line) for line in lines if _MOVES.search(line) or "pytest" not in line]
        targets = [match[1] for line in moves for match in _MOVES.finditer(line)]
        is_open = has_runner = False
        for line in lines:
            pytest, unittest = _PYTEST.search(line), _UNITTEST.search(line)
            runner = pytest or unittest
            arguments = _VARIABLE.sub("$", _PASSED_ON.sub(" ", line[runner.end() :] if runner else line))
            words = _positional(arguments)
            if not runner:
                if _WRAPPER.search(line):
                    self._tails.update(_tail(word.rpartition("=")[2]) for word in words if "/" in word)
                self._tails.update(_tail(word) for word in words if word.endswith(".py") and "*" not in name_of(word))
                continue
            has_runner = True
            self.start_pytest |= bool(pytest)
            self.start_unittest |= bool(unittest)
            self.replace_settings |= bool(pytest and _OTHER_SETTINGS.search(arguments))
            if pytest:
                self.pytest_files.update(map(name_of, words))
            if unittest:
                self.discovery_patterns.update(_PATTERN.findall(arguments))
                self.discovery_patterns.update(name_of(word) for word in words if "*" in word)
                self._tails.update(f"{word.replace('.', '/')}.py" for word in words)
            is_open |= any(word.endswith("$") for word in words)
            for word in words:
                if ("$" in word or targets or word.startswith(("/", "../"))) and (tail := _tail(word)):
                    self._tails.add(tail)
                elif "$" not in word and not (targets and word == "."):
                    self._paths.update(
                        (located(folder, word), located("", word)) if word != "." else (_project_folder(folder),)
                    )
        if has_runner:
            self._tails.update(_tail(target.strip("\"'")) for target in targets)
        if is_open or (has_runner and any("$" in target for target in targets)):
            # The variable may be set anywhere in the file, as in a CI matrix.
            self._tails.update(
                _tail(word.rpartition("=")[2]) for line in lines for word in _positional(_VARIABLE.sub("$", line))
            )
        self._tails.discard("")


def _unfolded(lines: Sequence[str]) -> list[str]:
    """YAML lets a command go on over lines with no mark."""
    commands: list[list[str]] = []
    is_open = False
    for line in lines:
        starts_runner = bool(_PYTEST.search(line) or _UNITTEST.search(line))
        if is_open and not (starts_runner or _YAML_KEY.match(line) or _RUNS_NO_TESTS.search(line)):
            commands[-1].append(line)
        else:
            commands.append([line])
            is_open = starts_runner
    return [" ".join(parts) for parts in commands]


def _positional(arguments: str) -> list[str]:
    return [word.partition("::")[0] for _, word in positional(_WORD.findall(arguments))]


def _tail(word: str) -> str:
    """What follows the last variable or step upwards. A variable at the end stands for any name."""
    if word.endswith("$") and word.strip("$/."):
        word = word[:-1] + "*"
    return "/".join(part for part in word.rpartition("$")[2].split("/") if part not in ("", ".", ".."))


def _project_folder(folder: str) -> str:
    """Scripts in these folders are run from the one above."""
    names = folder.split("/")
    return "/".join(takewhile(lambda name: name[:1] != "." and name not in ("scripts", "ci", "bin", "tools"), names))
