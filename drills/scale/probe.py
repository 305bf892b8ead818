"""Makes requests inside a process of its own, whose Django holds one installation."""

import ctypes
import json
import os
import time
import tracemalloc
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db import connection
from django.test import Client

from dashboard.accounts.models import ApiToken
from drills.scale.address import LAST, Address
from drills.scale.landmarks import find_landmarks, find_users, largest_repository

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
def _client(role: str) -> Client:
    user = find_users(largest_repository())[role]
    _, secret = ApiToken.objects.issue(user, "scale drill")
    client = Client(raise_request_exception=False, headers={"host": "localhost", "authorization": f"Bearer {secret}"})
    client.force_login(user)
    # A token's use is noted once a minute, which would add a query to whichever request came then.
    ApiToken.objects.filter(user=user).update(last_used_at="2999-01-01T00:00Z")
    for warming in ("/", "/admin/", "/api/v1/teams"):
        client.get(warming)
    return client


def fill_in(address: Address, role: str) -> str:
    url = address.template.format(last=LAST, **_landmarks())
    return url.replace(LAST, str(_last_page(url.replace(LAST, "1"), role))) if LAST in url else url


def _last_page(first: str, role: str) -> int:
    if first.startswith("/api/"):
        page = _client(role).get(first).json()
        return max(1, ceil(page.get("count", 0) / page.get("page_size", 1)))
    if first.startswith("/admin/"):
        return int(_client(role).get(first).context_data["cl"].paginator.num_pages)  # type: ignore[attr-defined]
    return _PAST_THE_END


def request(url: str, role: str, is_htmx: bool = False) -> Sample:
    client, queries = _client(role), 0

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


def peak_memory(url: str, role: str, traced: bool) -> int:
    """The bytes that the request adds at its peak. In a fork, so that no request reuses what another has freed.

    Resident memory includes the database driver's buffers. `traced` counts only Python's objects, but exactly.
    """
    if "format=csv" in url:
        request(url.replace("format=csv", ""), role)  # Its page, so that the caches are as in a run of all addresses.
    _client(role)
    connection.close()
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, json.dumps((_traced if traced else _resident)(url, role)).encode())
            connection.close()
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as answer:
        text = answer.read()
    os.waitpid(child, 0)
    return int(text)


def _traced(url: str, role: str) -> int:
    tracemalloc.start()
    request(url, role)
    return tracemalloc.get_traced_memory()[1]


def _resident(url: str, role: str) -> int:
    with suppress(AttributeError):  # Only glibc has it.
        ctypes.CDLL(None).malloc_trim(0)  # Or the request would reuse freed memory that still counts as resident.
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = _kilobytes("VmRSS")
    request(url, role)
    return (_kilobytes("VmHWM") - before) * 1024


def _kilobytes(name: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))
