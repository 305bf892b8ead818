"""Matching inside two suites that are known to be one."""

from collections.abc import Hashable

from detector.compare.entries import Entry, Key, grouped, pair, pair_unique, unpaired
from detector.compare.names import without_prefix

# What tells overloads and repeated titles apart, surest first.
_SAME_BODY: tuple[Key, ...] = (
    lambda entry: (entry.row.fingerprint, entry.row.status, entry.row.framework, entry.row.parameterized),
    lambda entry: entry.row.fingerprint or None,
)
_SAME_SHAPE: tuple[Key, ...] = (
    lambda entry: (entry.row.status, entry.row.framework, entry.row.parameterized),
    lambda entry: (entry.row.status, entry.row.parameterized),
    lambda entry: entry.row.status,
    lambda entry: entry.row.parameterized,
    lambda entry: (),
)


def match_within(olds: list[Entry], news: list[Entry], old_depth: int, new_depth: int) -> None:
    """A depth is how many of a test's suite names are the suite's own. The rest are those of nested ones."""

    def nested(entry: Entry) -> tuple[str, ...]:
        return entry.row.suite[new_depth if entry.is_new else old_depth :]

    def address(entry: Entry) -> Hashable:
        return nested(entry), entry.row.name

    def encloses(old: Entry, new: Entry) -> bool:
        return all(one == other for one, other in zip(nested(old), nested(new), strict=False))

    def is_open() -> bool:
        return bool(unpaired(olds) and unpaired(news))

    pair_unique(olds, news, address)
    if not is_open():
        return
    _pair_namesakes(olds, news, address, _SAME_BODY)
    # Before the remaining namesakes are paired by their order, since one of them may have been renamed.
    pair_unique(unpaired(olds), unpaired(news), lambda entry: _with_body(entry, nested(entry), entry.words))
    pair_unique(olds, news, lambda entry: _with_body(entry, nested(entry)))
    _pair_namesakes(olds, news, address, _SAME_SHAPE)
    if not is_open():
        return
    pair_unique(unpaired(olds), unpaired(news), lambda entry: _with_body(entry, entry.words))
    pair_unique(unpaired(olds), unpaired(news), lambda entry: (nested(entry), entry.words))
    pair_unique(unpaired(olds), unpaired(news), lambda entry: (nested(entry), without_prefix(entry.row.name)))
    _pair_renamed_overloads(olds, news, lambda entry: (nested(entry), entry.words))
    pair_unique(olds, news, _with_body)
    # Sibling groups often repeat a name, so a name alone follows a test only inwards or outwards.
    pair_unique(olds, news, lambda entry: entry.words, encloses)


def _with_body(entry: Entry, *more: Hashable) -> Hashable | None:
    return (entry.body, *more) if entry.body else None


def _pair_namesakes(olds: list[Entry], news: list[Entry], name: Key, likenesses: tuple[Key, ...]) -> None:
    """Rows of one name are one test to a runner's report, so those that nothing tells apart pair in their order."""
    for likeness in likenesses:

        def key(entry: Entry, likeness: Key = likeness) -> Hashable | None:
            return None if (value := likeness(entry)) is None else (name(entry), value)

        new_groups = grouped(unpaired(news), key)
        for value, group in grouped(unpaired(olds), key).items():
            for old, new in zip(group, new_groups.get(value, ()), strict=False):
                pair(old, new)


def _pair_renamed_overloads(olds: list[Entry], news: list[Entry], name: Key) -> None:
    """Overloads that all changed their spelling in the same way."""
    new_groups = grouped(unpaired(news), name)
    for value, group in grouped(unpaired(olds), name).items():
        others = new_groups.get(value, [])
        if all(len({entry.row.name for entry in entries}) == 1 for entries in (group, others)):
            _pair_namesakes(group, others, name, _SAME_BODY + _SAME_SHAPE)
