"""The design system's tags and filters: {% load census %}."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django import template
from django.contrib.auth.models import User
from django.core.paginator import Page
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from dashboard.reports import charts, vocabulary
from dashboard.reports.charts import Segment
from dashboard.reports.links import ReportLinks
from dashboard.reports.vocabulary import Term
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan

register = template.Library()

register.filter("share_of", charts.share)
register.filter("framework_segments", charts.framework_segments)


@register.filter
def counted(count: int, noun: str) -> str:
    """`1 test`, `1,204 tests`. An irregular noun gives both forms: "repository,repositories"."""
    singular, _, plural = noun.partition(",")
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


@register.filter
def accepts_uploads_from(repository: Repository, user: User) -> bool:
    return repository.accepts_uploads_from(user)


@register.simple_tag
def icon(name: str) -> SafeString:
    """`name` is a symbol of img/icons.svg."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """`3 hours ago`, with the exact time on hover."""
    is_recent = (timezone.now() - moment).total_seconds() < 60
    ago = "just now" if is_recent else f"{timesince(moment, depth=1)} ago"
    exact = f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(timespec="seconds"), exact, ago)


@register.simple_tag
def badge(term: Term) -> SafeString:
    return format_html('<span class="badge"><span class="swatch paint-{}"></span>{}</span>', term.paint, term.label)


@register.simple_tag
def framework_badge(framework_id: str) -> SafeString:
    return badge(vocabulary.framework_term(framework_id))


def _pill(term: Term) -> SafeString:
    return format_html('<span class="pill tone-{}" title="{}">{}</span>', term.tone, term.meaning, term.label)


@register.simple_tag
def status_pill(status: str) -> SafeString:
    """For the status of a test or of a scan."""
    return _pill(vocabulary.TEST_STATUSES.get(status) or vocabulary.SCAN_STATUSES[status])


@register.simple_tag
def role_pill(role: str) -> SafeString:
    return _pill(vocabulary.ROLES[role])


def _describe(segments: Sequence[Segment]) -> str:
    return ", ".join(str(segment) for segment in segments if segment.count) or "None"


@register.inclusion_tag("components/bar.html")
def bar(segments: Sequence[Segment], scale: int = 0, large: bool = False) -> Mapping[str, Any]:
    """A stacked bar. Bars with one `scale` can be compared by length."""
    return {"spans": charts.lay_out(segments, scale), "description": _describe(segments), "large": large}


@register.inclusion_tag("components/donut.html")
def donut(segments: Sequence[Segment], noun: str, url: str = "") -> Mapping[str, Any]:
    """`url` lists the rows of all its segments."""
    return {
        "spans": charts.lay_out(segments, gap=0.5),
        "description": _describe(segments),
        "total": sum(segment.count for segment in segments),
        "noun": noun,
        "url": url,
    }


@register.inclusion_tag("components/legend.html")
def legend(segments: Sequence[Segment]) -> Mapping[str, Any]:
    return {"segments": segments}


@register.inclusion_tag("components/pagination.html", takes_context=True)
def pagination(context: template.Context, page: Page[Any], csv: bool = False, anchor: str = "") -> Mapping[str, Any]:
    """A card's footer. Its links keep the rest of the query string. `csv` adds the download of all its pages."""
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    request = context["request"]
    links = {"query": request.GET, "request": request, "fragment": f"#{anchor}" if anchor else ""}
    return {"page": page, "numbers": list(numbers), "csv": csv, **links}


@register.inclusion_tag("components/csv_link.html", takes_context=True)
def csv_link(context: template.Context, table: str = "") -> Mapping[str, Any]:
    """Downloads the page's table, or the one named `table`, with the page's filters (dashboard.reports.exports)."""
    request = context["request"]
    query = request.GET.copy()
    for name in ("page", "format", "table"):
        query.pop(name, None)
    query.update({"format": "csv", **({"table": table} if table else {})})
    return {"url": f"{request.path}?{query.urlencode()}", "table": table}


@register.simple_tag
def report_url(page: str, repository: Repository, scan: Scan | None = None, **filters: object) -> str:
    """{% report_url "tests" repository scan status="skipped" %}"""
    return ReportLinks(repository, scan).to(page, **filters)


@register.simple_tag
def repository_tabs(repository: Repository, scan: Scan | None) -> list[tuple[str, str, str]]:
    return ReportLinks(repository, scan).tabs()
