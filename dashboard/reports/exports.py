"""Tables as CSV: `?format=csv` on a page's own address, with `&table=NAME` where it has several.

A view answers `csv_response(...)` if `wants_csv(request)`, and its template shows `{% csv_link %}`.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

Row = Sequence[object]

# Without it, Excel reads UTF-8 in the machine's legacy code page.
_BYTE_ORDER_MARK = "\ufeff"
_CHUNK_CHARACTERS = 64 * 1024
# Excel spills what exceeds 32,767 UTF-16 units into another cell, where it could start a formula.
_MAX_CELL_UNITS = 32_000
_MAX_NAME_CHARACTERS = 120
_FORMULA_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"
# A spreadsheet that is set to semicolons or tabs starts a new cell after any of these, whatever the quotes say.
_CELL_START = re.compile(r"(?<=[;\t\r\n])")
# Nearly every cell, so it is spared the rest.
_HARMLESS = re.compile(r"(?:[A-Za-z0-9][^;\t\r\n\0]*)?")


class Table(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Row]


def wants_csv(request: HttpRequest) -> bool:
    return request.GET.get("format") == "csv"


def chosen_table(request: HttpRequest, names: Iterable[str]) -> str:
    """The table that `?table=` names, or the first."""
    known = list(names)
    asked = request.GET.get("table") or known[0]
    if asked not in known:
        raise Http404(f"This page has no such table. Ask for one of: {', '.join(known)}.")
    return asked


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Row]) -> StreamingHttpResponse:
    """`rows` is read while the response is sent, so give a generator over `QuerySet.iterator()`.

    `filename` may hold users' text. A cell is text, a number, a bool, a date, None, or a list or set of those.
    """
    response = StreamingHttpResponse(_chunks(header, rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, _safe_filename(filename)) or "attachment"
    return response


def _safe_filename(name: str) -> str:
    stem = re.sub(r"[^\w.]+", "-", name.removesuffix(".csv")).strip("-.")
    if len(stem) > _MAX_NAME_CHARACTERS:  # The end names the table.
        stem = f"{stem[: _MAX_NAME_CHARACTERS - 30]}-{stem[-29:]}"
    return f"{stem or 'table'}.csv"


def _chunks(header: Sequence[str], rows: Iterable[Row]) -> Iterator[bytes]:
    buffer = io.StringIO()
    buffer.write(_BYTE_ORDER_MARK)
    writer = csv.writer(buffer)
    writer.writerow(map(_cell, header))
    for row in rows:
        writer.writerow(map(_cell, row))
        if buffer.tell() >= _CHUNK_CHARACTERS:
            yield buffer.getvalue().encode(errors="replace")
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if type(value) is str and len(value) <= _MAX_CELL_UNITS // 2 and _HARMLESS.fullmatch(value):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = "".join(map(_defused, _CELL_START.split(_text(value).replace("\0", "\ufffd"))))
    if len(text) > _MAX_CELL_UNITS // 2 and len(units := text.encode("utf-16-le", "replace")) > 2 * _MAX_CELL_UNITS:
        return units[: 2 * _MAX_CELL_UNITS].decode("utf-16-le", "ignore") + "…"
    return text


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        case list() | tuple():
            return ", ".join(map(_text, value))
        case set() | frozenset():
            return ", ".join(sorted(map(_text, value)))
    return str(value)


def _defused(text: str) -> str:
    """Spreadsheets pass over blanks, quotes and invisible characters on their way to a formula's first sign."""
    for character in text:
        if character in _FORMULA_SIGNS:
            return "'" + text
        if character.isprintable() and character not in ' "':
            break
    return text
