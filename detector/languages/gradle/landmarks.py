"""Where a script's notable words stand, so that the parser can ask what a stretch of tokens holds."""

from bisect import bisect_left
from collections.abc import Set

from detector.languages.gradle.expressions import is_word
from detector.languages.gradle.vocabulary import DECISIVE, is_telling

_CHANGING_SIGNS = frozenset({"=", "+=", "-=", "<<"})
_CHANGING_METHODS = frozenset({"add", "addAll", "put", "remove", "removeAll", "clear"})


class Landmarks:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        definitions = self._positions_of({"def", "fun", "void"})
        own_functions = {tokens[at + 1] for at in definitions if tokens[at + 2] in ("(", ".")}
        self._telling = self._positions_of({*filter(is_telling, set(tokens)), *own_functions})
        self._decisive = self._positions_of(DECISIVE)
        # Of the `x` in `x = …`, `x << …` and `x.add(…)`.
        changed = [at - 1 for at in self._positions_of(_CHANGING_SIGNS)]
        changed += [at - 2 for at in self._positions_of(_CHANGING_METHODS) if tokens[at - 1] == "."]
        self._changed = sorted(at for at in changed if is_word(tokens[at]) and tokens[at - 1] != ".")

    def tells(self, start: int, end: int) -> bool:
        return bool(_between(self._telling, start, end))

    def decides(self, start: int, end: int) -> bool:
        return bool(_between(self._decisive, start, end))

    def changed_names(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._tokens[at] for at in _between(self._changed, start, end)))

    def _positions_of(self, wanted: Set[str]) -> list[int]:
        return [position for position, token in enumerate(self._tokens) if token in wanted]


def _between(positions: list[int], start: int, end: int) -> list[int]:
    return positions[bisect_left(positions, start) : bisect_left(positions, end)]
