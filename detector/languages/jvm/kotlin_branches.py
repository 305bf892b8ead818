"""Which branch of an `if` or a `when` each token of one level stands in."""

from collections.abc import Iterator

from detector.languages.jvm.kotlin_tokens import Token, kind_at, word_at

# Each condition by its offset in the file, with the number of the branch.
Branches = tuple[tuple[int, int], ...]


def branches_among(tokens: list[Token], *, is_when: bool) -> Iterator[Branches]:
    """`is_when` is for the tokens inside the braces of a `when`."""
    arm: Branches = ()
    branch: Branches = ()
    for index, token in enumerate(tokens):
        word = word_at(tokens, index)
        if is_when and token.kind == "->":
            arm, branch = ((tokens[0].start, index),), ()
        elif word == "if" and word_at(tokens, index - 1) != "else":
            branch = ((token.start, index),)
        elif word == "else" and branch:
            branch = ((branch[0][0], index),)
        elif branch and _starts_statement(tokens, index):
            branch = ()
        yield arm + branch


def opens_when(tokens: list[Token], brace: int) -> bool:
    return word_at(tokens, brace - 1 - (kind_at(tokens, brace - 1) == "(")) == "when"


def _starts_statement(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    is_body = word_at(tokens, index - 1) == "else" or word_at(tokens, index - 2) == "if"
    return (token.starts_line or kind_at(tokens, index - 1) == ";") and token.kind not in (".", "{") and not is_body
