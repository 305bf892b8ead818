from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from dashboard.curation.admin.base import QuickAdmin, full_name, link, list_link
from dashboard.curation.admin.filters import TeamFilter
from dashboard.curation.models import Convention, Lookalike, Override
from dashboard.curation.removal import begin_removal
from dashboard.repositories.models import Repository
from dashboard.scans.models import Dismissal, Scan, TestInfo


@admin.register(Repository)
class RepositoryAdmin(QuickAdmin):
    introduction = (
        "A repository is made by its first scan. Here you can rename it, give it to another team or delete it."
    )
    change_list_template = "updates/admin_repositories.html"
    list_display = ["name", "team", "created_at", "related_lists"]
    list_filter = [TeamFilter]
    search_fields = ["name", "team__name"]
    ordering = ["name", "pk"]
    autocomplete_fields = ["team"]
    fields = ["name", "team", "created_at", "related_lists"]
    readonly_fields = ["created_at", "related_lists"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Repository]:
        return super().get_queryset(request).filter(deleted_at=None).select_related("team")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def autocomplete_label(self, repository: Repository) -> str:
        return full_name(repository)

    @admin.display(description="see")
    def related_lists(self, repository: Repository) -> str:
        links = [link(repository.get_absolute_url(), "dashboard")]
        links.append(link(reverse("updates:settings", args=[repository.pk]), "settings"))
        for model in (Override, Lookalike, Dismissal, Convention, Scan, TestInfo):
            links.append(list_link(model, model._meta.verbose_name_plural, repository=repository.pk))
        return format_html_join(mark_safe(" · "), "{}", zip(links))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], Any, set[str], list[str]]:
        """Counts of the small tables, where Django would list every file and test."""
        ids = [repository.pk for repository in objs]
        counts = {"repositories": len(ids)}
        for model in (Scan, Override, Dismissal, Convention):
            counts[str(model._meta.verbose_name_plural)] = model.objects.filter(repository__in=ids).count()
        return [f"{full_name(each)}, with all its files, tests and uploads" for each in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Repository) -> None:
        begin_removal(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Repository]) -> None:
        for repository in queryset:
            self.delete_model(request, repository)
