"""One page of a list, with the addresses of its neighbours."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field

from dashboard.api.filters import Paging
from dashboard.api.schemas import Shape


class Page(Shape):
    count: int = Field(description="The rows that match, on all pages.")
    page: int
    page_size: int
    next: str | None = Field(description="The address of the next page. Null on the last.")
    previous: str | None


def take_page(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], paging: Paging, path: str = "", **pinned: str
) -> tuple[list[Any], dict[str, Any]]:
    """The page's rows, and the fields of `Page`. `path` and `pinned` hold its neighbours to the same scans."""
    count = rows.count() if isinstance(rows, QuerySet) else len(rows)
    last, start = ceil(count / paging.page_size), (paging.page - 1) * paging.page_size

    def address(number: int) -> str | None:
        query = request.GET.copy()
        for name, value in {**pinned, "page": str(number)}.items():
            query[name] = value
        url = request.build_absolute_uri(f"{path or request.path}?{query.urlencode(safe='/:')}")
        return url if 1 <= number <= last else None

    return list(rows[start : start + paging.page_size]) if start < count else [], {
        "count": count,
        "page": paging.page,
        "page_size": paging.page_size,
        "next": address(paging.page + 1),
        "previous": address(min(paging.page - 1, last)),
    }
