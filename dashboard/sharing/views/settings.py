"""A repository's "Links and badges". Its team may read the page, and its uploaders change it."""

from base64 import b64encode
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from dashboard.accounts.public_url import public_url
from dashboard.reports.links import ReportLinks
from dashboard.repositories.access import get_repository, require_uploader, signed_in_user
from dashboard.repositories.models import Repository
from dashboard.sharing.badges import face_of
from dashboard.sharing.forms import CodeHostForm
from dashboard.sharing.hosts import PUBLIC_SERVERS
from dashboard.sharing.models import Badge
from dashboard.sharing.remotes import Remote, parse_remote
from dashboard.sharing.snippets import snippets
from dashboard.sharing.source_links import remote_of, source_links

BADGE_PAGES = {Badge.Kind.TESTS: "overview", Badge.Kind.MIGRATION: "migration:migration"}


@require_http_methods(["GET", "HEAD", "POST"])
def links_and_badges(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = get_repository(request, repository_id)
    forms = _host_forms(repository)
    if request.method == "POST":
        require_uploader(signed_in_user(request), repository)
        if (host := request.POST.get("host", "")) not in forms:
            raise BadRequest("No scan of this repository came from that host.")
        form = forms[host] = CodeHostForm(forms[host].remote, request.POST, auto_id=forms[host].auto_id)
        if form.is_valid():
            form.save(repository)
            messages.success(request, f"Saved what {host} is.")
            return redirect("sharing:settings", repository.pk)
    scan = repository.current_scan
    context = {
        "repository": repository,
        "part": "sharing",
        "may_change": repository.accepts_uploads_from(signed_in_user(request)),
        "source": source_links(scan) if scan else None,
        "remote": remote_of(scan) if scan else None,
        "host_forms": forms,
        "badges": _badges(request, repository),
    }
    return render(request, "sharing/settings.html", context)


@require_POST
def change_badge(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = get_repository(request, repository_id)
    require_uploader(signed_in_user(request), repository)
    kind, action = request.POST.get("badge"), request.POST.get("action")
    if kind not in Badge.Kind.values or action not in ("publish", "withdraw"):
        messages.error(request, "Nothing was changed. Press Publish or Withdraw beside one of the badges.")
    elif action == "publish":
        repository.badges.get_or_create(kind=kind)
        messages.success(request, f"The {kind} badge is published.")
    else:
        repository.badges.filter(kind=kind).delete()
        messages.success(request, f"The {kind} badge is withdrawn. Its address will never work again.")
    return redirect("sharing:settings", repository.pk)


def _host_forms(repository: Repository) -> dict[str, CodeHostForm]:
    """One for each self-hosted server that a scan came from, the latest first."""
    remotes: dict[str, Remote] = {}
    addresses = repository.scans.done().values_list("git_url", "source_url").annotate(last=Max("pk")).order_by("-last")
    for git_url, source_url, _ in addresses:
        if (remote := parse_remote(git_url or source_url)) and remote.host not in PUBLIC_SERVERS:
            remotes.setdefault(remote.host, remote)
    chosen = {each["host"]: each for each in repository.code_hosts.values("host", "kind", "web_url")}
    return {
        host: CodeHostForm(remote, initial=chosen.get(host), auto_id=f"host{number}-%s")
        for number, (host, remote) in enumerate(remotes.items())
    }


def _badges(request: HttpRequest, repository: Repository) -> list[dict[str, Any]]:
    site = public_url(request)
    links = ReportLinks(repository, None)
    published = {each.kind: each for each in repository.badges.all()}
    rows = []
    for kind, page in BADGE_PAGES.items():
        face, badge = face_of(repository, kind), published.get(kind)
        rows.append(
            {
                "kind": kind,
                "face": face,
                # Inside the page, because one that is not published has no address.
                "picture": f"data:image/svg+xml;base64,{b64encode(face.svg.encode()).decode()}",
                "published": badge,
                "snippets": badge and snippets(kind.label, site + badge.get_absolute_url(), site + links.to(page)),
            }
        )
    return rows
