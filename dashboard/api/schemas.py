"""What the routes take and give."""

import re
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest
from ninja import Field, Schema
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict
from pydantic_core import PydanticCustomError

from dashboard.api.pushes.bases import Base, Relation
from dashboard.compare.links import compare_url
from dashboard.scans.models import Scan
from detector.report import Report

MAX_ANCESTORS = 500
_COMMIT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


def _commit_ids(most: int) -> AfterValidator:
    def checked(text: str) -> str:
        ids = text.lower().split()
        if len(ids) > most or not all(map(_COMMIT_ID.fullmatch, ids)):
            wanted = "a commit's full id" if most == 1 else f"up to {most} full commit ids, with spaces between them"
            raise PydanticCustomError("commit", f"Give {wanted}")
        return " ".join(ids)

    return AfterValidator(checked)


def _git_date(date: datetime | None) -> datetime | None:
    if date and date.year < 1969:
        raise PydanticCustomError("date", "No commit is that old")
    return date


Commit = Annotated[str, _commit_ids(1)]
Commits = Annotated[str, _commit_ids(MAX_ANCESTORS)]
# A script sends an empty field for a variable that is not set.
_EMPTY_IS_NONE = BeforeValidator(lambda value: None if value == "" else value)
Date = Annotated[AwareDatetime | None, _EMPTY_IS_NONE, AfterValidator(_git_date)]
Flag = Annotated[bool | None, _EMPTY_IS_NONE]


class Shape(BaseModel):
    """Of an answer. Ninja's own Schema reads each field through a Python wrapper, which is most of a page's time."""

    model_config = ConfigDict(from_attributes=True)


class Problem(Schema):
    detail: str = Field(description="The cause and the next step.")


def problems(*statuses: int) -> dict[int, Any]:
    """A route's refusals, for its schema."""
    return dict.fromkeys(statuses, Problem)


class Submission(Schema):
    repository: str = Field(description="The repository's name. It is made if the team has none of that name.")
    git_url: str = Field("", description="The address to clone. Give this or `archive`.")
    ref: str = Field("", description="With `git_url`: a branch, tag or commit. Empty for the default branch.")
    team: str = Field("", description="The team's name or id. Needed only if you upload to several teams.")
    branch: str = Field("", description="With `archive`: the branch or tag that it was packed from.")
    commit: Commit = Field("", description="With `archive`: the full id of the commit that it holds.")
    committed_at: Date = Field(None, description="That commit's date, in ISO 8601 with an offset.")
    source_url: str = Field("", description="With `archive`: the clone's origin, for links. It is never fetched.")
    default_branch: str = Field("", description="The default branch's name. Only its pushes become the current scan.")
    on_default_branch: Flag = Field(None, description="Overrules the names: false for a pull request or tag.")
    merge_base: Commit = Field("", description="The commit to compare with, if the server has a scan of it.")
    ancestors: Commits = Field("", description="Up to 500 commits before `commit`, newest first, between spaces.")

    @property
    def describes_a_push(self) -> bool:
        names = type(self).model_fields.keys() - {"repository", "git_url", "ref", "team"}
        return any(getattr(self, name) not in ("", None) for name in names)


class Progress(Schema):
    stage: Scan.Stage
    done: int
    total: int = Field(description="0 while it is not known.")


class ScanState(Shape):
    id: int
    status: Scan.Status
    error: str | None = Field(description="Of a failed scan: the cause and the next step.")
    error_code: str | None = Field(description="Stable. It starts with `server-` if the input is not at fault.")
    progress: Progress | None = Field(description="While the scan is queued or running.")
    repository: str
    team: str
    ref: str | None
    commit: str | None
    created_at: datetime
    finished_at: datetime | None
    url: str = Field(description="The scan's page.")


class BaseScan(Schema):
    id: int
    relation: Relation
    ref: str | None
    commit: str | None
    compare_url: str = Field(description="The page that compares the new scan with this one.")


class Accepted(ScanState):
    on_default_branch: bool = Field(description="Whether it can become the current scan.")
    bases: list[BaseScan] = Field(description="What to compare an archive with: the first of these that gets done.")


def acceptance_of(scan: Scan, bases: list[Base], request: HttpRequest) -> dict[str, Any]:
    listed = [
        {
            "id": base.pk,
            "relation": relation,
            "ref": base.ref or None,
            "commit": base.commit or None,
            "compare_url": request.build_absolute_uri(compare_url(scan.repository, base, scan)),
        }
        for base, relation in bases
    ]
    return state_of(scan, request) | {"on_default_branch": scan.on_mainline, "bases": listed}


def state_of(scan: Scan, request: HttpRequest) -> dict[str, Any]:
    progress = {"stage": scan.stage, "done": scan.progress_done, "total": scan.progress_total}
    return {
        "id": scan.pk,
        "status": scan.status,
        "error": scan.error or None,
        "error_code": scan.error_code or None,
        "progress": progress if scan.is_unfinished else None,
        "repository": scan.repository.name,
        "team": scan.repository.team.name,
        "ref": scan.ref or None,
        "commit": scan.commit or None,
        "created_at": scan.created_at,
        "finished_at": scan.finished_at,
        "url": request.build_absolute_uri(scan.get_absolute_url()),
    }


def report_schemas() -> dict[str, Any]:
    """The OpenAPI components of the report, from the engine's own classes."""
    return msgspec.json.schema_components([Report], ref_template="#/components/schemas/{name}")[1]
