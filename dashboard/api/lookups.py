"""The access rule for routes that read. Another team's repository or scan is a 404, as if it did not exist."""

from django.contrib.auth.models import User
from ninja.errors import HttpError

from dashboard.api.filters import unknown
from dashboard.reports.counts import take_census
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan


def _not_found(noun: str) -> HttpError:
    return HttpError(404, f"None of your teams has a {noun} with this id. Check the id, and whose token you sent.")


def visible_repository(user: User, repository_id: int) -> Repository:
    repositories = Repository.objects.visible_to(user).select_related("team", "current_scan")
    if (repository := repositories.filter(pk=repository_id).first()) is None:
        raise _not_found("repository")
    return repository


def done_scan(user: User, scan_id: int) -> Scan:
    if (scan := Scan.objects.visible_to(user).select_related("repository").filter(pk=scan_id).first()) is None:
        raise _not_found("scan")
    require_done(scan)
    return scan


def require_done(scan: Scan) -> None:
    if scan.is_unfinished:
        raise HttpError(409, f"{scan} is {scan.status}, so it has no results yet. Ask again when it is done.")
    if scan.status != Scan.Status.DONE:
        raise HttpError(409, f"{scan} has no results. {scan.error or 'It was cancelled. Submit it again.'}")


def current_scan(repository: Repository) -> Scan:
    if (scan := repository.current_scan) is None:
        raise HttpError(409, "No scan of this repository is done. Submit one, or ask again when one is done.")
    scan.repository = repository
    return scan


def require_module(scan: Scan, module: str) -> None:
    """A misspelt module would otherwise count as one without tests."""
    counted = take_census(scan).modules
    if module in counted:
        return
    known = {*counted, *scan.tallies.values_list("module", flat=True), *scan.modules.values_list("path", flat=True)}
    if module not in known:
        raise unknown("a module of this repository", module, sorted(known), "The route `modules` lists them.")
