"""Readers and scans at the same time, and then the comparison with a server at rest."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from time import monotonic, sleep

import httpx

from drills.company import ADMIN, MEMBER
from drills.readers.answers import Claim, holds
from drills.readers.reader import Reader, client_of, sign_in
from drills.readers.uploads import Upload
from tests.system.installation import Installation

MAX_SECONDS = 1800
_TROUBLE_IN_LOG = re.compile(r"^.*(?:\bERROR\b|\bCRITICAL\b|Traceback).*$", re.MULTILINE)


@dataclass
class Outcome:
    queue_seconds: float
    request_seconds: list[float]
    compared: int
    # By the kind of check.
    problems: dict[str, list[str]]


def run_trial(site: Installation, first: list[Upload], queued: list[Upload], reader_count: int) -> Outcome:
    """`first` are scanned beforehand, so that there is something to read."""
    token = site.run("manage", "create_token", MEMBER).stdout.strip()
    client, deadline = client_of(site.url, token), monotonic() + MAX_SECONDS
    sign_in(client, MEMBER)
    for upload in first:
        upload.submit(client)
    failed = _wait_for(client, first, deadline)
    readers = [_reader(site, number, token) for number in range(reader_count)]
    submitted, stop, started = list(first), Event(), monotonic()
    with ThreadPoolExecutor(reader_count) as threads:
        reading = [threads.submit(reader.read, submitted, stop, deadline) for reader in readers]
        try:
            for upload in queued:
                upload.submit(client)
                submitted.append(upload)
            failed += _wait_for(client, queued, deadline)
        finally:
            stop.set()
        queue_seconds = monotonic() - started
    for each in reading:
        each.result()
    claims = set().union(*(reader.claims for reader in readers))
    problems = {
        "errors that readers saw": [error for reader in readers for error in reader.errors],
        "readers who got no answer": [str(reader.number) for reader in readers if not reader.seconds],
        "answers that differ from those at rest": _untrue(client, claims),
        "scans that did not end done": failed,
        "reports that differ from `testcensus scan`": _misreported(site, client, submitted),
        "errors in the server's log": _TROUBLE_IN_LOG.findall(site.log),
    }
    return Outcome(queue_seconds, [each for reader in readers for each in reader.seconds], len(claims), problems)


def _reader(site: Installation, number: int, token: str) -> Reader:
    username = (MEMBER, "", ADMIN, "")[number % 4]
    client = client_of(site.url, "" if username else token)
    if username:
        sign_in(client, username)
    return Reader(number, client, username)


def _wait_for(client: httpx.Client, uploads: list[Upload], deadline: float) -> list[str]:
    """Returns those that did not end `done`."""
    failed = []
    for upload in uploads:
        while True:
            scan = client.get(f"/api/v1/scans/{upload.scan_id}").raise_for_status().json()
            if scan["status"] not in ("queued", "running") or monotonic() > deadline:
                break
            sleep(0.5)
        if scan["status"] != "done":
            failed.append(f"Scan {upload.scan_id} is {scan['status']}. {scan['error'] or ''}")
    return failed


def _untrue(client: httpx.Client, claims: set[Claim]) -> list[str]:
    by_url = defaultdict(list)
    for claim in claims:
        by_url[claim.url].append(claim)
    untrue = []
    for url, said in by_url.items():
        at_rest = client.get(url)
        untrue += [f"{url} was {claim.digest}" for claim in said if not holds(claim, at_rest)]
    return untrue


def _misreported(site: Installation, client: httpx.Client, uploads: list[Upload]) -> list[str]:
    """Not the large repository's, which is curated."""
    return [
        f"Scan {upload.scan_id}"
        for upload in uploads
        if not upload.is_large
        and client.get(f"/api/v1/scans/{upload.scan_id}/report").text
        != site.run("scan", str(upload.archive), "--format", "json").stdout
    ]
