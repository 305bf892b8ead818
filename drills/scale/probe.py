"""Makes requests inside a process of its own, whose Django holds one installation."""

import time
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db import connection
from django.test import Client

from dashboard.accounts.models import ApiToken
from drills.scale.address import ADMIN, LAST, MEMBER, Address
from drills.scale.landmarks import find_landmarks, find_users, largest_repository
from drills.scale.upheavals import UPHEAVALS, scan_after

# Pages answer a number past their end with their last.
_PAST_THE_END = 1_000_000


class Sample(NamedTuple):
    status: int
    queries: int
    size: int
    seconds: float
    # Of this process, and of its PostgreSQL backend.
    cpu_seconds: float


@cache
def _landmarks() -> dict[str, str]:
    return {name: quote(str(value)) for name, value in find_landmarks(largest_repository()).items()}


@cache
def client_of(role: str) -> Client:
    user = find_users(largest_repository())[role]
    _, secret = ApiToken.objects.issue(user, "scale drill")
    client = Client(raise_request_exception=False, headers={"host": "localhost", "authorization": f"Bearer {secret}"})
    client.force_login(user)
    # A token's use is noted once a minute, which would add a query to whichever request came then.
    ApiToken.objects.filter(user=user).update(last_used_at="2999-01-01T00:00Z")
    client.get("/api/v1/teams")  # It loads the code, and reads next to nothing.
    return client


def warm_up() -> None:
    for role in (ADMIN, MEMBER):
        for url in ("/", "/admin/"):
            client_of(role).get(url)


def fill_in(address: Address, role: str) -> str:
    scans = {name: scan_after(name) for name in UPHEAVALS if name in address.template}
    url = address.template.format(last=LAST, **_landmarks(), **scans)
    return url.replace(LAST, str(_last_page(url.replace(LAST, "1"), role))) if LAST in url else url


def _last_page(first: str, role: str) -> int:
    if first.startswith("/api/"):
        page = client_of(role).get(first).json()
        return max(1, ceil(page.get("count", 0) / page.get("page_size", 1)))
    if first.startswith("/admin/"):
        return int(client_of(role).get(first).context_data["cl"].paginator.num_pages)  # type: ignore[attr-defined]
    return _PAST_THE_END


def request(url: str, role: str, is_htmx: bool = False) -> Sample:
    client, queries = client_of(role), 0

    def count(execute: Any, *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    cpu_start, start = _cpu_seconds(), time.perf_counter()
    with connection.execute_wrapper(count):
        response: Any = client.get(url, headers={"hx-request": "true"} if is_htmx else {})
        size = sum(map(len, response.streaming_content)) if response.streaming else len(response.content)
    seconds = time.perf_counter() - start
    return Sample(response.status_code, queries, size, seconds, _cpu_seconds() - cpu_start)


def _cpu_seconds() -> float:
    seconds = time.process_time()
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        with suppress(OSError):
            schedule = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
            seconds += int(schedule.split()[0]) / 1e9
    return seconds
