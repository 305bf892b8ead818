"""Reads settings from environment variables. Each refusal names its variable and never repeats a secret."""

import os
import re
from collections.abc import Sequence
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # A deferred transaction that starts to write fails at once when another writes; an immediate one waits its turn.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
}
MIN_TOKEN_LENGTH = 16
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


class BadSetting(ImproperlyConfigured):
    def __init__(self, variable: str, problem: str) -> None:
        super().__init__(f"{variable} {problem}")


def text(variable: str, default: str = "") -> str:
    """An empty variable counts as unset, since that is how Compose passes on a missing one."""
    return os.environ.get(variable, "").strip() or default


def secret(variable: str) -> str:
    """The variable, or the content of the file that VARIABLE_FILE names."""
    file_variable = f"{variable}_FILE"
    if not (path := text(file_variable)):
        return text(variable)
    if text(variable):
        raise BadSetting(variable, f"and {file_variable} are both set. Unset one.")
    try:
        content = Path(path).read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError) as error:
        raise BadSetting(file_variable, f"must name a readable text file: {error}") from None
    if not content:
        raise BadSetting(file_variable, f"names {path}, which is empty.")
    return content


def token(variable: str) -> str:
    """A secret that callers send in a header; empty when unset."""
    value = secret(variable)
    if value and not re.fullmatch(rf"[!-~]{{{MIN_TOKEN_LENGTH},}}", value):
        raise BadSetting(
            variable, f"must be {MIN_TOKEN_LENGTH} or more ASCII characters with no space. Try `openssl rand -hex 32`."
        )
    return value


def positive_number(variable: str, default: int) -> int:
    value = text(variable, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise BadSetting(variable, f"must be a whole number above 0, such as {default}, not {value!r}.")
    return int(value)


def count(variable: str, default: int) -> int:
    value = text(variable, str(default))
    if not value.isdecimal():
        raise BadSetting(variable, f"must be a whole number, such as 0 or 1, not {value!r}.")
    return int(value)


def choice(variable: str, choices: Sequence[str], default: str) -> str:
    value = text(variable, default)
    if value.lower() not in choices:
        raise BadSetting(variable, f"must be one of {', '.join(choices)}, not {value!r}.")
    return value.lower()


def hosts(variable: str) -> list[str]:
    names = text(variable).lower().replace(",", " ").split()
    if any("/" in name or "@" in name for name in names):
        raise BadSetting(variable, "must list host names, not URLs: for example one.example.com,two.example.com.")
    return names


def origin(variable: str) -> str:
    """`scheme://host[:port]`, spelled as a browser's Origin header spells it; empty when unset."""
    if not (value := text(variable)):
        return ""
    expected = "an http or https address with no path, such as https://census.example.com"
    url = split_url(variable, value, ("http", "https"), expected)
    try:
        host = (url.hostname or "").encode("idna").decode()
    except UnicodeError:
        host = ""
    if not host or " " in host or url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise BadSetting(variable, f"must be {expected}.")
    port = "" if url.port in (None, {"http": 80, "https": 443}[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{bracketed(host)}{port}"


def bracketed(host: str) -> str:
    """The host as it stands in a URL."""
    return f"[{host}]" if ":" in host else host


def redis_url(variable: str) -> str:
    if value := secret(variable):
        expected = "a Redis address, such as redis://localhost:6379/0"
        url = split_url(variable, value, ("redis", "rediss"), expected)
        if not url.hostname or not (url.path.strip("/") or "0").isdecimal():
            raise BadSetting(variable, f"must be {expected}.")
    return value


def mail_server(variable: str) -> dict[str, Any]:
    """Django's settings for the server. With none, mail goes nowhere."""
    if not (value := secret(variable)):
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    expected = "smtp://, smtp+tls:// or smtp+ssl:// and then [USER:PASSWORD@]HOST[:PORT]"
    url = split_url(variable, value, tuple(MAIL_PORTS), expected)
    if not url.hostname:
        raise BadSetting(variable, f"must be {expected}.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or MAIL_PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
        "EMAIL_TIMEOUT": 20,
    }


def mail_address(variable: str, default: str) -> str:
    if (value := text(variable)) and ("\n" in value or "@" not in parseaddr(value)[1]):
        raise BadSetting(variable, "must be a mail address, such as TestCensus <census@example.com>.")
    return value or default


def database(variable: str, data_dir: Path) -> dict[str, Any]:
    value = secret(variable) or "sqlite:///testcensus.sqlite3"
    expected = "postgres://USER:PASSWORD@HOST:5432/NAME (special characters percent-encoded) or sqlite:///FILE"
    url = split_url(variable, value, ("postgres", "postgresql", "sqlite"), expected)
    if url.path.strip("/") in ("", ":memory:"):
        raise BadSetting(variable, f"names no database. Use {expected}.")
    config: dict[str, Any] = environ.Env.db_url_config(value)
    if url.scheme == "sqlite":
        return config | {"NAME": data_dir / config["NAME"], "OPTIONS": dict(SQLITE_OPTIONS)}
    options = {"connect_timeout": 5} | config.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True} | config | {"OPTIONS": options}


def split_url(variable: str, value: str, schemes: Sequence[str], expected: str) -> SplitResult:
    try:
        url = urlsplit(value)
        if url.scheme in schemes and url.port != 0:  # Reading the port validates it.
            return url
    except ValueError:
        pass
    raise BadSetting(variable, f"must be {expected}.")
