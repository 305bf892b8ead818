"""The review list: production files whose only sign of a test is their name."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse

from dashboard.accounts.users import signed_in_user
from dashboard.curation.admin.base import ReadOnlyAdmin, link
from dashboard.curation.admin.file_page import current_file_page_url
from dashboard.curation.admin.filters import RepositoryFilter, in_current_scans
from dashboard.curation.links import override_form_url
from dashboard.curation.models import Lookalike, Override
from dashboard.curation.review import record_verdict

EXAMPLES = 20


class ReviewFilter(admin.SimpleListFilter):
    title = parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("done", "Reviewed"), ("all", "All")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from [{**default, "display": "To review"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        undecided = Q(curated_role="", excluded=False)
        return queryset.filter({"done": ~undecided, "all": Q()}.get(self.value() or "", undecided))


class ReasonForm(forms.Form):
    reason = forms.CharField(
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        help_text=Override._meta.get_field("reason").help_text,
        error_messages={"required": "Say why, so that your colleagues can trust the numbers."},
    )


@admin.register(Lookalike)
class LookalikeAdmin(ReadOnlyAdmin):
    introduction = (
        "These files are named like tests, but stand among production code and show no other sign. "
        "Tick those that belong together and choose what they are."
    )
    list_display = ["file", "repository_name", "verdict", "override"]
    list_display_links = None
    list_per_page = 50  # They are reviewed a page at a time.
    list_select_related = ["repository__team"]
    list_filter = [ReviewFilter, RepositoryFilter]
    search_fields = ["path"]
    ordering = ["repository_id", "path", "pk"]
    fields = ["path", "repository"]
    actions = ["mark_production", "mark_support", "mark_test", "mark_excluded"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lookalike]:
        return in_current_scans(super().get_queryset(request).filter(role="lookalike"))

    def file(self, file: Lookalike) -> str:
        return link(current_file_page_url(file), file.path)

    def verdict(self, file: Lookalike) -> str:
        return "Excluded" if file.excluded else file.curated_role.capitalize() or "To review"

    @admin.display(description="")
    def override(self, file: Lookalike) -> str:
        return link(override_form_url(file), "Override")

    @admin.action(description="Confirm as production code")
    def mark_production(self, request: HttpRequest, files: QuerySet[Lookalike]) -> HttpResponse | None:
        return self._review(request, files, "Confirm {} as production code", role=Override.Role.PRODUCTION)

    @admin.action(description="Mark as test support")
    def mark_support(self, request: HttpRequest, files: QuerySet[Lookalike]) -> HttpResponse | None:
        return self._review(request, files, "Mark {} as test support", role=Override.Role.SUPPORT)

    @admin.action(description="Mark as tests")
    def mark_test(self, request: HttpRequest, files: QuerySet[Lookalike]) -> HttpResponse | None:
        return self._review(request, files, "Mark {} as tests", role=Override.Role.TEST)

    @admin.action(description="Exclude from every count")
    def mark_excluded(self, request: HttpRequest, files: QuerySet[Lookalike]) -> HttpResponse | None:
        return self._review(request, files, "Exclude {} from every count", excluded=True)

    def _review(
        self, request: HttpRequest, selection: QuerySet[Lookalike], title: str, role: str = "", excluded: bool = False
    ) -> HttpResponse | None:
        """Ask for the reason; once it is given, record the verdict and go back to the list."""
        files = list(selection)
        if not files:
            advice = "Those files were reviewed or rescanned in the meantime. Choose again from this list."
            self.message_user(request, advice, messages.WARNING)
            return None
        amount = f"{len(files):,} file{pluralize(len(files))}"
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            record_verdict(files, role=role, excluded=excluded, reason=reason, author=signed_in_user(request))
            self.message_user(request, f"Reviewed {amount}. To undo one, delete its override.", messages.SUCCESS)
            return None
        carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
        context = self.admin_site.each_context(request) | {
            "title": title.format(amount),
            "opts": self.opts,
            "form": form,
            "examples": files[:EXAMPLES],
            "more": len(files[EXAMPLES:]),
            "selection": [(name, value) for name in carried for value in request.POST.getlist(name)],
        }
        return TemplateResponse(request, "admin/curation/lookalike/reason.html", context)
