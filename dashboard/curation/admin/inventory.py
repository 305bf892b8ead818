"""Scans, files and tests as they were detected. Nothing here can be edited."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.html import format_html_join

from dashboard.curation.admin.base import QuickChangeList, ReadOnlyAdmin, full_name, link, list_link
from dashboard.curation.admin.file_page import file_page_url
from dashboard.curation.admin.filters import (
    FileRepositoryFilter,
    RepositoryFilter,
    choice_filter,
    in_current_scans,
)
from dashboard.curation.links import override_form_url
from dashboard.curation.models import framework_choices
from dashboard.curation.search.narrowing import files_that_may_hold
from dashboard.scans.child.rows import UNLISTED
from dashboard.scans.models import Scan, Test, TestInfo
from detector.report import ROLES, STATUSES


@admin.register(Scan)
class ScanAdmin(ReadOnlyAdmin):
    introduction = "To cancel, retry or rescan one, open it in the dashboard."
    list_display = ["__str__", "repository_name", "status", "kind", "ref", "submitted_by", "created_at"]
    list_select_related = ["repository__team", "submitted_by"]
    list_filter = ["status", "kind", RepositoryFilter]
    search_fields = ["repository__name", "^commit"]
    search_help_text = "Searches repository names and commits."
    ordering = ["-pk"]
    fieldsets = [
        (None, {"fields": ["repository", "status", "error", "submitted_by"]}),
        ("Source", {"fields": ["kind", "archive_name", "git_url", "ref", "commit"]}),
        ("Run", {"fields": ["attempt", "created_at", "started_at", "finished_at"]}),
    ]


class _CurrentFiles(QuickChangeList):
    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        files: QuerySet[Any] = super().get_queryset(request, exclude_parameters)
        return in_current_scans(files.exclude(role=UNLISTED))


class _IndexedAdmin(ReadOnlyAdmin):
    """For a list whose `search_fields` are all in SearchText."""

    file_field: str

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        # Django keeps a quoted phrase together. A row that holds it also holds each of these pieces.
        file_ids = files_that_may_hold(re.split(r"""[\s"'\\]""", search_term))
        if file_ids is not None:
            # The list's filters are asked of each candidate, or SQLite would rather start from all that they let pass.
            passes_filters = Exists(queryset.filter(pk=OuterRef("pk")))
            candidates = self.model.objects.filter(passes_filters, **{f"{self.file_field}__in": file_ids})
            queryset = candidates.order_by(*queryset.query.order_by)
        return super().get_search_results(request, queryset, search_term)


@admin.register(TestInfo)
class FileAdmin(_IndexedAdmin):
    introduction = "The files of each repository's current scan, with the role and framework that were detected."
    list_display = ["path", "repository_name", "role", "framework", "test_count", "overridden"]
    list_select_related = ["repository__team"]
    list_filter = [
        choice_filter("role", [(role, role.capitalize()) for role in ROLES]),
        choice_filter("framework", framework_choices()),
        RepositoryFilter,
    ]
    search_fields = ["path"]
    file_field = "pk"
    ordering = ["repository_id", "path", "pk"]
    fieldsets = [
        (None, {"fields": ["path", "repository", "module", "language", "class_name"]}),
        ("Detected", {"fields": ["role", "framework", "signal_list", "test_list"]}),
        ("Curated", {"fields": ["overridden", "override"]}),
    ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _CurrentFiles

    def view_on_site(self, file: TestInfo) -> str:
        return file_page_url(file)

    @admin.display(description="overridden to")
    def overridden(self, file: TestInfo) -> str:
        curated = ", ".join(filter(None, [file.curated_role, file.curated_framework]))
        return "excluded" if file.excluded else curated or self.get_empty_value_display()

    def override(self, file: TestInfo) -> str:
        return link(override_form_url(file), "Override this file")

    @admin.display(description="signals")
    def signal_list(self, file: TestInfo) -> str:
        return format_html_join("", "<div>{}</div>", file.signals.values_list("text"))

    @admin.display(description="tests")
    def test_list(self, file: TestInfo) -> str:
        return list_link(Test, f"{file.test_count:,}", info=file.pk)


@admin.register(Test)
class TestAdmin(_IndexedAdmin):
    introduction = "Tests as they were detected, with a row for each stored version of their file."
    list_display = ["name", "suite_name", "repository_name", "framework", "status"]
    list_select_related = ()
    list_filter = [
        # As the indexes have them.
        choice_filter("status", [(status, status.capitalize()) for status in STATUSES], Lower("status")),
        choice_filter("framework", framework_choices(), Lower("framework")),
        FileRepositoryFilter,
    ]
    search_fields = ["name", "suite"]
    file_field = "info"
    search_help_text = "Searches the names of tests and of their classes."
    fields = ["name", "suite_name", "info", "line", "framework", "status", "reason", "display_name"]
    fields += ["parameterized", "inherited", "declared_path", "tags"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Test]:
        # With joins, the database may start from the repositories and then has to sort every test.
        return super().get_queryset(request).prefetch_related("info__repository__team")

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        # An index has one repository's files by path. Newest first, the list would pass over all newer repositories.
        return ["info__path", "pk"] if FileRepositoryFilter.parameter_name in request.GET else ["-pk"]

    @admin.display(description="suite")
    def suite_name(self, test: Test) -> str:
        return " > ".join(test.suite_names)

    @admin.display(description="repository")
    def repository_name(self, test: Test) -> str:
        return full_name(test.info.repository)
