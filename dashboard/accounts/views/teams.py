"""A team's people. Every member sees who is in it; its owners and the admins change that."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dashboard.accounts import mails, members, throttle
from dashboard.accounts.forms import InvitationForm, RoleForm
from dashboard.accounts.models import INVITATION_LIFETIME, Invitation, Membership, Team
from dashboard.accounts.public_url import public_url
from dashboard.accounts.users import signed_in_user
from detector.errors import InputError


@require_safe
def teams(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    rows = Team.objects.filter(pk__in=Team.objects.visible_to(user)).annotate(
        member_count=Count("memberships"),
        own_role=Subquery(user.memberships.filter(team=OuterRef("pk")).values("role")),
        has_owner=Exists(Membership.objects.of_active_owners().filter(team=OuterRef("pk"))),
    )
    return render(request, "accounts/teams.html", {"teams": rows.order_by(Lower("name"))})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def team_page(request: HttpRequest, team_id: int) -> HttpResponse:
    team = _get_team(request, team_id)
    if request.method == "POST":
        _require_owner(request, team)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    link = None
    if form.is_valid():
        # No redirect: it would have to carry the link in a cookie or in the session table.
        link = _invite(request, team, form.cleaned_data["role"], form.cleaned_data["email"])
        form = InvitationForm()
    context = {
        "team": team,
        "form": form,
        "secret": link,
        "may_manage": _may_manage(request, team),
        "has_owner": team.memberships.of_active_owners().exists(),
        "memberships": team.memberships.select_related("user").order_by(Lower("user__username")),
        "invitations": team.invitations.usable().select_related("invited_by").order_by("-pk"),
        "roles": Membership.Role.choices,
        "days": INVITATION_LIFETIME.days,
    }
    return render(request, "accounts/team.html", context)


@require_POST
def change_role(request: HttpRequest, team_id: int, membership_id: int) -> HttpResponse:
    membership = _get_membership_to_change(request, team_id, membership_id)
    form = RoleForm(request.POST)
    if form.is_valid():
        role = form.cleaned_data["role"]
        _set_role(request, membership, role, f"{membership.user} is now {role} in {membership.team}.")
    else:
        messages.error(request, "Choose viewer, uploader or owner. Nothing was changed.")
    return redirect(membership.team)


@require_POST
def remove_member(request: HttpRequest, team_id: int, membership_id: int) -> HttpResponse:
    membership = _get_membership_to_change(request, team_id, membership_id)
    caveat = " If they are still in its single sign-on group, their next sign-in brings them back."
    success = f"{membership.user} is no longer in {membership.team}.{caveat if membership.group_role else ''}"
    _set_role(request, membership, "", success)
    still_sees_it = Team.objects.visible_to(signed_in_user(request)).filter(pk=team_id).exists()
    return redirect(membership.team if still_sees_it else "accounts:teams")


@require_POST
def revoke_invitation(request: HttpRequest, team_id: int, invitation_id: int) -> HttpResponse:
    team = _get_team(request, team_id)
    invitation = get_object_or_404(team.invitations, pk=invitation_id)
    _require_owner(request, team)
    if invitation.accepted_at:
        messages.warning(request, f"{invitation.accepted_by or 'Someone'} has used that invitation already.")
    else:
        invitation.delete()
        messages.success(request, "The invitation is revoked.")
    return redirect(team)


def _get_team(request: HttpRequest, team_id: int) -> Team:
    return get_object_or_404(Team.objects.visible_to(signed_in_user(request)), pk=team_id)


def _get_membership_to_change(request: HttpRequest, team_id: int, membership_id: int) -> Membership:
    team = _get_team(request, team_id)
    membership = get_object_or_404(team.memberships, pk=membership_id)
    _require_owner(request, team)
    return membership


def _may_manage(request: HttpRequest, team: Team) -> bool:
    return Team.objects.managed_by(signed_in_user(request)).filter(pk=team.pk).exists()


def _require_owner(request: HttpRequest, team: Team) -> None:
    if not _may_manage(request, team):
        raise PermissionDenied(f"Only an owner of {team} can change who is in it.")


def _set_role(request: HttpRequest, membership: Membership, role: str, success: str) -> None:
    try:
        members.set_role(membership.team, membership.user, role)
    except InputError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)


def _invite(request: HttpRequest, team: Team, role: str, address: str) -> str:
    user = signed_in_user(request)
    invitation, secret = Invitation.objects.issue(team, role, address, user)
    path = reverse("accounts:join", args=[secret])
    if address and settings.SENDS_MAIL:
        try:
            throttle.count_try(throttle.MAILS, address, str(user.pk))
            # Here and not in a task, whose message would have to hold the secret.
            is_sent = mails.send("invitation", address, invitation=invitation, path=path)
        except throttle.Throttled:
            is_sent = False
        if is_sent:
            messages.success(request, f"The invitation is on its way to {address}.")
        else:
            messages.warning(request, f"The mail to {address} could not be sent. Pass the link on yourself.")
    return public_url(request, path)
