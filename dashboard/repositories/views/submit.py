"""Submitting an archive, a git URL or the sample repository."""

from datetime import datetime

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from dashboard.accounts.throttle import with_status
from dashboard.accounts.users import may_submit
from dashboard.repositories import naming
from dashboard.repositories.access import get_repository, require_uploader, signed_in_user
from dashboard.repositories.forms import SubmitForm, TeamChoiceForm
from dashboard.repositories.models import Repository
from dashboard.scans import submission
from dashboard.scans.models import Scan
from dashboard.scans.rate_limit import submit_counted
from detector.errors import InputError
from detector.sources.hosts import origin_of
from detector.sources.ssh_address import is_ssh


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    repository = _repository_asked_for(request)
    if repository is None:
        _require_submitter(request)
    else:
        require_uploader(user, repository)
    # The upload script asks for JSON, so that the page, and with it the chosen file, stays on an error.
    wants_json = request.get_preferred_type(["text/html", "application/json"]) == "application/json"

    if request.method != "POST":
        form = SubmitForm(user, repository, initial=_last_input(repository))
    else:
        began = timezone.now()
        form = SubmitForm(user, repository, request.POST, request.FILES)
        if form.is_valid() and (scan := form.submit()):
            if repository is None and scan.repository.scans.exclude(pk=scan.pk).exists():
                messages.info(request, f"“{scan.repository}” existed already, so this scan was added to it.")
            location = _next_page(scan, form, began)
            return JsonResponse({"location": location}) if wants_json else redirect(location)
        if wants_json:
            return with_status(JsonResponse({"errors": form.errors}, status=400), form)
    context = {"form": form, "repository": repository, "max_upload_mb": settings.MAX_UPLOAD_MB}
    return with_status(render(request, "repositories/submit.html", context), form)


@sensitive_post_parameters()
@require_POST
def suggest_name(request: HttpRequest) -> HttpResponse:
    """A POST although it changes nothing: a pasted URL may hold a password, which must not reach the access log."""
    if git_url := request.POST.get("git_url"):
        return JsonResponse({"name": naming.name_from_git_url(git_url)})
    return JsonResponse({"name": naming.name_from_archive(request.POST.get("file_name", ""))})


@require_POST
def submit_sample(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    _require_submitter(request)
    form = TeamChoiceForm(user, request.POST)
    if not form.is_valid():
        messages.error(request, "Choose one of your teams for the sample repository.")
        return redirect("repositories:list")
    try:
        return redirect(submit_counted(user, lambda: submission.submit_sample(user, form.chosen_team)))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("repositories:list")


def _next_page(scan: Scan, form: SubmitForm, began: datetime) -> str:
    """The scan's, unless it is bound to fail: a generated key is yet to be added, or a host key to be confirmed."""
    if is_ssh(scan.git_url):
        key = scan.repository.credentials.get(origin=origin_of(scan.git_url))
        was_generated = not form.secrets.private_key and key.secret_set_at >= began
        if was_generated or not key.host_keys:
            return reverse("credentials:settings", args=[scan.repository_id])
    return scan.get_absolute_url()


def _require_submitter(request: HttpRequest) -> None:
    if not may_submit(signed_in_user(request)):
        raise PermissionDenied("Only uploaders can submit a repository. Ask a team's owner or an admin for that role.")


def _repository_asked_for(request: HttpRequest) -> Repository | None:
    if "repository" not in request.GET:
        return None
    try:
        repository_id = int(request.GET["repository"])
    except ValueError:
        raise Http404 from None
    return get_repository(request, repository_id)


def _last_input(repository: Repository | None) -> dict[str, str]:
    """A repository that came from git will most likely come from there again."""
    last = repository.scans.filter(on_demand=None).order_by("-pk").first() if repository else None
    if last is None or last.kind != Scan.Kind.GIT:
        return {}
    # After a failure the ref may be what needs correcting.
    return {"source": last.kind, "git_url": last.git_url, "ref": last.ref if last.status == Scan.Status.FAILED else ""}
