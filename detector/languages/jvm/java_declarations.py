"""The walk over the declarations of a parsed Java file."""

import re
from typing import TYPE_CHECKING, NamedTuple

from detector.languages.fingerprint import fingerprint
from detector.languages.grammars import line_of, text_of
from detector.languages.jvm import java_bodies
from detector.languages.jvm.facts import (
    ABSTRACT,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    Annotation,
    Field,
    Import,
    JvmFacts,
    Kind,
    Method,
    TypeDeclaration,
    is_hook,
    simple_name,
)
from detector.languages.jvm.java_outline import Outline
from detector.languages.jvm.java_text import decode_string
from detector.languages.jvm.names import Qualifier

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS: dict[str, Kind] = {
    "class_declaration": "class",
    "record_declaration": "class",
    "interface_declaration": "interface",
    "annotation_type_declaration": "annotation",
    "enum_declaration": "enum",
}
_MODIFIERS = {"public": PUBLIC, "protected": PROTECTED, "private": PRIVATE, "static": STATIC, "abstract": ABSTRACT}
_COMMENTS = ("line_comment", "block_comment")
_HOLDERS_OF_CODE = ("constructor_declaration", "compact_constructor_declaration", "block", "static_initializer")
_NOT_THE_NAME = re.compile(r"<.*>|@[\w.]+(?:\(.*\))?|/\*.*?\*/|//[^\n]*|\s+", re.DOTALL)


class _Header(NamedTuple):
    modifiers: int
    parameters: tuple[str, ...]
    returns: str
    # Their lines count from that of the method's name.
    annotations: tuple[Annotation, ...]
    is_hook: bool


# By the text before and after the name. Most test methods differ in nothing else.
_HEADERS: dict[tuple[bytes, bytes], _Header] = {}
_MOST_HEADERS = 5000


class JavaDeclarations:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._facts = JvmFacts(outline.package, imports=list(outline.imports))

    def read(self, root: "Node") -> JvmFacts:
        facts = self._facts
        # A stack instead of recursion, since nesting has no limit.
        pending: list[tuple[Node, int | None]] = [(node, None) for node in reversed(root.children)]
        while pending:
            node, outer = pending.pop()
            kind = node.type
            if kind == "method_declaration" and outer is not None:
                self._add_method(node, facts.types[outer])
            elif kind in ("field_declaration", "constant_declaration") and outer is not None:
                self._add_field(node, facts.types[outer])
            elif kind in _KINDS:
                self._add_type(node, outer)
                if body := node.child_by_field_name("body"):
                    pending += [(member, len(facts.types) - 1) for member in reversed(body.named_children)]
            elif kind in ("enum_body_declarations", "ERROR"):
                pending += [(member, outer) for member in reversed(node.named_children)]
            elif kind in _HOLDERS_OF_CODE or kind in ("enum_constant", "method_declaration"):
                self._add_local_annotations(self._source_of(node), node)
            elif kind in ("marker_annotation", "annotation"):
                facts.local_annotations.append(_annotation(node))
            elif kind == "import_declaration":
                facts.imports.append(Import(_imported_name(node), line_of(node)))
            elif kind == "package_declaration":
                facts.package = _imported_name(node)
        source = self._outline.source
        facts.called_test_names = java_bodies.called_test_names(source)
        facts.class_literals = java_bodies.class_literals(source)
        if any(method.name == "suite" for declared in facts.types for method in declared.methods):
            facts.suite_members = tuple(java_bodies.suite_members(source))
        Qualifier(facts).qualify_all()
        return facts

    def _add_type(self, node: "Node", outer: int | None) -> None:
        kind = _KINDS[node.type]
        modifiers, annotations = _modifiers(node)
        if kind in ("interface", "annotation"):
            modifiers |= ABSTRACT
        if outer is not None and self._facts.types[outer].kind in ("interface", "annotation"):
            modifiers |= STATIC | PUBLIC
        elif outer is not None and node.type != "class_declaration":
            modifiers |= STATIC
        superclass = ""
        interfaces: list[str] = []
        for child in node.named_children:
            if child.type == "superclass":
                superclass = "".join(_type_names(child))
            elif child.type in ("super_interfaces", "extends_interfaces"):
                interfaces += [name for type_list in child.named_children for name in _type_names(type_list)]
        name = node.child_by_field_name("name") or node
        self._facts.types.append(
            TypeDeclaration(
                text_of(name), line_of(name), kind, modifiers, outer, superclass, tuple(interfaces), annotations, [], []
            )
        )

    def _add_method(self, node: "Node", owner: TypeDeclaration) -> None:
        name, body_node = node.child_by_field_name("name"), node.child_by_field_name("body")
        body = b""
        header_end = node.end_byte
        if body_node is not None:
            header_end = body_node.start_byte
            body = self._outline.bodies.get(header_end) or self._source_of(body_node)
            if b"@" in body:
                self._add_local_annotations(body, body_node)
        if name is None:
            return
        text = self._outline.text
        name_start, name_end = name.byte_range
        line = name.start_point[0] + 1
        shape = text[node.start_byte : name_start], text[name_end:header_end]
        modifiers, parameters, returns, annotations, needs_calls = _HEADERS.get(shape) or _read_header(
            node, shape, line
        )
        if modifiers & PRIVATE and not annotations:
            return
        if owner.kind == "interface":
            modifiers |= (0 if modifiers & PRIVATE else PUBLIC) | (0 if body else ABSTRACT)
        placed = tuple([Annotation(found.name, line + found.line, found.arguments) for found in annotations])
        method = Method(
            text[name_start:name_end].decode(errors="replace"), line, modifiers, parameters, returns, placed
        )
        method.has_empty_body, method.opening = java_bodies.opening_of(body)
        if not method.has_empty_body:
            method.fingerprint = fingerprint(body)
        if needs_calls:
            method.calls = java_bodies.calls_in(body)
        owner.methods.append(method)

    def _add_field(self, node: "Node", owner: TypeDeclaration) -> None:
        if b"@" not in self._source_of(node):
            return
        annotations = _modifiers(node)[1]
        for declarator in node.children_by_field_name("declarator"):
            self._add_local_annotations(self._source_of(declarator), declarator)
            name = declarator.child_by_field_name("name")
            if annotations and name is not None:
                field = Field(text_of(name), line_of(name), _field_type(node, declarator), annotations)
                value = declarator.child_by_field_name("value")
                if value is not None and value.type == "method_invocation":
                    field.made_of = java_bodies.classes_used_in(self._source_of(value))
                owner.fields.append(field)

    def _add_local_annotations(self, code: bytes, node: "Node") -> None:
        if b"@" in code:
            found = java_bodies.annotations_in(code, line_of(node))
            self._facts.local_annotations += [Annotation(name, line) for name, line in found]

    def _source_of(self, node: "Node") -> bytes:
        return self._outline.source_between(node.start_byte, node.end_byte)


def _read_header(node: "Node", shape: tuple[bytes, bytes], line: int) -> _Header:
    modifiers, annotations = _modifiers(node)
    for annotation in annotations:
        annotation.line -= line
    parameters = _parameter_types(node.child_by_field_name("parameters"))
    header = _Header(
        modifiers, parameters, _erased(node.child_by_field_name("type")), annotations, is_hook(annotations)
    )
    if len(_HEADERS) >= _MOST_HEADERS:
        _HEADERS.clear()
    if not node.has_error:
        _HEADERS[shape] = header
    return header


def _modifiers(declaration: "Node") -> tuple[int, tuple[Annotation, ...]]:
    first = declaration.child(0)
    if first is None or first.type != "modifiers":
        return 0, ()
    modifiers = 0
    annotations = []
    for child in first.children:
        kind = child.type
        if kind in _MODIFIERS:
            modifiers |= _MODIFIERS[kind]
        elif kind in ("marker_annotation", "annotation"):
            annotations.append(_annotation(child))
    return modifiers, tuple(annotations)


def _annotation(node: "Node") -> Annotation:
    annotation = Annotation(_erased(node.child_by_field_name("name")), line_of(node))
    if arguments := node.child_by_field_name("arguments"):
        for argument in arguments.named_children:
            if argument.type == "element_value_pair":
                key = text_of(argument.child_by_field_name("key"))
                annotation.arguments[key] = _values(argument.child_by_field_name("value"))
            elif argument.type not in _COMMENTS:
                annotation.arguments["value"] = _values(argument)
    return annotation


def _imported_name(node: "Node") -> str:
    parts = [child for child in node.named_children if child.type in ("identifier", "scoped_identifier", "asterisk")]
    return ".".join(map(_erased, parts))


def _erased(node: "Node | None") -> str:
    """A type's name without type arguments, annotations and layout."""
    text = text_of(node)
    return text if text.isidentifier() else _NOT_THE_NAME.sub("", text)


def _type_names(holder: "Node") -> list[str]:
    return [_erased(child) for child in holder.named_children if child.type not in _COMMENTS]


def _parameter_types(parameters: "Node | None") -> tuple[str, ...]:
    if parameters is None or not parameters.named_child_count:
        return ()
    types = []
    for parameter in parameters.named_children:
        if parameter.type == "formal_parameter":
            brackets_after_name = _erased(parameter.child_by_field_name("dimensions"))
            types.append(simple_name(_erased(parameter.child_by_field_name("type"))) + brackets_after_name)
        elif parameter.type == "spread_parameter":
            element = next((child for child in parameter.named_children if child.type != "modifiers"), None)
            types.append(simple_name(_erased(element)) + "[]")
    return tuple(types)


def _field_type(field: "Node", declarator: "Node") -> str:
    """The class that the field is made of, which says more than an interface that it is declared as."""
    value = declarator.child_by_field_name("value")
    is_created = value is not None and value.type == "object_creation_expression"
    return _erased((value if value is not None and is_created else field).child_by_field_name("type"))


def _values(node: "Node | None") -> tuple[str, ...]:
    if node is None:
        return ()
    elements = node.named_children if node.type == "element_value_array_initializer" else [node]
    return tuple(_value(element) for element in elements if element.type not in _COMMENTS)


def _value(node: "Node") -> str:
    if node.type == "class_literal":
        return _erased(node).removesuffix(".class")
    strings = []
    rest: Node | None = node
    while rest is not None and rest.type == "binary_expression":
        strings.append(rest.child_by_field_name("right"))
        rest = rest.child_by_field_name("left")
    strings.append(rest)
    if all(string is not None and string.type == "string_literal" for string in strings):
        return "".join(decode_string(text_of(string)) for string in reversed(strings))
    return " ".join(text_of(node).split())
