"""What a reader asks for, and how its answer is checked."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

import httpx

# With the address that gives the same for one scan. Nothing in them depends on history, which is still being filled in.
_API_LISTS = ("summary", "modules", "files", "tests", "tests?sort=name&page=3", "tests?status=unreachable", "findings")
_DOWNLOADS = ("tests", "files", "findings")
_PAGES = ("", "files/", "tests/", "tests/?q=keeps", "skipped/", "findings/", "migration/", "history/", "scans/")
_ADMIN_LISTS = ("scans/scan", "scans/testinfo", "scans/test", "curation/lookalike")


class Claim(NamedTuple):
    """What an answer said of one scan. At rest, `url` must say the same."""

    url: str
    digest: str


class Wrong(Exception):
    pass


def session_urls(repository: int, is_admin: bool, with_downloads: bool) -> list[str]:
    urls = ["/", *(f"/repositories/{repository}/{page}" for page in _PAGES)]
    urls += [f"/repositories/{repository}/{name}/?format=csv" for name in _DOWNLOADS if with_downloads]
    return urls + [f"/admin/{name}/" for name in _ADMIN_LISTS if is_admin]


def token_urls(repository: int, scan: int, with_downloads: bool) -> list[str]:
    """`scan` may be anywhere on its way."""
    urls = ["/api/v1/repositories", f"/api/v1/scans/{scan}", f"/api/v1/scans/{scan}/summary"]
    urls += [f"/api/v1/repositories/{repository}/{name}" for name in (*_API_LISTS, "scans", "history", "migration")]
    return urls + ([f"/api/v1/scans/{scan}/report"] if with_downloads else [])


def claims_of(url: str, response: httpx.Response) -> Iterator[Claim]:
    """Raises Wrong for what is wrong at first sight."""
    if response.status_code == 409 and re.search(r"is (queued|running)", response.text) and "/scans/" in url:
        return
    if response.status_code != 200:
        raise Wrong(f"answered {response.status_code}")
    if url.endswith("format=csv"):
        scan = re.findall(r"-scan-(\d+)-", response.headers["Content-Disposition"])[-1]
        yield Claim(f"{url}&scan={scan}", digest_of(response))
    elif url.startswith("/api/"):
        yield from _claims_of_json(url, response)
    elif not response.text.rstrip().endswith("</html>"):
        raise Wrong("is cut short")


def _claims_of_json(url: str, response: httpx.Response) -> Iterator[Claim]:
    name = url.rpartition("/")[2]
    if name == "report":
        yield Claim(url, digest_of(response))
    elif name in _API_LISTS:
        yield Claim(f"/api/v1/scans/{response.json()['scan']}/{name}", digest_of(response))
    elif name in ("repositories", "scans"):
        for row in response.json()[name]:
            if row["totals"]:
                scan = row["current_scan" if name == "repositories" else "id"]
                yield Claim(f"/api/v1/scans/{scan}/summary", f"{row['totals']['tests']} tests")


def digest_of(response: httpx.Response) -> str:
    return blake2b(response.content, digest_size=16).hexdigest()


def holds(claim: Claim, at_rest: httpx.Response) -> bool:
    if at_rest.status_code != 200:
        return False
    if claim.digest.endswith(" tests"):
        return claim.digest == f"{at_rest.json()['totals']['tests']} tests"
    return claim.digest == digest_of(at_rest)
