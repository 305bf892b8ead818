"""The page behind an invitation's link. Opening it uses nothing up, since mail scanners open links too."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from dashboard.accounts import addresses, members, throttle
from dashboard.accounts.forms import NewcomerForm
from dashboard.accounts.models import Invitation, highest_role
from dashboard.accounts.views.refusals import refused
from detector.errors import InputError


@login_not_required
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.for_secret(token)
    if invitation is None:
        return dead_invitation(request)
    try:
        if isinstance(request.user, User):
            return _join_signed_in(request, invitation, request.user)
        return _join_as_newcomer(request, invitation)
    except InputError:  # Another request used it first.
        return dead_invitation(request)


def dead_invitation(request: HttpRequest) -> HttpResponse:
    return refused(
        request,
        "This invitation is not valid",
        "It was used or revoked, it has expired, or the link is cut short.",
        "Ask whoever invited you for a new one.",
    )


def _join_signed_in(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    membership = user.memberships.filter(team=invitation.team).first()
    if membership and highest_role(membership.role, invitation.role) == membership.role:
        # Most often the owner, trying the link before passing it on.
        messages.info(request, f"You are {membership.role} in {invitation.team} already, so the link is still unused.")
        return redirect(invitation.team)
    if request.method != "POST":
        return render(request, "accounts/join.html", {"invitation": invitation})
    members.accept(invitation, user)
    return _welcome(request, invitation)


def _join_as_newcomer(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = NewcomerForm(request.POST if request.method == "POST" else None, initial={"email": invitation.email})
    user = _create_member(form, invitation) if form.is_valid() else None
    if user is None:
        return render(request, "accounts/join.html", {"invitation": invitation, "form": form})
    login(request, user)
    response = _welcome(request, invitation)
    if form.cleaned_data["email"] != user.email:
        addresses.change(request, user, form.cleaned_data["email"])
    return throttle.remember_browser(response, user.username)


def _create_member(form: NewcomerForm, invitation: Invitation) -> User | None:
    user: User = form.save(commit=False)
    if form.cleaned_data["email"] == invitation.email:
        user.email = invitation.email
    try:
        with transaction.atomic():
            user.save()
            members.accept(invitation, user)
    except IntegrityError:
        form.add_error("username", "A user with that username already exists.")
        return None
    return user


def _welcome(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    messages.success(request, f"You have joined {invitation.team}.")
    return redirect("repositories:list")
