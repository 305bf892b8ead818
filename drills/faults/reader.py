"""Polls a repository's results throughout a trial. Each answer must be whole, or say that there is none."""

from threading import Event, Thread
from typing import Self

import httpx

from drills.faults.answers import Answers, essence, points_in, routes_of
from drills.faults.site import Site, Submitted

PAUSE_SECONDS = 0.15


class Reader:
    def __init__(
        self, site: Site, scan: Submitted, undisturbed: Answers, *, allows_errors: bool, allows_deletion: bool = False
    ) -> None:
        self._no_results = (404, 409) if allows_deletion else (409,)
        self.problems: set[str] = set()
        self.answers = 0
        self._scan, self._undisturbed, self._allows_errors = scan, undisturbed, allows_errors
        # A connection for each request, or the server's closing an idle one would look like a fault.
        headers = {"Authorization": site.http.headers["Authorization"], "Connection": "close"}
        self._http = httpx.Client(base_url=site.installation.url, headers=headers, trust_env=False, timeout=60)
        self._stop = Event()
        self._thread = Thread(target=self._poll, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._thread.join()
        self._http.close()

    def read_once(self) -> None:
        for name, route in routes_of(self._scan).items():
            try:
                response = self._http.get(route)
                has_results = response.status_code not in self._no_results
                if has_results and not self._is_whole(name, response.raise_for_status()):
                    self.problems.add(f"half shown: a reader got a {name} unlike the undisturbed one")
                self.answers += 1
            except httpx.HTTPError as error:
                if not self._allows_errors:
                    self.problems.add(f"a reader of the {name} got {error!r:.200}")
            except Exception as error:  # It would else end this thread, and the trial would pass with no reader.
                self.problems.add(f"half shown: a reader could not read the {name}: {error!r:.200}")
            self._stop.wait(PAUSE_SECONDS)

    def _poll(self) -> None:
        while not self._stop.is_set():
            self.read_once()

    def _is_whole(self, name: str, response: httpx.Response) -> bool:
        if name == "report":
            return response.content == self._undisturbed.report
        if name == "summary":
            return bool(essence(response.json()) == self._undisturbed.summary)
        points, all_points = points_in(response.json(), self._scan), self._undisturbed.points
        if response.json()["status"] == "done" and points:
            return points == all_points
        return points == [each for each in all_points if each in points]
