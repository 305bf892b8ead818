"""The archives that are scanned: versions of generated repositories."""

from dataclasses import dataclass
from pathlib import Path

import httpx

from drills.company import LARGE_FILES, LARGE_REPOSITORY
from drills.company.codebase import LAST_STEP, Codebase
from tests.support.archives import zip_bytes

REPOSITORIES = 4
_TEAM = "Platform"


@dataclass
class Upload:
    repository: str
    archive: Path
    # Known once it is submitted.
    repository_id: int = 0
    scan_id: int = 0

    @property
    def is_large(self) -> bool:
        return self.repository == LARGE_REPOSITORY

    def submit(self, client: httpx.Client) -> None:
        with self.archive.open("rb") as archive:
            form = {"repository": self.repository, "team": _TEAM}
            response = client.post("/api/v1/scans", data=form, files={"archive": archive})
        assert response.status_code == 202, response.text
        self.scan_id = response.json()["id"]
        listed = client.get("/api/v1/repositories", params={"name": self.repository}).json()
        self.repository_id = listed["repositories"][0]["id"]


def make_uploads(folder: Path, count: int, files: int) -> list[Upload]:
    """The repositories take turns. Each version is another codebase, so that every scan writes all its rows."""
    return [
        _upload(
            folder / f"{number}.zip", f"busy-{number % REPOSITORIES}", Codebase(files, seed=1000 + number), LAST_STEP
        )
        for number in range(count)
    ]


def make_large_upload(folder: Path) -> Upload:
    """Its state halfway through its history, from which thousands of files differ."""
    return _upload(folder / "large.zip", LARGE_REPOSITORY, Codebase(LARGE_FILES, seed=1), LAST_STEP // 2)


def _upload(archive: Path, repository: str, codebase: Codebase, step: int) -> Upload:
    archive.write_bytes(zip_bytes(codebase.at(step)))
    return Upload(repository, archive)
