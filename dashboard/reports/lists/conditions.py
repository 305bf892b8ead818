"""A list's filters are written once, as `Q`. The database applies them to downloads, and `matching` to columns."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import JSONField, Lookup, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, StrIndex
from django.db.models.lookups import GreaterThan

from dashboard.reports.columns import ID, Columns, Mask

NOTHING = Q(pk__in=[])

# Each takes what a condition asks for, and gives the test of a row's value.
_TESTS: dict[str, Callable[[Any], Callable[[Any], bool]]] = {
    "in": lambda asked: frozenset(asked).__contains__,
    "isnull": lambda asked: lambda value: (value is None) == asked,
    "contains": lambda asked: lambda value: asked in value,
    "holds": lambda asked: lambda value: asked in value,
}


@JSONField.register_lookup
class Holds(Lookup):
    """A list has this text. SQLite has no JSON `contains`, so look in the JSON, whose non-ASCII may be escaped."""

    lookup_name = "holds"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        text = Cast(self.lhs, TextField())
        escaped, plain = (
            GreaterThan(StrIndex(text, Value(json.dumps(self.rhs, ensure_ascii=escapes))), 0)
            for escapes in (True, False)
        )
        return compiler.compile((escaped | plain).resolve_expression(compiler.query))


def columns_of(rows: QuerySet[Any], fields: Sequence[str], order: Sequence[str]) -> Columns:
    # JSON is read as text, so that only its distinct values are parsed.
    readers: dict[str, Callable[[Any], Any]] = {
        name: json.loads for name in fields if isinstance(field_of(rows, name), JSONField)
    }
    selected = [Cast(name, TextField()) if name in readers else name for name in fields]
    return Columns.of(fields, rows.order_by().values_list(ID, *selected).iterator(), order, readers)


def field_of(rows: QuerySet[Any], name: str) -> Any:
    return rows.query.chain().resolve_ref(name).output_field


def matching(columns: Columns, condition: Q) -> Mask:
    children: list[Any] = condition.children
    parts = [matching(columns, each) if isinstance(each, Q) else _of_lookup(columns, *each) for each in children]
    found, *others = parts or [columns.every_row()]
    for part in others:
        found = found | part if condition.connector == Q.OR else found & part
    return ~found if condition.negated else found


def _of_lookup(columns: Columns, lookup: str, asked: Any) -> Mask:
    name, _, kind = lookup.rpartition("__")
    if name == ID:
        return columns.with_ids(asked)
    if lookup == ID:
        return columns.with_ids([asked])
    if kind == "icontains":
        return columns[name].containing(asked)
    if kind in _TESTS:
        return columns[name].where(_TESTS[kind](asked))
    return columns[lookup].equal_to(asked)
