"""What `testcensus push` asks for before it fails a change."""

from typing import Any

from django.core.files.storage import default_storage
from ninja import Field, Form, Router, Schema, Status
from ninja.errors import HttpError

from dashboard.api.auth import ApiRequest
from dashboard.api.pushes.rescanning import rescan_base
from dashboard.api.schemas import ScanState, problems, state_of
from dashboard.compare.links import compare_url
from dashboard.scans.models import Scan
from detector.config import parse_config

router = Router(tags=["Scans"])


class PushedConfig(Schema):
    config: str = Field("", description="The text of the push's testcensus.toml. Only its conventions are used.")


class RescannedBase(ScanState):
    compare_url: str = Field(description="The page that compares the push with this scan.")


@router.post(
    "/scans/{int:scan_id}/bases/{int:base_id}",
    response={202: RescannedBase, **problems(400, 401, 403, 404, 409, 410, 429)},
    operation_id="rescan_base",
)
def rescan(request: ApiRequest, scan_id: int, base_id: int, fields: Form[PushedConfig]) -> Status[dict[str, Any]]:
    """Queues a scan of the base's files under the push's conventions. It serves only to be compared with the push."""
    scans = Scan.objects.visible_to(request.auth).select_related("repository__team")
    push, base = (scans.filter(pk=each).first() for each in (scan_id, base_id))
    if push is None or base is None or push.repository_id != base.repository_id:
        raise HttpError(404, "No repository of your teams has both of these scans. Check the ids.")
    if not push.repository.accepts_uploads_from(request.auth):
        raise HttpError(403, f"You are no uploader in {push.repository.team}. Ask an owner or admin for that role.")
    if base.status != Scan.Status.DONE:
        raise HttpError(409, f"The base is {base.status}. Choose one that is done.")
    # Refused here, since a scan that fails would mark the repository with "Last scan failed".
    if base.kind == Scan.Kind.ARCHIVE and not (base.archive.name and default_storage.exists(base.archive.name)):
        raise HttpError(409, "The base's archive has been pruned. Merge or rebase, to have a newer base.")
    scan = rescan_base(push, base, parse_config(fields.config).conventions, request.auth)
    link = request.build_absolute_uri(compare_url(push.repository, scan, push))
    return Status(202, state_of(scan, request) | {"compare_url": link})
