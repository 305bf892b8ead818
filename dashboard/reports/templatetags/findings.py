"""The parts of a finding, for its row and for its line on the File page: {% load findings %}.

A page has fifty findings, and as templates these parts took half of its time.
"""

from functools import cache

from django import template
from django.urls import get_script_prefix, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dashboard.curation.links import FROM_SCAN
from dashboard.reports.links import ReportLinks
from dashboard.reports.lists.findings import Shown
from dashboard.reports.templatetags.census import counted, when
from dashboard.reports.templatetags.reports import file_name, folder, link_out
from dashboard.reports.vocabulary import NEVER_RUN
from dashboard.scans.models import ConfigDismissal, Dismissal, Scan

register = template.Library()


@register.simple_tag
def finding_place(row: Shown, links: ReportLinks) -> SafeString:
    path, line = row.finding.info.path, row.finding.line
    return format_html(
        '<a class="quiet primary" href="{}">{}<wbr>:{}</a>{} <div class="secondary one-line" title="{}">{}</div>',
        *(links.to_line(path, line), file_name(path), line, link_out(links, path, line), path, folder(path)),
    )


@register.simple_tag
def finding_text(row: Shown) -> SafeString:
    finding, dismissal = row.finding, row.dismissal
    text = format_html('<div>{}</div> <div class="fix"><strong>Fix:</strong> {}</div>', finding.message, finding.fix)
    if dismissal is None:
        return text
    note = '{} <div class="dismissal"><span class="pill">Dismissed</span> {} <div class="secondary">{}</div></div>'
    return format_html(note, text, dismissal.reason, _origin(dismissal, overrules=bool(finding.config_status)))


def _origin(dismissal: Dismissal | ConfigDismissal, *, overrules: bool) -> str:
    if isinstance(dismissal, ConfigDismissal):
        return "In the repository's testcensus.toml"
    author = dismissal.author.get_username() if dismissal.author else "An admin"
    return format_html("{}, {}{}", author, when(dismissal.date), ", in place of testcensus.toml" if overrules else "")


@register.simple_tag
def affected_tests(row: Shown, links: ReportLinks) -> str:
    stopped, other = row.finding.stopped_tests, row.finding.other_tests
    if not stopped:
        return counted(other, "unlisted test" if other and row.effect is NEVER_RUN else "test")
    now = f", now {row.dismissal.test_status}" if row.dismissal else ""
    unlisted = f" and {other:,} unlisted" if other else ""
    return format_html(
        '<a class="count" href="{}" data-count="{}">{}</a>{}',
        *(links.to("tests", finding=row.finding.pk), stopped, counted(stopped, "test"), now + unlisted),
    )


@register.simple_tag
def finding_actions(row: Shown, scan: Scan, dismiss_url: str) -> SafeString:
    """For an admin."""
    if not isinstance(row.dismissal, Dismissal):
        verb = "Overrule" if row.dismissal else "Dismiss"
        return format_html('<a href="{}&amp;picked={}">{}…</a>', dismiss_url, row.finding.pk, verb)
    page, query = f"{_dismissals_url(get_script_prefix())}{row.dismissal.pk}", f"{FROM_SCAN}={scan.pk}"
    return format_html('<a href="{0}/change/?{1}">Edit</a> · <a href="{0}/delete/?{1}">Undo</a>', page, query)


@cache
def _dismissals_url(script_prefix: str) -> str:
    """`reverse` is slow. It reads the prefix itself."""
    return reverse("admin:scans_dismissal_changelist")
