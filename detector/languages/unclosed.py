"""Block comments that nothing closes. A grammar searches to the end of the file from each, which takes squared time."""


def with_one_unclosed(source: bytes, opener: bytes, closer: bytes, line_comment: bytes) -> bytes:
    """The first stays, as the error that it is. The other lines that begin so become line comments of equal length."""
    first = source.find(b"\n" + opener, source.rfind(closer) + 1) + 1
    if not first:
        return source
    return source[:first] + source[first:].replace(b"\n" + opener, b"\n" + line_comment.ljust(len(opener)))
