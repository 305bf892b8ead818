"""One person or script that keeps reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from threading import Event
from time import monotonic

import httpx

from drills.company import ADMIN, PASSWORD
from drills.readers.answers import Claim, Wrong, claims_of, session_urls, token_urls
from drills.readers.uploads import Upload

# Between two requests, at most. Far quicker than a person.
_PAUSE_SECONDS = 0.5
_TIMEOUT_SECONDS = 300


def client_of(url: str, token: str = "") -> httpx.Client:
    # A connection for each request, since the server may close an idle one just as it is used again.
    headers = {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
    return httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=_TIMEOUT_SECONDS)


def sign_in(client: httpx.Client, username: str) -> None:
    client.get("/accounts/sign-in/")
    form = {"csrfmiddlewaretoken": client.cookies["csrftoken"], "username": username, "password": PASSWORD}
    response = client.post("/accounts/sign-in/", data=form)
    assert response.status_code == 302, response.text


@dataclass
class Reader:
    number: int
    client: httpx.Client
    # Empty for a script with a token.
    username: str
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    claims: set[Claim] = field(default_factory=set)

    def read(self, submitted: Sequence[Upload], stop: Event, deadline: float) -> None:
        """`submitted` grows meanwhile."""
        random = Random(self.number)
        while not stop.wait(random.uniform(0, _PAUSE_SECONDS)) and monotonic() < deadline:
            self._get(random.choice(self._urls(random.choice(submitted))))

    def _urls(self, upload: Upload) -> list[str]:
        # Twenty downloads of the large repository at once would only queue for the server's threads.
        with_downloads = not upload.is_large or self.number < 2
        if self.username:
            return session_urls(upload.repository_id, self.username == ADMIN, with_downloads)
        return token_urls(upload.repository_id, upload.scan_id, with_downloads)

    def _get(self, url: str) -> None:
        start = monotonic()
        try:
            self.claims.update(claims_of(url, self.client.get(url)))
        except (Wrong, httpx.HTTPError, ValueError) as error:
            self.errors.append(f"{url}: {type(error).__name__}: {error}")
        self.seconds.append(monotonic() - start)
