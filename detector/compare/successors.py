"""Which suite of the new report an old one has become."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice, product

from detector.compare.entries import unpaired
from detector.compare.ledger import File
from detector.compare.suites import Score, Suite, score_of, suites_of
from detector.spill import Shelf, in_groups

# A clue that more suites than this share points at none of them. The bound keeps matching near linear.
MOST_SUITES_FOR_A_CLUE = 8
# Each round settles the suites whose rivals the last one took away.
ROUNDS = 3

# An old suite and a new one, each by its `start`.
Pair = tuple[int, int]


def successors(files: Iterable[File], depth: int | None) -> Iterator[tuple[Suite, Suite]]:
    """Each suite that is gone, with the new one that is its best match and has no other as good."""
    with closing(Shelf(Suite)) as suites, closing(Shelf(bool)) as folder_moves:
        for file in files:
            for suite in _gone_or_come(file, depth):
                suites[suite.start] = suite
        for _ in range(ROUNDS):
            found = 0
            for old, new in _mutual_best(_scores(suites, folder_moves)):
                before, after = suites.pop(old), suites.pop(new)
                if before.label == after.label:
                    folder_moves[before.folder, after.folder] = True
                found += 1
                yield before, after
            if not found:
                return


def _gone_or_come(file: File, depth: int | None) -> Iterator[Suite]:
    olds, news = (suites_of(entries, depth) for entries in file)
    for suites, others in ((olds, news), (news, olds)):
        for names, entries in suites.items():
            if names not in others and len(unpaired(entries)) == len(entries):
                yield Suite.of(names, entries)


def _scores(suites: Shelf[Suite], folder_moves: Shelf[bool]) -> Iterator[tuple[Score, Pair]]:
    for pairs in in_groups(((pair[0], pair) for pair in _candidates(suites.values())), Pair):
        olds, news = zip(*set(pairs), strict=True)
        before = suites[olds[0]]
        for after in (suites[new] for new in news):
            if score := score_of(before, after, folder_moves):
                yield score, (before.start, after.start)


def _candidates(suites: Iterable[Suite]) -> Iterator[Pair]:
    """Once for each clue that they share."""
    by_clue = ((clue, (suite.is_new, suite.start)) for suite in suites for clue in suite.clues())
    for group in in_groups(by_clue, tuple[bool, int]):
        holders: tuple[list[int], list[int]] = ([], [])
        for is_new, start in islice(group, 2 * MOST_SUITES_FOR_A_CLUE + 1):
            holders[is_new].append(start)
        if max(map(len, holders)) <= MOST_SUITES_FOR_A_CLUE:
            yield from product(*holders)


def _mutual_best(scores: Iterable[tuple[Score, Pair]]) -> Iterator[Pair]:
    by_suite = ((suite, (score, pair)) for score, pair in scores for suite in pair)
    choices = filter(None, map(_sole_best, in_groups(by_suite, tuple[Score, Pair])))
    for first, *others in in_groups(((pair, pair) for pair in choices), Pair):
        if others:
            yield first


def _sole_best(scores: Iterable[tuple[Score, Pair]]) -> Pair | None:
    (best, pair), *others = sorted(scores, reverse=True)
    return None if others and others[0][0] == best else pair
