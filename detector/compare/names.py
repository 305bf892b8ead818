"""What is left of a name without its spelling conventions."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

Words = tuple[str, ...]

# The likeness of names that differ by a typo or a word, and of those that still have most in common.
ALIKE = 0.85
AKIN = 0.7
_MOST_LETTERS = 120

# Punctuation stays, since it can be all that tells two titles apart: "a + b" and "a - b".
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\s_]")
_QUALIFIER = re.compile(r"(?:\w+(?:\.|\\|::))+(?=\w+$)")
# Where a skip is spelt in the name, switching a test off renames it.
_SKIP_PREFIX = "DISABLED_"
_TEST_AFFIXES = frozenset({"test"})
_SUITE_AFFIXES = frozenset({"test", "tests", "it", "case", "spec", "suite", "."})
_FILLERS = frozenset({"a", "an", "the", "and", "is", "in", "of", "on", "to", "when", "with", "should", "test"})


@lru_cache(maxsize=2048)
def words_of_test(name: str) -> Words:
    """The same for `testAddsItem`, `addsItem`, `test_adds_item` and `adds item`."""
    return _words(name, _TEST_AFFIXES)


def words_of_suite(name: str) -> Words:
    """The same for `shop.TestCart`, `store.CartTests` and `CartIT`."""
    qualifier = _QUALIFIER.match(name)
    return _words(name[qualifier.end() :] if qualifier else name, _SUITE_AFFIXES)


def without_prefix(name: str) -> str:
    """For names whose words cannot be told apart, such as `testgetitem`."""
    return name.lower().removeprefix("test").lstrip("_") or name


def is_qualified(name: str) -> bool:
    return _QUALIFIER.match(name) is not None


def share_a_word(one: Words, other: Words) -> bool:
    return any(word.isalpha() for word in set(one).intersection(other) - _FILLERS)


def likeness(one: str, other: str) -> float:
    """From 0 to 1: how much two names share of their letters. Sharing words can raise it."""
    before, after = ("".join(words_of_test(name))[:_MOST_LETTERS] for name in (one, other))
    letters = SequenceMatcher(None, before, after).ratio()
    first, second = ([word for word in words_of_test(name) if word not in _FILLERS] for name in (one, other))
    fewer, more = sorted((set(first), set(second)), key=len)
    if 2 * len(fewer & more) > len(fewer | more) or (fewer and fewer <= more):
        return max(letters, ALIKE)
    shares_an_end = len(first) > 1 and (first[:2] == second[:2] or first[-2:] == second[-2:])
    return max(letters, AKIN) if shares_an_end else letters


def are_alike(one: str, other: str) -> bool:
    return likeness(one, other) >= ALIKE


def _words(name: str, affixes: frozenset[str]) -> Words:
    words = [word.lower() for word in _WORD.findall(name.removeprefix(_SKIP_PREFIX))]
    start, end = 0, len(words)
    while end - start > 1 and words[start] in affixes:
        start += 1
    while end - start > 1 and words[end - 1] in affixes:
        end -= 1
    return tuple(words[start:end])
