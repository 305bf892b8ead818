"""Submit a scan, follow it, read its report."""

from functools import partial
from itertools import chain
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import reverse
from ninja import File, Form, Header, Router, Status, UploadedFile
from ninja.errors import HttpError

from dashboard.api.auth import ApiRequest
from dashboard.api.lookups import done_scan, visible_scan, visible_team
from dashboard.api.pushes.bases import bases_for
from dashboard.api.pushes.idempotency import submit_once
from dashboard.api.pushes.submitting import submit_push
from dashboard.api.schemas import Accepted, ScanState, Submission, acceptance_of, problems, state_of
from dashboard.scans import submission
from dashboard.scans.models import Scan
from dashboard.scans.rate_limit import submit_counted
from dashboard.scans.report import report_json
from dashboard.server.auditing import on_behalf_of

router = Router(tags=["Scans"])

_REPORT = {"description": "OK", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Report"}}}}
_IDEMPOTENCY_KEY: Any = Header(  # type: ignore[type-arg]
    None, alias="Idempotency-Key", description="A request that is repeated with its key gets the same scan."
)


@router.post(
    "/scans",
    response={202: Accepted, **problems(400, 401, 403, 404, 409, 411, 413, 429, 503)},
    operation_id="submit_scan",
)
def submit_scan(
    request: ApiRequest,
    response: HttpResponse,
    fields: Form[Submission],
    archive: File[UploadedFile | None] = None,
    key: str | None = _IDEMPOTENCY_KEY,
) -> Status[dict[str, Any]]:
    """Queues a scan of an archive (zip, tar, tar.gz, tar.bz2, tar.xz) or of a git URL."""
    if (archive is None) == (not fields.git_url.strip()):
        raise HttpError(400, "Send either a file as `archive` (with curl: -F archive=@shop.zip) or a `git_url`.")
    if archive is not None and fields.ref.strip():
        raise HttpError(400, "An archive has no branches to choose from. Leave out `ref`, or name its `branch`.")
    if archive is None and fields.describes_a_push:
        raise HttpError(400, "`branch`, `commit` and their like describe an archive. With `git_url`, send `ref`.")
    submit = partial(submit_counted, request.auth, partial(_submit, request, fields, archive))
    if key is None:
        scan = submit()
    else:
        content = chain([fields.model_dump_json().encode()], archive.chunks() if archive is not None else [])
        scan = submit_once(request.auth, key, content, submit)
    bases = [] if archive is None else bases_for(scan, fields.merge_base, fields.ancestors.split())
    response["Location"] = reverse("api:get_scan", args=[scan.pk])
    return Status(202, acceptance_of(scan, bases, request))


@router.get("/scans/{int:scan_id}", response={200: ScanState, **problems(401, 404, 410)}, operation_id="get_scan")
def get_scan(request: ApiRequest, scan_id: int) -> dict[str, Any]:
    """Ask until `status` is `done`, `failed` or `cancelled`."""
    return state_of(visible_scan(request.auth, scan_id), request)


@router.get(
    "/scans/{int:scan_id}/report",
    response=problems(401, 404, 409, 410),
    operation_id="get_report",
    openapi_extra={"responses": {200: _REPORT}},
)
def get_report(request: ApiRequest, scan_id: int) -> StreamingHttpResponse:
    """The JSON of `testcensus scan`, with curation applied. Only a scan that is done has one."""
    return StreamingHttpResponse(report_json(done_scan(request.auth, scan_id)), content_type="application/json")


def _submit(request: ApiRequest, fields: Submission, archive: UploadedFile | None) -> Scan:
    team = visible_team(request.auth, fields.team.strip()) if fields.team.strip() else None
    repository = on_behalf_of(request.auth, partial(submission.repository_for, request.auth, fields.repository, team))
    if archive is None:
        return submission.submit_git(repository, request.auth, fields.git_url, fields.ref)
    return submit_push(repository, request.auth, archive, fields)
