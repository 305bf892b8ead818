"""The access rule of the routes. What belongs to another team is a 404, as if it did not exist."""

from django.contrib.auth.models import User
from ninja.errors import HttpError

from dashboard.accounts.models import Team
from dashboard.api.filters import unknown
from dashboard.reports.counts import take_census
from dashboard.repositories.models import Repository
from dashboard.scans.child.rows import storable
from dashboard.scans.models import Scan


def _not_found(noun: str) -> HttpError:
    return HttpError(404, f"None of your teams has a {noun} with this id. Check the id, and whose token you sent.")


def visible_repository(user: User, repository_id: int) -> Repository:
    repositories = Repository.objects.visible_to(user).select_related("team", "current_scan")
    if (repository := repositories.filter(pk=repository_id).first()) is None:
        raise _not_found("repository")
    return repository


def visible_team(user: User, name_or_id: str) -> Team:
    teams = Team.objects.visible_to(user)
    team = teams.filter(name=storable(name_or_id)).first()
    if team is None and name_or_id.isdecimal() and len(name_or_id) < 19:
        team = teams.filter(pk=int(name_or_id)).first()
    if team is None:
        raise HttpError(404, "You are in no team of that name or id. Check `team`; the route `teams` lists yours.")
    return team


def visible_scan(user: User, scan_id: int) -> Scan:
    if (scan := Scan.objects.visible_to(user).select_related("repository__team").filter(pk=scan_id).first()) is None:
        raise _not_found("scan")
    return scan


def done_scan(user: User, scan_id: int) -> Scan:
    scan = visible_scan(user, scan_id)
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
