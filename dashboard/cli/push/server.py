"""The only code that talks to the server. Every request is safe to repeat, and is repeated."""

import random
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests

from dashboard.cli.push.answers import Accepted, Problem, RescannedBase, ScanState
from dashboard.cli.terminal import printable
from detector.errors import InputError
from detector.report import Report

Answer = TypeVar("Answer")

FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30
# How long the server may stay silent within one request.
SILENCE_SECONDS = 120
_PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524)
_CHECK_THE_URL = "Set TESTCENSUS_URL to the address at which your browser shows the dashboard."


class _PassingError(Exception):
    """The next try may work."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.least_pause = int(retry_after) if re.fullmatch(r"[0-9]{1,6}", retry_after) else 0


class Server:
    def __init__(self, url: str, token: str, *, retries: int, seconds: float, say: Callable[[str], None]) -> None:
        self.url = _checked_url(url.strip())
        self._token = _checked_token(token.strip())
        self._retries = retries
        self._deadline = time.monotonic() + seconds
        self._say = say
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"testcensus/{version('testcensus')}"
        # Not as a plain header, which a login in ~/.netrc would replace.
        self._session.auth = self._sign

    def close(self) -> None:
        self._session.close()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def submit(self, form: dict[str, str], name: str, archive: bytes, key: str) -> Accepted:
        files = {"archive": (name, archive, "application/gzip")}
        return self._ask(Accepted, "POST", "scans", data=form, files=files, headers={"Idempotency-Key": key})

    def rescan_base(self, scan_id: int, base_id: int, config: str) -> RescannedBase:
        return self._ask(RescannedBase, "POST", f"scans/{scan_id}/bases/{base_id}", files={"config": (None, config)})

    def state(self, scan_id: int) -> ScanState:
        return self._ask(ScanState, "GET", f"scans/{scan_id}")

    def report(self, scan_id: int) -> Report:
        return self._ask(Report, "GET", f"scans/{scan_id}/report")

    def shown(self, text: str) -> str:
        """Text from the other end, where a proxy may repeat the request's headers."""
        return printable(text.replace(self._token, "***"))[:2000]

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _ask(self, kind: type[Answer], method: str, route: str, **options: Any) -> Answer:
        tries = 0
        while True:
            try:
                return self._read(kind, self._send(method, f"{self.url}/api/v1/{route}", **options))
            except _PassingError as error:
                # By chance a little shorter, so that the jobs which lost the server do not all come back at once.
                pause = min(FIRST_PAUSE_SECONDS * 2**tries, LONGEST_PAUSE_SECONDS) * random.uniform(0.75, 1)
                pause = max(pause, error.least_pause)
                tries += 1
                if tries > self._retries or pause > self.seconds_left:
                    next_step = f"Check that {self.url} is the server's address and that it is up, then push again."
                    raise InputError("server-unreachable", str(error), next_step) from None
                self._say(f"{error} Trying again ({tries} of {self._retries}).")
                time.sleep(pause)

    def _send(self, method: str, url: str, **options: Any) -> requests.Response:
        patience = min(SILENCE_SECONDS, max(self.seconds_left, 1))
        try:
            return self._session.request(method, url, allow_redirects=False, timeout=patience, **options)
        except requests.Timeout:
            raise _PassingError("The server did not answer in time.") from None
        except requests.RequestException as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                next_step = "If your own authority signed it, set REQUESTS_CA_BUNDLE to that authority's file."
                raise InputError("tls", f"The certificate of {self.url} is not trusted.", next_step) from None
            raise _PassingError("The connection to the server failed.") from None
        except (OSError, ValueError):
            next_step = "Check TESTCENSUS_URL, and REQUESTS_CA_BUNDLE and HTTPS_PROXY if they are set."
            raise InputError("bad-url", f"No request can be made to {self.url}.", next_step) from None

    def _read(self, kind: type[Answer], response: requests.Response) -> Answer:
        status = response.status_code
        if response.is_redirect:
            target = self.shown(urljoin(response.url, response.headers["Location"]).partition("?")[0])
            cause = f"The server redirects to {target}, and the token is sent nowhere but to {self.url}."
            raise InputError("redirected", cause, _CHECK_THE_URL)
        if status in _PASSING_STATUSES:
            cause = f"The server answered {status}. {self._detail(response)}".strip()
            raise _PassingError(cause, response.headers.get("Retry-After", ""))
        if status >= 400:
            raise self._refusal(response)
        try:
            return msgspec.json.decode(response.content, type=kind)
        except msgspec.ValidationError:
            pass
        except msgspec.DecodeError:
            if response.headers.get("Content-Type", "").startswith("application/json"):
                raise _PassingError("The server's answer broke off.") from None
        cause = f"{self.url} does not answer as a TestCensus server of this version does."
        raise InputError("not-a-server", cause, _CHECK_THE_URL)

    def _refusal(self, response: requests.Response) -> InputError:
        status, detail = response.status_code, self._detail(response)
        if status == 401:
            next_step = "Make a token on the server's API tokens page, and set TESTCENSUS_TOKEN to it."
            return InputError("bad-token", "The server refused the token: it is unknown or revoked.", next_step)
        if detail:
            return InputError("refused", f"The server refused the push ({status}):", detail)
        if status == 413:
            cause = "A proxy in front of the server refused the upload as too large."
            return InputError("refused", cause, "Ask an admin to raise the proxy's limit.")
        return InputError("not-a-server", f"{self.url} answered {status}, and not as the API does.", _CHECK_THE_URL)

    def _detail(self, response: requests.Response) -> str:
        try:
            return self.shown(msgspec.json.decode(response.content, type=Problem).detail)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return ""


def _checked_url(url: str) -> str:
    """Never repeats a wrong value, which could be the token in the wrong variable."""
    if not url:
        raise InputError("no-url", "TESTCENSUS_URL is not set.", _CHECK_THE_URL)
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or re.search(r"[\s@?#\\]", url) or not url.isprintable():
        cause = "TESTCENSUS_URL is not a plain address that starts with https:// or http://, with no user or query."
        raise InputError("bad-url", cause, _CHECK_THE_URL)
    return url.rstrip("/").removesuffix("/api/v1")


def _checked_token(token: str) -> str:
    next_step = "Make a token on the server's API tokens page, and set the variable to it."
    if not token:
        raise InputError("no-token", "TESTCENSUS_TOKEN is not set.", next_step)
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(
            "bad-token", "TESTCENSUS_TOKEN holds a space or another character that no token has.", next_step
        )
    return token
