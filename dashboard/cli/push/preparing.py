"""All that happens before the first request."""

import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from dashboard.cli.push import files
from dashboard.cli.push.checkout import Checkout
from dashboard.cli.push.ci import Job
from dashboard.cli.push.description import Description, describe
from dashboard.cli.push.packing import Package, pack
from dashboard.cli.push.waiting import say
from dashboard.cli.terminal import counted
from detector.config import FILE_NAME, Policy
from detector.engine import is_wanted
from detector.errors import InputError
from detector.gate import read_policy
from detector.sources.git_objects import ObjectStore
from detector.sources.limits import size_text
from detector.sources.text import to_utf8


class Push(NamedTuple):
    description: Description
    package: Package
    # The text of its testcensus.toml, and what that says of the gate.
    config: str
    policy: Policy

    @property
    def summary(self) -> str:
        name = " ".join(filter(None, (self.description.repository, self.description.label)))
        return f"{name} ({counted(len(self.package.paths), 'file')}, {size_text(len(self.package.archive))})"

    @property
    def archive_name(self) -> str:
        """The pages name an upload by it."""
        name = f"{self.description.branch[:100]}@{self.description.commit[:10]}".strip("@")
        return re.sub(r"[^\w.@+-]", "-", name or "push") + ".tar.gz"


def prepare(path: Path, job: Job, branch: str, default_branch: str, uncommitted: bool) -> Push:
    folder = _folder_at(path)
    checkout = Checkout.around(folder)
    with ExitStack() as stack:
        if checkout is None:
            say(f"{folder} is no git checkout, so its source and build files are pushed as they are.")
            found = files.folder_files(folder)
        elif uncommitted or not checkout.head:
            found = files.tracked_files(checkout, folder)
        else:
            found = files.committed_files(checkout, stack.enter_context(closing(ObjectStore(checkout.git_dir))))
            if changed := list(filter(is_wanted, checkout.changed_files())):
                say(f"Uncommitted changes to {counted(len(changed), 'file')} are left out; --uncommitted sends them.")
        package = pack(found)
        config = to_utf8(found[FILE_NAME].read()).decode(errors="replace") if FILE_NAME in package.paths else ""
    description = describe(folder, checkout, job, branch=branch, default_branch=default_branch, uncommitted=uncommitted)
    # Parsed now, so that a mistake in it makes no scan.
    return Push(description, package, config, read_policy(config))


def _folder_at(path: Path) -> Path:
    next_step = "Give the folder of a git checkout."
    try:
        folder = path.resolve(strict=True)
        (folder / ".git").exists()
    except PermissionError:
        raise InputError("unreadable", f"There is no permission to read {path}.", "Check its owner and mode.") from None
    except (OSError, RuntimeError):
        raise InputError("not-found", f"{path} does not exist.", next_step) from None
    if not folder.is_dir():
        raise InputError("not-a-folder", f"{path} is not a folder.", next_step)
    if (folder / "HEAD").is_file() and (folder / "objects").is_dir():
        raise InputError("bare-repository", f"{path} is a bare git repository.", next_step)
    return folder
