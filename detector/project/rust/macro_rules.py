"""Applies a `macro_rules!` definition to its arguments. It only rearranges tokens, and runs nothing."""

from typing import NamedTuple

from detector.languages.rust.tokens import GROUP, INVISIBLE, WORD, Text, Token, text_at
from detector.project.budget import Budget
from detector.project.rust.fragments import INDIVISIBLE, fragment_end

_REPEATERS = ("*", "+", "?")


class Variable(NamedTuple):
    name: str
    # Empty in a rule's output.
    fragment: str
    written: list[Token]


class Repetition(NamedTuple):
    parts: "list[Part]"
    separator: list[Token]
    repeater: str
    names: frozenset[str]


class Brackets(NamedTuple):
    token: Token
    parts: "list[Part]"


class Rounds(NamedTuple):
    """What a variable matched in each round of a repetition."""

    each: "list[Match]"


Part = Token | Variable | Repetition | Brackets
Match = list[Token] | Rounds
Matches = dict[str, Match]


class Macro:
    def __init__(self, rules: Text) -> None:
        groups = [token for token in rules.tokens() if token.kind == GROUP]
        self._rules = [
            (_parts(pattern.contents(), is_pattern=True), _parts(output.contents(), is_pattern=False))
            for pattern, output in zip(groups[::2], groups[1::2], strict=False)
        ]

    def expand(self, arguments: list[Token], budget: Budget) -> list[Token] | None:
        """None if no rule fits."""
        for pattern, output in self._rules:
            matches: Matches = {}
            if _match(pattern, arguments, 0, matches, budget) == len(arguments):
                return _fill(output, matches, budget)
        return None


def _parts(tokens: list[Token], *, is_pattern: bool) -> list[Part]:
    parts: list[Part] = []
    at = 0
    while at < len(tokens):
        token, start = tokens[at], at
        at += 1
        if token.kind == GROUP and (is_pattern or "$" in token.inner_text()):
            parts.append(Brackets(token, _parts(token.contents(), is_pattern=is_pattern)))
        elif token.text == "$" and text_at(tokens, at) == "(":
            inner = _parts(tokens[at].contents(), is_pattern=is_pattern)
            ends = range(at + 1, min(at + 4, len(tokens)))
            end = next((end for end in ends if tokens[end].text in _REPEATERS), at)
            parts.append(Repetition(inner, tokens[at + 1 : end], tokens[end].text, _names(inner)))
            at = end + 1
        elif token.text == "$" and at < len(tokens) and tokens[at].kind == WORD:
            fragment = text_at(tokens, at + 2) or "" if is_pattern and text_at(tokens, at + 1) == ":" else ""
            parts.append(Variable(tokens[at].text, fragment, tokens[start : at + 1]))
            at += 3 if fragment else 1
        else:
            parts.append(token)
    return parts


def _names(parts: list[Part]) -> frozenset[str]:
    names: set[str] = set()
    for part in parts:
        if isinstance(part, Variable):
            names.add(part.name)
        elif isinstance(part, Repetition):
            names |= part.names
        elif isinstance(part, Brackets):
            names |= _names(part.parts)
    return frozenset(names)


def _match(parts: list[Part], tokens: list[Token], at: int, matches: Matches, budget: Budget) -> int | None:
    """The position after what the parts match."""
    for part in parts:
        end: int | None = None
        if isinstance(part, Repetition):
            end = _match_rounds(part, tokens, at, matches, budget)
        elif isinstance(part, Variable):
            end = fragment_end(part.fragment, tokens, at)
            found = tokens[at : end or at]
            if part.fragment in INDIVISIBLE and len(found) > 1:
                found = [found[0]._replace(kind=GROUP, text=INVISIBLE, made=found)]
            matches[part.name] = found
        elif isinstance(part, Brackets):
            if text_at(tokens, at) == part.token.text:
                inner = tokens[at].contents()
                budget.spend(len(inner))
                end = at + 1 if _match(part.parts, inner, 0, matches, budget) == len(inner) else None
        elif text_at(tokens, at) == part.text:
            end = at + 1
        budget.spend(1 + (end or at) - at)
        if end is None:
            return None
        at = end
    return at


def _match_rounds(part: Repetition, tokens: list[Token], at: int, matches: Matches, budget: Budget) -> int | None:
    rounds: list[Matches] = []
    while at < len(tokens) and not (rounds and part.repeater == "?"):
        found: Matches = {}
        end = _match([*part.separator, *part.parts] if rounds else part.parts, tokens, at, found, budget)
        if end is None or end == at:
            break
        rounds.append(found)
        at = end
    for name in part.names:
        matches[name] = Rounds([found[name] for found in rounds])
    return at if rounds or part.repeater != "+" else None


def _fill(parts: list[Part], matches: Matches, budget: Budget) -> list[Token]:
    output: list[Token] = []
    for part in parts:
        if isinstance(part, Repetition):
            made = _fill_rounds(part, matches, budget)
        elif isinstance(part, Variable):
            found = matches.get(part.name)
            made = found if isinstance(found, list) else part.written
        elif isinstance(part, Brackets):
            made = [part.token._replace(made=_fill(part.parts, matches, budget))]
        else:
            made = [part]
        budget.spend(1 + sum(_weight(token) for token in made))
        output += made
    return output


def _weight(token: Token) -> int:
    """A group that is handed on twice is written out twice in the end."""
    return 1 + sum(map(_weight, token.made)) if token.made else 1


def _fill_rounds(part: Repetition, matches: Matches, budget: Budget) -> list[Token]:
    repeated = {name: found.each for name in part.names if isinstance(found := matches.get(name), Rounds)}
    output: list[Token] = []
    for number in range(min(map(len, repeated.values()), default=0)):
        output += part.separator if number else []
        output += _fill(part.parts, matches | {name: each[number] for name, each in repeated.items()}, budget)
    return output
