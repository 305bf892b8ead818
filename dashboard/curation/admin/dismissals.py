"""Dismissing findings. It starts on the Findings page, and leads back there."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator

from dashboard.accounts.users import signed_in_user
from dashboard.curation.admin.base import MAX_SELECTED, QuickAdmin, as_id, full_name
from dashboard.curation.admin.filters import RepositoryFilter, choice_filter
from dashboard.curation.dismissing import dismiss
from dashboard.curation.links import FROM_SCAN
from dashboard.reports.links import ReportLinks
from dashboard.reports.lists.findings import FindingList
from dashboard.reports.report import Report
from dashboard.reports.templatetags.census import counted
from dashboard.reports.vocabulary import cause_term
from dashboard.scans.models import IN_CONFIG, Dismissal, Scan
from detector.findings.registry import RULES

EXAMPLES = 8


class DismissalForm(forms.ModelForm):  # type: ignore[type-arg]  # Generic in the stubs only.
    class Meta:
        model = Dismissal
        fields = ["test_status", "reason"]
        widgets = {"test_status": forms.RadioSelect, "reason": forms.Textarea({"rows": 3, "autofocus": True})}
        error_messages = {"reason": {"required": "Say why, so that your colleagues can trust the numbers."}}


@admin.register(Dismissal)
class DismissalAdmin(QuickAdmin):
    introduction = "Findings are dismissed on a repository's Findings page. Delete a dismissal to undo it."
    form = DismissalForm
    fields = ["repository_name", "cause", "path", "subject", "test_status", "reason"]
    readonly_fields = ["repository_name", "cause", "path", "subject"]
    list_display = ["place", "cause", "repository_name", "short_reason", "author", "date"]
    list_select_related = ["repository__team", "author"]
    list_filter = [RepositoryFilter, choice_filter("rule", [(rule.id, rule.title) for rule in RULES.values()])]
    search_fields = ["path", "subject", "reason"]
    search_help_text = "Searches paths, subjects and reasons."
    ordering = ["-date", "-pk"]
    sortable_by = ["date"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def place(self, dismissal: Dismissal) -> str:
        return dismissal.subject or dismissal.path

    def cause(self, dismissal: Dismissal) -> str:
        return cause_term(dismissal.rule).label

    @admin.display(description="reason")
    def short_reason(self, dismissal: Dismissal) -> str:
        return Truncator(dismissal.reason).chars(80)

    def save_model(self, request: HttpRequest, obj: Dismissal, form: Any, change: bool) -> None:
        obj.author = signed_in_user(request)
        obj.save()

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.dismiss_view)
        return [path("of-scan/<int:scan_id>/", view, name="scans_dismissal_dismiss"), *super().get_urls()]

    def dismiss_view(self, request: HttpRequest, scan_id: int) -> HttpResponse:
        """The query holds the Findings page's filters, and either each `picked` finding or `all` that match."""
        scan = get_object_or_404(Scan.objects.done().select_related("repository"), pk=scan_id)
        listed = FindingList(Report(request, scan.repository, scan, ReportLinks(scan.repository, scan), "findings"))
        way_back = listed.url()
        findings = _chosen(request, listed)
        if refusal := _refusal(len(findings)):
            self.message_user(request, refusal, messages.WARNING)
            return redirect(way_back)

        amount = counted(len(findings), "finding")
        form = DismissalForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            dismiss(scan.repository, findings, author=signed_in_user(request), **form.cleaned_data)
            self.message_user(
                request, f"Dismissed {amount}. To undo that, choose the state Dismissed.", messages.SUCCESS
            )
            return redirect(way_back)
        context = self.admin_site.each_context(request) | {
            "title": f"Dismiss {amount}",
            "opts": self.opts,
            "form": form,
            "repository": full_name(scan.repository),
            "examples": findings[:EXAMPLES],
            "more": len(findings[EXAMPLES:]),
            "stopped_tests": sum(finding.stopped_tests for finding in findings),
            "way_back": way_back,
        }
        return TemplateResponse(request, "admin/scans/dismissal/dismiss.html", context)

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Django adds this to the form's address and to its Delete link."""
        if FROM_SCAN in request.GET:
            return urlencode({FROM_SCAN: request.GET[FROM_SCAN]})
        return super().get_preserved_filters(request)

    def response_post_save_change(self, request: HttpRequest, obj: Dismissal) -> Any:
        return _back(request, state="dismissed") or super().response_post_save_change(request, obj)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        response = super().response_delete(request, obj_display, obj_id)
        return _back(request) or response


def _chosen(request: HttpRequest, listed: FindingList) -> list[Any]:
    """One more than MAX_SELECTED at most."""
    places = listed.in_order(listed.places)
    rows = enumerate(zip(listed.indexed.ids[places].tolist(), listed.indexed["dismissal_id"].at(places), strict=True))
    if "all" in request.GET:
        chosen = [at for at, (_, dismissal) in rows if dismissal is None]
    else:
        picked = {as_id(text) for text in request.GET.getlist("picked")[:MAX_SELECTED]}
        # An admin's own word replaces that of testcensus.toml.
        chosen = [at for at, (pk, dismissal) in rows if pk in picked and dismissal in (None, IN_CONFIG)]
    return listed.load(places[chosen[: MAX_SELECTED + 1]]) if chosen else []


def _refusal(count: int) -> str:
    if count > MAX_SELECTED:
        return f"One dismissal takes {MAX_SELECTED:,} findings at most. Nothing was changed. Narrow the list first."
    return "" if count else "No open finding was chosen. Tick the findings to dismiss."


def _back(request: HttpRequest, **filters: str) -> HttpResponse | None:
    scan = Scan.objects.filter(pk=as_id(request.GET.get(FROM_SCAN)) or 0).first()
    return redirect(ReportLinks(scan.repository, scan).to("findings", **filters)) if scan else None
