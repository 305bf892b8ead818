"""Surefire's include and exclude patterns, matched against class files such as `shop/CartTest$WhenEmpty.class`."""

import re
from collections.abc import Callable, Iterable
from fnmatch import translate
from functools import lru_cache
from typing import NamedTuple

from detector.project.folders import matched_lengths

Matcher = Callable[[str], object]

_REGEX_PREFIX = "%regex["
_LONGEST_PATTERN = 2000


class Pattern(NamedTuple):
    text: str
    # None where it cannot be evaluated.
    matches: Matcher | None
    is_negated: bool = False
    # Whether it ends in `#method`, and so is about a part of each class that it matches.
    names_methods: bool = False


def patterns_in(texts: Iterable[str], *, is_literal: bool = False) -> list[Pattern]:
    """`is_literal` reads them as Surefire did before 2.19: from the root, and with no ending implied."""
    parts = (part.strip() for text in texts for part in text.split(","))
    return [_pattern(part, is_literal) for part in parts if part not in ("", "!")]


@lru_cache(maxsize=2048)
def _pattern(text: str, is_literal: bool) -> Pattern:
    body = text.removeprefix("!")
    is_regex = body.startswith(_REGEX_PREFIX) and body.endswith("]")
    classes, hash_sign, _ = (body[len(_REGEX_PREFIX) : -1] if is_regex else body).partition("#")
    matches: Matcher | None
    if "${" in body or "@{" in body or len(body) > _LONGEST_PATTERN or (_REGEX_PREFIX in body and not is_regex):
        matches = None
    elif is_regex:
        matches = _regex_matcher(classes or ".*")
    else:
        matches = _glob_matcher(classes.strip().replace("\\", "/") or "*", is_literal)
    return Pattern(text, matches, text.startswith("!"), bool(hash_sign))


def _regex_matcher(expression: str) -> Matcher | None:
    """Only for one that cannot backtrack for long, and that Java and Python read alike."""
    repeats = sum(map(expression.count, "*+{"))
    if repeats > 3 or expression.count("(") + expression.count("?") > 8 or expression.count("|") > 100:
        return None
    if re.search(r"\)[*+{]|\[\[|&&|--|\|\||~~", expression) or (
        expression.count("(") > 2 and expression.count("|") > 8
    ):
        return None
    try:
        return re.compile(expression).fullmatch
    except (re.error, OverflowError):
        return None


def _glob_matcher(glob: str, is_literal: bool) -> Matcher:
    if glob.endswith(".java"):
        glob = glob.removesuffix(".java") + ".class"
    if is_literal:
        return _path_matcher(glob)
    ending = next((found for found in (".class", ".*") if glob.endswith(found)), "")
    if ending == ".class" or "/" not in glob:
        glob = glob.removesuffix(ending).replace(".", "/") + ending
    whole = _path_matcher(f"**/{glob}")
    if ending:
        return whole
    completed = _path_matcher(f"**/{glob}.class")
    return lambda path: completed(path) or whole(path)


def _path_matcher(glob: str) -> Matcher:
    steps = [part for part in glob.replace("[", "[[]").split("/") if part]
    if set(steps[:-1]) == {"**"} and steps[-1] != "**":
        name_matches = re.compile(translate(steps[-1])).match
        return lambda path: name_matches(path.rpartition("/")[2])
    return lambda path: path.count("/") + 1 in matched_lengths(steps, path.split("/"))
