"""Scans a push's base again, as the push was scanned, so that what only a new convention uncovers is old debt."""

from functools import partial
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from dashboard.api.models import BaseRescan
from dashboard.compare.models import OnDemandScan
from dashboard.compare.on_demand import NO_INPUT_DATE
from dashboard.scans import submission
from dashboard.scans.models import Scan
from dashboard.scans.rate_limit import submit_counted
from detector.options import Conventions


@transaction.atomic
def rescan_base(push: Scan, base: Scan, conventions: Conventions, user: User) -> Scan:
    """A repeated request gets the same scan."""
    # A request that races with its twin waits for it here.
    Scan.objects.select_for_update(no_key=True).filter(pk=push.pk).first()
    asked = {"push": push, "base": base, "conventions": msgspec.json.encode(conventions).decode()}
    if earlier := BaseRescan.objects.filter(**asked).first():
        return earlier.scan
    queue = partial(submission.queue_scan, base.repository, user, on_mainline=False, input_at=NO_INPUT_DATE)
    scan = submit_counted(user, partial(queue, **_input_of(base, push)))
    OnDemandScan.objects.create(scan=scan)
    BaseRescan.objects.create(scan=scan, **asked)
    return scan


def conventions_of_push(scan: Scan, **_: object) -> Conventions | None:
    rescan = BaseRescan.objects.filter(scan=scan).first()
    return msgspec.json.decode(rescan.conventions, type=Conventions) if rescan else None


def _input_of(base: Scan, push: Scan) -> dict[str, Any]:
    same = {name: getattr(base, name) for name in ("kind", "git_url", "source_url", "commit", "committed_at")}
    if base.kind == Scan.Kind.GIT:
        return same | {"ref": base.commit}
    # Under its own name, or a rescan of the upload would take this one for itself.
    return same | {
        "archive": base.archive.name,
        "archive_name": f"{base.archive_name[:200]}, as base of scan {push.pk}",
    }
