"""The Updates page of a repository's settings. A viewer may read it, to learn why the numbers are stale."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from dashboard.accounts.public_url import public_url
from dashboard.repositories.access import get_repository, require_uploader, signed_in_user
from dashboard.repositories.models import Repository
from dashboard.updates import queueing, watches
from dashboard.updates.following import followed_by
from dashboard.updates.forms import ScheduleForm
from dashboard.updates.models import Trigger, Watch, Webhook
from dashboard.updates.webhooks.secret import issue_secret, secret_of


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, repository_id: int) -> HttpResponse:
    if request.method != "POST":
        return _page(request, get_repository(request, repository_id))
    repository = _repository_to_change(request, repository_id)
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        return _page(request, repository, form)
    watches.set_schedule(repository.pk, form.cleaned_data["schedule"])
    messages.success(request, "The schedule is saved.")
    return redirect("updates:settings", repository.pk)


@require_POST
def check_now(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = _repository_to_change(request, repository_id)
    if followed_by(repository):
        watches.request_check(repository.pk, Trigger.PERSON)
        queueing.start_due_checks()
    else:
        messages.error(request, "This repository has no git URL to check. Scan it from its URL first.")
    return redirect("updates:settings", repository.pk)


@never_cache
@require_POST
def new_secret(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = _repository_to_change(request, repository_id)
    # No redirect: it would have to carry the secret in a cookie or in the session table.
    return _page(request, repository, secret=issue_secret(repository.pk))


@require_POST
def remove_webhook(request: HttpRequest, repository_id: int) -> HttpResponse:
    repository = _repository_to_change(request, repository_id)
    Webhook.objects.filter(repository=repository).delete()
    messages.success(request, "The webhook is off. Remove it from the git host too.")
    return redirect("updates:settings", repository.pk)


def _repository_to_change(request: HttpRequest, repository_id: int) -> Repository:
    repository = get_repository(request, repository_id)
    require_uploader(signed_in_user(request), repository)
    return repository


def _page(
    request: HttpRequest, repository: Repository, form: ScheduleForm | None = None, secret: str = ""
) -> HttpResponse:
    watch = Watch.objects.select_related("scan").filter(pk=repository.pk).first() or watches.new_watch(repository.pk)
    webhook = Webhook.objects.filter(pk=repository.pk).first()
    context = {
        "repository": repository,
        "part": "updates",
        "may_change": repository.accepts_uploads_from(signed_in_user(request)),
        "followed": followed_by(repository),
        "watch": watch,
        "form": form or ScheduleForm(initial={"schedule": watch.schedule}),
        "webhook": webhook,
        "is_secret_lost": webhook is not None and secret_of(webhook) is None,
        "webhook_url": public_url(request, reverse("updates:webhook", args=[repository.pk])),
        "secret": secret,
    }
    return render(request, "updates/settings.html", context)
