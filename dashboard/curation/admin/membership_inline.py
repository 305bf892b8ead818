"""The table of memberships in the form of a team or a user."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from dashboard.accounts.admin_forms import MembershipForm, MembershipInlineSet
from dashboard.accounts.models import Membership
from dashboard.curation.admin.base import list_link
from dashboard.curation.admin.widgets import RowAutocomplete, RowSelect

# Each row is a form of its own, which is slow to draw. The list of memberships has pages and a search.
MAX_ROWS = 10


class _InlineMembershipForm(MembershipForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {"team", "user"} if self.instance.pk else ():
            # Without the buttons that add another team or user.
            self.fields[name].widget = self.fields[name].widget.widget
            self.fields[name].widget.known = getattr(self.instance, name)

    def clean(self) -> dict[str, Any] | None:
        """Django compares a row only with the others in the table."""
        team, user = self.cleaned_data.get("team"), self.cleaned_data.get("user")
        others = Membership.objects.exclude(pk=self.instance.pk)
        if self.has_changed() and team and user and others.filter(team=team.pk, user=user.pk).exists():
            raise ValidationError(f"{user} is already in {team}. Change the role of that membership instead.")
        return super().clean()


class _NewestMemberships(MembershipInlineSet):
    def __init__(self, *, instance: Any, queryset: Any, **kwargs: Any) -> None:
        # A form that comes back names its rows, and they may no longer be the newest.
        if "data" not in kwargs and instance.pk:
            queryset = queryset.filter(pk__in=instance.memberships.order_by("-pk")[:MAX_ROWS])
        super().__init__(instance=instance, queryset=queryset, **kwargs)


class MembershipInline(admin.TabularInline):  # type: ignore[type-arg]  # Generic in the stubs only.
    model = Membership
    form = _InlineMembershipForm
    formset = _NewestMemberships
    extra = 1

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        if obj and (count := obj.memberships.count()) > MAX_ROWS:
            whole_list = list_link(Membership, f"see all {count:,}", **{obj.memberships.field.name: obj.pk})
            self.verbose_name_plural = format_html("The {} newest memberships ({})", MAX_ROWS, whole_list)
        return super().get_formset(request, obj, **kwargs)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        widget = RowAutocomplete(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, widget=widget, **kwargs)

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_choice_field(db_field, request, widget=RowSelect, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("team", "user")
