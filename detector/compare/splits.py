"""A test whose body changed on the way follows, by its name, the others that went from its suite to one other."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from detector.compare.entries import Address, Entry, grouped, unpaired
from detector.compare.ledger import Ledger
from detector.compare.suites import suites_of
from detector.spill import in_groups

# So many tests that went the same way show that a suite was split or merged.
FEWEST_TESTS_OF_A_SPLIT = 2


class Waiting(NamedTuple):
    """The unpaired tests of one name in one suite."""

    is_new: bool
    # Of the first.
    number: int
    is_alone: bool


def follow_splits(ledger: Ledger) -> None:
    """Pairs two tests if each has the other as its only offer."""
    for offers in in_groups(_offers(ledger), tuple[int, int, bool]):
        match list(islice(offers, 2)):
            case [(old, new, True)]:
                ledger.pair(old, new)


def _offers(ledger: Ledger) -> Iterator[tuple[int, tuple[int, int, bool]]]:
    """By old test: its number, that of a new one which it may have become, and whether that has no other offer."""
    for meeting in map(list, in_groups(_destinations(ledger), Waiting)):
        olds = [each for each in meeting if not each.is_new]
        for new in (each for each in meeting if each.is_new):
            for old in olds:
                yield old.number, (old.number, new.number, len(olds) == 1 and old.is_alone and new.is_alone)


def _destinations(ledger: Ledger) -> Iterator[tuple[Hashable, Waiting]]:
    """By new suite and name: the tests that wait there, and the old ones that may have gone there."""
    for file in ledger.open_files():
        for side in file:
            for entries in suites_of(side, None).values():
                if not (waiting := grouped(unpaired(entries), lambda entry: entry.words)):
                    continue
                is_new = entries[0].is_new
                for end in [entries[0].address] if is_new else _routes_from(entries, ledger):
                    for words, namesakes in waiting.items():
                        yield (end, words), Waiting(is_new, namesakes[0].number, len(namesakes) == 1)


def _routes_from(olds: list[Entry], ledger: Ledger) -> list[Address]:
    """The other suites that enough of this one's tests went to."""
    partners = (ledger[old.partner] for old in olds if old.partner is not None)
    went = Counter((new.address, new.suite_size) for new in partners)
    return [
        end
        for (end, size), tests in went.items()
        if end != olds[0].address and (tests >= FEWEST_TESTS_OF_A_SPLIT or 2 * tests >= min(len(olds), size))
    ]
