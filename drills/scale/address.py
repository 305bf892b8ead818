"""What the drill asks for."""

from typing import Any, NamedTuple

ADMIN, MEMBER = "admin", "member"
# Stands for the number of the list's last page.
LAST = "{last}"


class Address(NamedTuple):
    # With the names of `landmarks.find_landmarks` in braces.
    template: str
    users: tuple[str, ...] = (ADMIN, MEMBER)
    status: int = 200
    # It sends every row, so it is held to linear time and constant memory instead.
    is_download: bool = False
    is_htmx: bool = False


def variants(path: str, *queries: str, **options: Any) -> list[Address]:
    """The path with each query. An empty query is the bare path."""
    return [Address(f"{path}?{query}" if query else path, **options) for query in queries]
