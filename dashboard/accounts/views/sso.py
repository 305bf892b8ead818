"""To the provider and back. None of allauth's own routes is in the URL table."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from dashboard.accounts import throttle
from dashboard.accounts.forms import OwnPasswordForm
from dashboard.accounts.models import Invitation
from dashboard.accounts.sso import identities, provider
from dashboard.accounts.users import signed_in_user
from dashboard.accounts.views.joining import dead_invitation
from dashboard.accounts.views.refusals import refused
from detector.errors import InputError

# Groups are read at sign-in, so this is how long a browser keeps what a group no longer gives.
SESSION_LIFETIME = timedelta(hours=12)
_STATUS_OF_CODE = {provider.BROKEN: 502, provider.STALE: 400}


@login_not_required
@never_cache
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)
    purpose: dict[str, Any] = {"next": page} if is_ours else {}
    if secret := _invitation_behind(page):
        if (invitation := Invitation.objects.for_secret(secret)) is None:
            return dead_invitation(request)
        purpose = {"invitation": invitation.pk}
    return _leave_for_provider(request, purpose)


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def connect(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if identities.is_connected(user):
        return redirect("accounts:profile")
    form = OwnPasswordForm(request)
    if not form.is_valid():
        return throttle.with_status(render(request, "accounts/connect.html", {"form": form}), form)
    return _leave_for_provider(request, {"connect": user.pk, "next": reverse("accounts:profile")})


@login_not_required
@never_cache
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    try:
        claims, purpose = provider.finish(request)
        if "connect" in purpose and purpose["connect"] != request.user.pk:
            raise InputError(provider.STALE, "You were signed out on the way.", "Sign in, and connect again.")
        invitation = None
        if "invitation" in purpose:
            invitation = Invitation.objects.filter(pk=purpose["invitation"]).first()
            if invitation is None:
                return dead_invitation(request)
        connect_to = signed_in_user(request) if "connect" in purpose else None
        user = identities.admit(claims, invitation=invitation, connect_to=connect_to)
    except InputError as refusal:
        return _did_not_work(request, refusal)
    login(request, user)
    request.session.set_expiry(SESSION_LIFETIME)
    if invitation and invitation.accepted_at:
        messages.success(request, f"You have joined {invitation.team}.")
    elif invitation:
        messages.info(request, "You made this invitation yourself, so the link is still unused.")
    if connect_to:
        messages.success(request, f"Your account is connected to {provider.configuration().name}.")
    return HttpResponseRedirect(purpose.get("next") or reverse("repositories:list"))


def _invitation_behind(page: str) -> str | None:
    try:
        match = resolve(page)
    except Resolver404:
        return None
    return match.kwargs["token"] if match.view_name == "accounts:join" else None


def _leave_for_provider(request: HttpRequest, purpose: dict[str, Any]) -> HttpResponse:
    try:
        url = provider.authorization_url(request, purpose)
    except InputError as refusal:
        return _did_not_work(request, refusal)
    # No redirect: browsers hold every redirect after a form to our `form-action`, the provider's own ones too.
    response = render(request, "accounts/leaving.html", {"url": url})
    response["Refresh"] = f"0; url={url}"
    return response


def _did_not_work(request: HttpRequest, refusal: InputError) -> HttpResponse:
    status = _STATUS_OF_CODE.get(refusal.code, 403)
    return refused(request, "Single sign-on did not work", refusal.cause, refusal.next_step, status)
