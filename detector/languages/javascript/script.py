"""Reads a script: a sketch where it shows no sign of tests, and otherwise its syntax tree, reduced."""

import re
from collections.abc import Callable
from functools import partial

from tree_sitter import Node, Parser

from detector.languages.base import Reader
from detector.languages.generated import refuse_generated, refuse_minified
from detector.languages.javascript import outline, signs
from detector.languages.javascript.facts import Script
from detector.languages.javascript.modules import ModuleReader
from detector.languages.unclosed import with_one_unclosed

# The grammars to try on a text, the likeliest first.
Parsers = Callable[[bytes], tuple[Parser, ...]]

_NOT_CODE = frozenset({"comment", "string_fragment", "string", "template_string", "regex_pattern", "jsx_text"})
_SPACE = re.compile(rb"\s")
_MOST_HELPER_CHECKS = 500


def reader_with(parsers: Parsers) -> Reader:
    return Reader(facts_type=Script, read=partial(_read, parsers), read_whole=partial(_parse, parsers, is_whole=True))


def _read(parsers: Parsers, source: bytes) -> Script:
    refuse_generated(source)
    refuse_minified(source)
    if signs.shows_tests(source):
        return _parse(parsers, source, is_whole=False)
    return Script(
        imports=signs.loaded_files(source),
        gathers_files=signs.gathers_files(source),
        # Only a program can be started by a script, and nearly every program reads `process`.
        names_runner=b"process" in source and signs.names_runner(source),
    )


def _parse(parsers: Parsers, source: bytes, *, is_whole: bool) -> Script:
    source = with_one_unclosed(source, b"/*", b"*/", b"//")
    reader = ModuleReader(source, is_whole=is_whole)
    spans = [] if is_whole else outline.bodies_of_tests(source, reader.offsets)
    root = outline.parse_around(parsers(source)[0], source, spans) if spans else None
    if root is None or root.has_error:
        root, spans = _best_tree(parsers, source), []
    script = reader.script(root)
    script.imports = signs.loaded_files(source) | script.imports
    script.helpers = _helpers(source, root, spans)
    script.gathers_files = signs.gathers_files(source)
    script.names_runner = signs.names_runner(source)
    script.has_inline_tests = b"import.meta.vitest" in source
    return script


def _best_tree(parsers: Parsers, source: bytes) -> Node:
    roots = []
    for parser in parsers(source):
        root = parser.parse(source).root_node
        if not root.has_error:
            return root
        roots.append(root)
    return min(roots, key=_broken_bytes)


def _broken_bytes(root: Node) -> int:
    broken, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            broken += node.end_byte - node.start_byte + 1
        else:
            pending += [child for child in node.children if child.has_error]
    return broken


def _helpers(source: bytes, root: Node, spans: list[outline.Span]) -> dict[str, int]:
    found: dict[str, int] = {}
    checks = 0
    for use in signs.helper_uses(source):
        name, at = _SPACE.sub(b"", use[0]).decode(), use.start()
        if name not in found and (checks := checks + 1) <= _MOST_HELPER_CHECKS and _is_code(source, root, spans, at):
            found[name] = source.count(b"\n", 0, at) + 1
    return found


def _is_code(source: bytes, root: Node, spans: list[outline.Span], offset: int) -> bool:
    node = root.descendant_for_byte_range(offset, offset + 1)
    span = outline.span_around(spans, offset)
    return node is not None and node.type not in _NOT_CODE and (not span or outline.seems_code(source, span, offset))
