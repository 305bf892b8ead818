"""Teams, their members, users and API tokens."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from dashboard.accounts import members
from dashboard.accounts.admin_forms import LoneMembershipForm, MembershipForm, MembershipListSet
from dashboard.accounts.models import ApiToken, Membership, Team
from dashboard.accounts.sso import identities
from dashboard.curation.admin.base import QuickAdmin, list_link
from dashboard.curation.admin.filters import TeamFilter
from dashboard.curation.admin.membership_inline import MembershipInline
from dashboard.curation.admin.widgets import RowSelect
from dashboard.repositories.models import Repository

MAX_NAMED = 20

# Access comes from teams, so Django's groups and permissions would only mislead.
admin.site.unregister([Group, User])
# The provider is set in the environment, and none of its tokens is kept.
for module in ("allauth.account.admin", "allauth.socialaccount.admin"):
    import_module(module)  # It must have registered its lists, whatever the order of the apps.
admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])


class IdentityInline(admin.TabularInline):  # type: ignore[type-arg]  # Generic in the stubs only.
    model = SocialAccount
    verbose_name = verbose_name_plural = "single sign-on identity"
    fields = readonly_fields = ("provider", "uid", "last_login")

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def _keeping_owners(deletion: Any, memberships: QuerySet[Membership]) -> Any:
    """Adds to what Django found in the way of a deletion."""
    *rest, protected = deletion
    orphans = members.teams_left_without_owner(list(memberships.values_list("pk", flat=True)))
    return *rest, [*protected, *(str(members.last_owner_error(team)) for team in orphans)]


def _count_per_team(rows: QuerySet[Any]) -> Coalesce:
    counts = rows.filter(team=OuterRef("pk")).values("team").annotate(count=Count("pk")).values("count")
    return Coalesce(Subquery(counts), 0)


@admin.register(Team)
class TeamAdmin(QuickAdmin):
    introduction = "Members see their team's repositories, uploaders also submit scans, and owners manage the members."
    list_display = ["name", "member_list", "repository_list"]
    search_fields = ["name"]
    inlines = [MembershipInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        teams: QuerySet[Any] = super().get_queryset(request)
        counted: QuerySet[Any] = teams.annotate(
            member_count=_count_per_team(Membership.objects.all()),
            repository_count=_count_per_team(Repository.objects.present()),
        )
        return counted

    def get_readonly_fields(self, request: HttpRequest, obj: Team | None = None) -> list[str]:
        return ["member_list", "repository_list"] if obj else []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], Any, set[str], list[str]]:
        """Counts, where Django would make a query to name each membership."""
        ids = [team.pk for team in objs]
        counts = {"teams": len(ids), "memberships": Membership.objects.filter(team__in=ids).count()}
        owned = Repository.objects.filter(team__in=ids).order_by("name")
        protected = [f"Repository: {name}" for name in owned.values_list("name", flat=True)[:MAX_NAMED]]
        if more := owned[MAX_NAMED:].count():
            protected.append(f"and {more:,} more")
        return [f"{team}, with its memberships and invitations" for team in objs], counts, set(), protected

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        old_name = form.initial.get("name")
        if settings.OIDC and old_name != obj.name and old_name in {rule.team for rule in settings.OIDC.group_rules}:
            advice = (
                f"Rename {old_name} in TESTCENSUS_OIDC_GROUPS too, or sign-ins will move its members to a new team."
            )
            self.message_user(request, advice, messages.WARNING)

    @admin.display(description="members")
    def member_list(self, team: Any) -> str:
        return list_link(Membership, f"{team.member_count:,}", team=team.pk)

    @admin.display(description="repositories")
    def repository_list(self, team: Any) -> str:
        return list_link(Repository, f"{team.repository_count:,}", team=team.pk)


@admin.register(Membership)
class MembershipAdmin(QuickAdmin):
    form = LoneMembershipForm
    list_display = ["user", "team", "role", "group_role"]
    list_editable = ["role"]
    list_select_related = ["user", "team"]
    list_filter = ["role", TeamFilter]
    search_fields = ["user__username", "team__name"]
    autocomplete_fields = ["team", "user"]
    ordering = ["-pk"]

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_choice_field(db_field, request, widget=RowSelect, **kwargs)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=MembershipForm, **kwargs)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=MembershipListSet, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        leaving = Membership.objects.filter(pk__in=[membership.pk for membership in objs])
        return _keeping_owners(super().get_deleted_objects(objs, request), leaving)


@admin.register(User)
class UserAdmin(QuickAdmin, DjangoUserAdmin):  # type: ignore[type-arg]  # Generic in the stubs only.
    introduction = "To shut someone out and keep their history, untick Active. Their tokens stop working too."
    list_display = ["username", "email", "is_admin", "is_active", "team_names", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    filter_horizontal = ()
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["is_active", "is_superuser", "last_login"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("memberships__team")

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        has_identity = obj and SocialAccount.objects.filter(user=obj).exists()
        return [MembershipInline, IdentityInline] if has_identity else [MembershipInline]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return _keeping_owners(super().get_deleted_objects(objs, request), Membership.objects.filter(user__in=objs))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["last_login"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if field := form.base_fields.get("is_superuser"):
            field.label, field.help_text = "Admin", "Sees every team's repositories, and can use this admin."
        if obj == request.user:
            # So one admin always remains.
            for name in form.base_fields.keys() & {"is_active", "is_superuser"}:
                form.base_fields[name].disabled = True
                form.base_fields[name].help_text = "Only another admin can change this for you."
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and not obj.is_active:  # Shutting someone out must not wait for a successor.
            for team in members.teams_left_without_owner([membership.pk for membership in obj.memberships.all()]):
                self.message_user(request, f"{team} has no active owner now. Give it a new one.", messages.WARNING)
        if change and "is_superuser" in form.changed_data and not obj.is_superuser and identities.loses_password(obj):
            obj.set_unusable_password()
            self.message_user(request, f"{obj} now signs in through single sign-on only.", messages.INFO)
        obj.is_staff = obj.is_superuser
        obj.save()

    @admin.display(description="admin", boolean=True)
    def is_admin(self, user: User) -> bool:
        return user.is_superuser

    @admin.display(description="teams")
    def team_names(self, user: User) -> str:
        return ", ".join(f"{membership.team} ({membership.role})" for membership in user.memberships.all())


@admin.register(ApiToken)
class ApiTokenAdmin(QuickAdmin):
    introduction = "Users make their own tokens in the dashboard, and no secret is stored. Delete one to revoke it."
    list_display = ["name", "user", "prefix", "created_at", "last_used_at"]
    fields = ["name", "user", "prefix", "created_at", "last_used_at"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username", "^prefix"]
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
