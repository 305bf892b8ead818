"""The sample repository: a small shop, midway through its move to JUnit 5."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dashboard.scans.sample.story import snapshots
from dashboard.scans.sample.texts import files_in
from detector.sources.git_process import run_git, start_git

_BRANCH = "main"
_AUTHOR = "Sample Shop <shop@example.org>"


def sample_files() -> dict[str, str]:
    return files_in("shop.txt")


def write_repository(folder: Path, added_at: datetime) -> Path:
    """A bare git repository whose history ends on the day before `added_at`, so that its pace is a recent one.

    Give the `created_at` of its Repository: the same day always gives the same commit ids.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if run_git(folder, "init", "--bare", "--template=", f"--initial-branch={_BRANCH}").succeeded:
        with start_git(folder, "fast-import", "--quiet", "--force") as git:
            git.communicate(b"".join(_import_commands(added_at)))
        if git.returncode == 0:
            return folder
    raise OSError(f"Git could not write the sample repository to {folder}.")


def _import_commands(added_at: datetime) -> Iterator[bytes]:
    noon = added_at.astimezone(UTC).replace(hour=12, minute=0, second=0, microsecond=0)
    before: dict[str, str] = {}
    for days_ago, subject, files in snapshots():
        stamp = int((noon - timedelta(days=days_ago)).timestamp())
        yield f"commit refs/heads/{_BRANCH}\ncommitter {_AUTHOR} {stamp} +0000\n".encode() + _data(f"{subject}\n")
        for path in sorted(before.keys() - files.keys()):
            yield f"D {path}\n".encode()
        for path, text in files.items():
            if before.get(path) != text:
                yield f"M 100644 inline {path}\n".encode() + _data(text)
        before = files


def _data(text: str) -> bytes:
    content = text.encode()
    return b"data %d\n%b\n" % (len(content), content)
