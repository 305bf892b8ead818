"""Reads the settings of the bucket for uploads."""

import re
from dataclasses import dataclass, field

from dashboard.server.environment import BadSetting, secret, split_url, text

URL = "TESTCENSUS_BUCKET_URL"
ACCESS_KEY = "TESTCENSUS_BUCKET_ACCESS_KEY"
SECRET_KEY = "TESTCENSUS_BUCKET_SECRET_KEY"
REGION = "TESTCENSUS_BUCKET_REGION"

_HOST = re.compile(r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?|[0-9a-f:]*:[0-9a-f:.]+")
_PATH = re.compile(r"/(?P<name>[a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?P<prefix>(?:/[\w-][\w.-]*)*)/?", re.ASCII)


@dataclass(frozen=True)
class BucketSettings:
    endpoint: str
    name: str
    prefix: str
    region: str
    access_key: str = field(repr=False)
    secret_key: str = field(repr=False)


def read() -> BucketSettings | None:
    if not (address := text(URL)):
        for variable in (ACCESS_KEY, SECRET_KEY):
            if secret(variable):
                raise BadSetting(URL, f"must be set, since {variable} is.")
        return None
    expected = "https://HOST[:PORT]/BUCKET[/FOLDER], with the bucket in the path and no keys in it"
    url = split_url(URL, address, ("http", "https"), expected)
    path = _PATH.fullmatch(url.path)
    if not (path and _HOST.fullmatch(url.hostname or "")) or "@" in url.netloc or url.query or url.fragment:
        raise BadSetting(URL, f"must be {expected}.")
    region = text(REGION, "us-east-1")
    if not re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", region):
        raise BadSetting(REGION, f"must be the name of a region, such as eu-west-1, not {region!r}.")
    found = BucketSettings(
        f"{url.scheme}://{url.netloc}",
        path["name"],
        path["prefix"].strip("/"),
        region,
        _key(ACCESS_KEY),
        _key(SECRET_KEY),
    )
    for variable, file_name in (
        ("TESTCENSUS_SECRET_KEY", "secret-key"),
        ("TESTCENSUS_ENCRYPTION_KEY", "encryption-key"),
    ):
        if not secret(variable):
            raise BadSetting(
                variable,
                f"must be set along with {URL}, or each machine would make a key of its own. Take it from the file "
                f"{file_name} in the data folder that is in use; for a new installation, from `openssl rand -hex 32`.",
            )
    return found


def _key(variable: str) -> str:
    if not re.fullmatch(r"[!-~]+", key := secret(variable)):
        raise BadSetting(variable, f"must be set along with {URL}, to ASCII characters with no space.")
    return key
