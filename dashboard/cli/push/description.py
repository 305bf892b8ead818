"""What a push says of itself. The options count first, then the CI job, then git."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

from dashboard.api.pushes import USUAL_DEFAULT_BRANCHES
from dashboard.api.pushes.origin import web_address
from dashboard.cli.push.checkout import Checkout
from dashboard.cli.push.ci import Job

MOST_ANCESTORS = 500
# CI systems give zeros for "none".
_COMMIT_ID = re.compile(r"(?!0+$)([0-9a-f]{40}|[0-9a-f]{64})")


@dataclass
class Description:
    repository: str
    branch: str = ""
    default_branch: str = ""
    commit: str = ""
    committed_at: datetime | None = None
    source_url: str = ""
    # False for a pull request, a tag and uncommitted work.
    may_be_default: bool = True
    merge_base: str = ""
    ancestors: list[str] = field(default_factory=list)

    def as_form(self) -> dict[str, str]:
        form = {
            "repository": self.repository,
            "branch": self.branch,
            "default_branch": self.default_branch,
            "commit": self.commit,
            "committed_at": self.committed_at.isoformat() if self.committed_at else "",
            "source_url": self.source_url,
            "on_default_branch": "" if self.may_be_default else "false",
            "merge_base": self.merge_base,
            "ancestors": " ".join(self.ancestors),
        }
        return {name: value for name, value in form.items() if value}

    @property
    def label(self) -> str:
        return " at ".join(filter(None, (self.branch, self.commit[:10])))


def describe(
    folder: Path,
    checkout: Checkout | None,
    job: Job,
    *,
    branch: str = "",
    default_branch: str = "",
    uncommitted: bool = False,
) -> Description:
    origin = web_address(checkout.origin()) if checkout else ""
    if checkout and checkout.head and job.commit not in ("", checkout.head):
        job = _for_another_commit(job, origin)
    origin = origin or web_address(job.origin)
    prefix = checkout.prefix if checkout else ""
    name = unquote(origin.rpartition("/")[2]) or (checkout.top if checkout else folder).name
    push = Description(
        # A part of a repository must not stand in for the whole, and its paths would make wrong links.
        repository=f"{name}/{prefix}".rstrip("/"),
        source_url="" if prefix else origin,
        branch=branch or job.branch,
        default_branch=default_branch or job.default_branch,
        commit=job.commit if _COMMIT_ID.fullmatch(job.commit) else "",
        may_be_default=not (job.is_pull_request or (job.is_tag and not branch) or uncommitted),
    )
    if checkout:
        push.default_branch = push.default_branch or checkout.default_branch()
        push.branch = push.branch or checkout.branch() or _branch_of_detached(checkout, push.default_branch)
    if checkout and checkout.head:
        push.commit, push.committed_at = checkout.head, checkout.date()
        _add_history(push, checkout, job, uncommitted)
    if uncommitted:
        push.commit, push.committed_at = "", None
    return push


def _for_another_commit(job: Job, origin: str) -> Job:
    """The job checked out something else than what started it, so most of its variables do not apply."""
    if origin and web_address(job.origin) not in ("", origin) and not job.is_pull_request:
        return Job()
    if job.is_pull_request:
        return replace(job, commit="", base="")
    return Job(default_branch=job.default_branch, origin=job.origin)


def _branch_of_detached(checkout: Checkout, default_branch: str) -> str:
    names = checkout.remote_branches_at_head()
    if default_branch in names:
        return default_branch
    return names[0] if len(names) == 1 else ""


def _add_history(push: Description, checkout: Checkout, job: Job, uncommitted: bool) -> None:
    parents = checkout.parents()
    # With no name for the default branch, the server decides among these.
    defaults = [push.default_branch] if push.default_branch else list(USUAL_DEFAULT_BRANCHES)
    if push.may_be_default and push.branch in defaults:
        # What the branch gained with this push is what came after `before`, however many commits that is.
        earlier = [*parents[:1], job.before, *checkout.history(checkout.head, MOST_ANCESTORS)]
        base = job.before if _COMMIT_ID.fullmatch(job.before) else "".join(parents[:1])
    else:
        base = _merge_base(checkout, job, parents, defaults)
        line = checkout.history(base, MOST_ANCESTORS // 2, "--first-parent") if _COMMIT_ID.fullmatch(base) else []
        earlier = [base, *line, *parents, *checkout.history(checkout.head, MOST_ANCESTORS)]
    own = "" if uncommitted else checkout.head
    push.merge_base = base if _COMMIT_ID.fullmatch(base) else ""
    push.ancestors = [each for each in dict.fromkeys(earlier) if each != own and _COMMIT_ID.fullmatch(each)]
    del push.ancestors[MOST_ANCESTORS:]


def _merge_base(checkout: Checkout, job: Job, parents: list[str], defaults: list[str]) -> str:
    if len(parents) == 2 and job.source_commit == parents[1]:
        return parents[0]  # The host merged the pull request into this commit of the target.
    targets = [job.target_branch] if job.target_branch else defaults
    return job.base or next(filter(None, map(checkout.merge_base, targets)), "")
