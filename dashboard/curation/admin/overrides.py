from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse, reverse_lazy
from django.utils.text import Truncator

from dashboard.accounts.users import signed_in_user
from dashboard.curation.admin.base import as_id
from dashboard.curation.admin.file_page import file_page_url
from dashboard.curation.admin.filters import RepositoryFilter
from dashboard.curation.admin.per_repository import PerRepositoryAdmin
from dashboard.curation.applying import applied_together
from dashboard.curation.links import FROM_FILE, FROM_SCAN
from dashboard.curation.matches import count_outranked, describe_matches, matching_paths
from dashboard.curation.models import Override, framework_choices
from dashboard.repositories.models import Repository
from dashboard.scans.models import TestInfo

EXAMPLES = 5
# The preview runs while a pattern is typed. Saving counts all that it matches.
MAX_PREVIEWED = 1000
AS_DETECTED = [("", "As detected")]


class OverrideForm(forms.ModelForm):  # type: ignore[type-arg]  # Generic in the stubs only.
    pattern = forms.CharField(
        label="File or glob",
        max_length=2000,
        strip=False,  # A file's name can start or end with a space.
        help_text=Override._meta.get_field("pattern").help_text,
        widget=forms.TextInput(
            {"spellcheck": "false", "data-matches-url": reverse_lazy("admin:curation_override_matches")}
        ),
    )

    class Meta:
        model = Override
        fields = ["repository", "pattern", "role", "framework", "excluded", "reason"]
        widgets = {"reason": forms.Textarea({"rows": 3})}
        error_messages = {"reason": {"required": "Say why, so that your colleagues can trust the numbers."}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["role"].widget.choices = AS_DETECTED + Override.Role.choices
        self.fields["framework"].widget.choices = AS_DETECTED + framework_choices()


@admin.register(Override)
class OverrideAdmin(PerRepositoryAdmin):
    introduction = "An override corrects the role or framework of a file or glob, or excludes it. Delete it to undo it."
    form = OverrideForm
    list_display = ["pattern", "repository_name", "effect", "short_reason", "author", "date"]
    list_select_related = ["repository__team", "author"]
    list_filter = [RepositoryFilter, "role", "framework", "excluded"]
    search_fields = ["pattern", "reason"]
    search_help_text = "Searches patterns and reasons."
    ordering = ["-date", "-pk"]
    sortable_by = ["date"]

    class Media:
        js = ["admin/js/jquery.init.js", "js/override-matches.js"]

    @admin.display(description="reason")
    def short_reason(self, override: Override) -> str:
        return Truncator(override.reason).chars(80)

    def get_urls(self) -> list[URLPattern]:
        matches = path("matches/", self.admin_site.admin_view(self.matches_view), name="curation_override_matches")
        return [matches, *super().get_urls()]

    def matches_view(self, request: HttpRequest) -> HttpResponse:
        """The note under the pattern, while it is typed."""
        repository = Repository.objects.present().filter(pk=as_id(request.GET.get("repository")) or 0).first()
        context: dict[str, Any] = {"summary": "Choose a repository to see what this matches."}
        if repository:
            try:
                typed = OverrideForm.base_fields["pattern"].clean(request.GET.get("pattern", ""))
                override = Override(repository=repository, pattern=typed)
                override.pattern = override.tidy_pattern()
            except ValidationError as error:
                context = {"summary": error.messages[0], "is_warning": True}
            else:
                override.is_exact = override.names_a_file(override.pattern)
                context = _preview(matching_paths(override, MAX_PREVIEWED + 1))
        return render(request, "admin/curation/override/matches.html", context)

    def save_model(self, request: HttpRequest, obj: Override, form: Any, change: bool) -> None:
        obj.author = signed_in_user(request)
        obj.save()
        paths = matching_paths(obj)
        if obj.is_exact and paths:
            return
        note = f"“{obj.pattern}”: {describe_matches(len(paths))}"
        if outranked := count_outranked(obj, paths):
            note += f" An override of the single file goes first for {outranked:,} of them."
        self.message_user(request, note, messages.INFO if paths else messages.WARNING)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Override]) -> None:
        with applied_together():
            queryset.delete()

    # The round trip from a File page.

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and (file := _origin(request)):
            existing = Override.objects.filter(repository=file.repository_id, pattern=file.path).first()
            if existing:
                return redirect(reverse("admin:curation_override_change", args=[existing.pk], query=request.GET))
        return super().add_view(request, form_url, extra_context)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        if file := _origin(request):
            initial |= {"repository": file.repository_id, "pattern": file.path}
        return initial

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if file := _origin(request):
            framework = dict(framework_choices()).get(file.framework, file.framework)
            context |= {"file": file, "file_framework": framework, "file_url": _way_back(request, file)}
            context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Django adds this to the form's address and to its Delete link."""
        origin = {name: request.GET[name] for name in (FROM_FILE, FROM_SCAN) if name in request.GET}
        return urlencode(origin) or super().get_preserved_filters(request)

    def response_post_save_add(self, request: HttpRequest, obj: Override) -> Any:
        return _back_or(request, super().response_post_save_add(request, obj))

    def response_post_save_change(self, request: HttpRequest, obj: Override) -> Any:
        return _back_or(request, super().response_post_save_change(request, obj))

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        return _back_or(request, super().response_delete(request, obj_display, obj_id))


def _preview(paths: list[str]) -> dict[str, Any]:
    if len(paths) > MAX_PREVIEWED:
        summary, more = f"Matches more than {MAX_PREVIEWED:,} files in the current scan, such as:", 0
    else:
        summary, more = describe_matches(len(paths)), len(paths[EXAMPLES:])
    return {"summary": summary, "is_warning": not paths, "examples": paths[:EXAMPLES], "more": more}


def _origin(request: HttpRequest) -> TestInfo | None:
    file_id = as_id(request.GET.get(FROM_FILE))
    return TestInfo.objects.select_related("repository").filter(pk=file_id).first() if file_id else None


def _way_back(request: HttpRequest, file: TestInfo) -> str:
    return file_page_url(file, as_id(request.GET.get(FROM_SCAN)))


def _back_or(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    file = _origin(request)
    return redirect(_way_back(request, file)) if file else response
