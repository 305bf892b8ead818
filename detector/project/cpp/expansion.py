"""Expands macros as the preprocessor does, within a budget."""

from collections.abc import Callable
from functools import lru_cache

from detector.languages.cpp.facts import Define
from detector.languages.cpp.tokens import spelled, tokens_of
from detector.project.budget import Budget, TooLargeError

Lookup = Callable[[str], Define | None]

_TOKENS_PER_USE = 200_000
_TOKENS_PER_SCAN = 20_000_000
_DEEPEST_NESTING = 60
# Stands in the stream of tokens where a macro's replacement ends, before that macro's name.
_END = "\0"


class Expander:
    def __init__(self) -> None:
        self._of_scan = Budget(_TOKENS_PER_SCAN)
        self._of_use = Budget(0)

    def expand(self, tokens: list[str], lookup: Lookup) -> list[str]:
        """Raises TooLargeError."""
        with self._of_scan.share(_TOKENS_PER_USE) as self._of_use:
            return self._expand(tokens, lookup, set(), 0)

    def _expand(self, tokens: list[str], lookup: Lookup, active: set[str], depth: int) -> list[str]:
        if depth > _DEEPEST_NESTING:
            raise TooLargeError
        pending, done = tokens[::-1], []
        while pending:
            token = pending.pop()
            if token[0] == _END:
                active.discard(token[1:])
                continue
            define = None if token in active else lookup(token)
            arguments = None if define is None or define.parameters is None else self._take_arguments(pending, active)
            if define is None or (define.parameters is not None and arguments is None):
                done.append(token)
                continue
            replacement = self._substituted(
                define, arguments or [], lambda argument: self._expand(argument, lookup, active, depth + 1)
            )
            active.add(token)
            pending += [_END + token, *reversed(replacement)]
        return done

    def _take_arguments(self, pending: list[str], active: set[str]) -> list[list[str]] | None:
        while pending and pending[-1][0] == _END:
            active.discard(pending.pop()[1:])
        if pending[-1:] != ["("]:
            return None
        pending.pop()
        arguments: list[list[str]] = [[]]
        depth = 1
        while pending:
            token = pending.pop()
            depth += (token == "(") - (token == ")")
            if depth == 0:
                break
            if token[0] == _END:
                active.discard(token[1:])
            elif token == "," and depth == 1:
                arguments.append([])
            else:
                arguments[-1].append(token)
        self._of_use.spend(sum(map(len, arguments)))
        return arguments

    def _substituted(
        self, define: Define, arguments: list[list[str]], expand: Callable[[list[str]], list[str]]
    ) -> list[str]:
        bound = _bound(define.parameters or (), arguments)
        body = _tokens_of_replacement(define.replacement or "")
        result: list[str] = []
        # Whether the left side of a `##` here would be an empty argument.
        was_empty = True
        for before, token, after in zip(["", *body], body, [*body[1:], ""], strict=False):
            if token == "##" or (token == "#" and after in bound):
                continue
            if token not in bound:
                piece = [token]
            elif before == "#":
                piece = ['"' + spelled(bound[token]).replace("\\", "\\\\").replace('"', '\\"') + '"']
            else:
                piece = bound[token] if "##" in (before, after) else expand(bound[token])
            self._of_use.spend(len(piece) + 1)
            if before == "##" and not was_empty and piece and result[-1] != ",":
                result[-1:] = [result[-1] + piece[0], *piece[1:]]
                self._of_use.spend(len(result[-len(piece)]) // 8)
            else:
                result += piece
            was_empty = not piece and (was_empty or before != "##")
        return result


@lru_cache(maxsize=4096)
def _tokens_of_replacement(replacement: str) -> list[str]:
    return tokens_of(replacement)


def _bound(parameters: tuple[str, ...], arguments: list[list[str]]) -> dict[str, list[str]]:
    bound = {}
    for at, parameter in enumerate(parameters):
        if parameter.endswith("..."):
            rest = [token for argument in arguments[at:] for token in (",", *argument)][1:]
            bound[parameter.removesuffix("...") or "__VA_ARGS__"] = rest
        elif parameter:
            bound[parameter] = arguments[at] if at < len(arguments) else []
    return bound
