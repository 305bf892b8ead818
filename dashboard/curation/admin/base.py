"""What every list shares, so that its cost does not grow with the table."""

from functools import cache, cached_property
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.contrib.contenttypes.models import ContentType
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dashboard.curation.audit import AUDITED_FIELDS
from dashboard.repositories.models import Repository

MAX_COUNTED = 10_000
# Django's confirmation page posts a field for each row, and accepts 1,000 fields.
MAX_SELECTED = 900


class _MoreThan(int):
    """The admin's templates print the count in several places; this makes each say that it was cut short."""

    def __str__(self) -> str:
        return f"{self:,}+"


def _capped(count: int) -> int:
    return _MoreThan(MAX_COUNTED) if count > MAX_COUNTED else count


class CappedPaginator(Paginator):  # type: ignore[type-arg]  # Generic in the stubs only.
    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return _capped(rows.order_by().values("pk")[: MAX_COUNTED + 1].count())


class SearchPaginator(Paginator):  # type: ignore[type-arg]  # As above.
    """A search for something rare reads the whole table. The count and the page share that one pass."""

    object_list: Any

    @cached_property
    def ids(self) -> list[int]:
        return list(self.object_list.values_list("pk", flat=True)[: MAX_COUNTED + 1])

    @cached_property
    def count(self) -> int:
        return _capped(len(self.ids))


class QuickChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.result_count:
            self.result_list = self.queryset.none()  # The count has read the whole table to learn that.
        elif isinstance(self.paginator, SearchPaginator):
            ids = self.paginator.ids
            if self.multi_page and not (self.show_all and self.can_show_all):
                ids = ids[(self.page_num - 1) * self.list_per_page :][: self.list_per_page]
            # Without the filters, or SQLite may start from those and try each id on each of their rows.
            rows = self.root_queryset.filter(pk__in=ids).order_by(*self.queryset.query.order_by)
            self.result_list = rows if rows.query.select_related else self.apply_select_related(rows)

    def url_for_result(self, result: Model) -> str:
        return f"{list_url(self.model)}{result.pk}/change/"


class QuickAdmin(admin.ModelAdmin):  # type: ignore[type-arg]  # Generic in the stubs only.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 25
    # A sentence above the list that says what it is for.
    introduction = ""

    @admin.display(description="repository")
    def repository_name(self, row: Any) -> str:
        """A column for any list whose rows belong to one."""
        return full_name(row.repository)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return QuickChangeList

    def get_paginator(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return (SearchPaginator if request.GET.get(SEARCH_VAR) else CappedPaginator)(*args, **kwargs)

    def action_checkbox(self, obj: Model) -> SafeString:
        """Django's own runs two templates for each row."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="Select {}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, obj)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        name = str(self.opts.verbose_name_plural)
        context = {"title": name[0].upper() + name[1:], "introduction": self.introduction}
        return super().changelist_view(request, context | (extra_context or {}))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["is_audited"] = self.model in AUDITED_FIELDS
        return super().render_change_form(request, context, *args, **kwargs)

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        """Directly, since Django's redirect guesses the host and scheme."""
        if self.view_on_site is True and hasattr(obj, "get_absolute_url"):
            return str(obj.get_absolute_url())
        return super().get_view_on_site_url(obj)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any) -> Any:
        if request.POST.get("select_across") == "1" and queryset.order_by()[MAX_SELECTED:].exists():
            advice = f"An action takes {MAX_SELECTED:,} rows at most. Nothing was changed. Narrow the list first."
            self.message_user(request, advice, messages.ERROR)
            return redirect(request.get_full_path())
        return super().response_action(request, queryset, *args, **kwargs)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Django's own history misses bulk actions and the values that changed."""
        if self.model not in AUDITED_FIELDS:
            return super().history_view(request, object_id, extra_context)
        query = {"type": ContentType.objects.get_for_model(self.model).pk, "object_pk": unquote(object_id)}
        return redirect(reverse("admin:auditlog_logentry_changelist", query=query))


class ReadOnlyAdmin(QuickAdmin):
    # Sorting by a column would read the whole table.
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def full_name(repository: Repository) -> str:
    """Names are unique only within a team."""
    return f"{repository.team} / {repository.name}"


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


@cache
def list_url(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def list_link(model: type[Model], text: object, **filters: Any) -> str:
    return link(f"{list_url(model)}?{urlencode(filters)}", text)


def as_id(text: str | None) -> int | None:
    """A row's id from a query string, or None if it cannot be one."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else None
