"""Tags and filters of the report pages: {% load reports %}."""

import posixpath
from collections.abc import Mapping
from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from dashboard.reports import vocabulary
from dashboard.reports.charts import Segment
from dashboard.reports.links import ReportLinks
from dashboard.reports.templatetags.census import counted, icon

register = template.Library()

register.filter("module_label", vocabulary.module_label)


@register.filter
def file_name(path: str) -> str:
    return posixpath.basename(path)


@register.filter
def folder(path: str) -> str:
    return posixpath.dirname(path)


@register.filter
def breakable(path: str) -> SafeString:
    """Lets a long path wrap after its slashes."""
    return format_html_join(SafeString("/<wbr>"), "{}", ((name,) for name in path.split("/")))


@register.filter
def framework_label(framework_id: str) -> str:
    return vocabulary.framework_term(framework_id).label


@register.filter
def cause_label(rule_id: str) -> str:
    return vocabulary.cause_term(rule_id).label


@register.filter
def role_label(role: str) -> str:
    return vocabulary.ROLES[role].label


@register.simple_tag
def options(labels: Mapping[str, str], chosen: str | None) -> SafeString:
    """A menu can have thousands of modules, which a template's loop would take long over."""
    return SafeString(
        "".join(
            f'<option value="{escape(value)}"{" selected" if value == chosen else ""}>{escape(label)}</option>'
            for value, label in labels.items()
        )
    )


@register.simple_tag
def count_link(segment: Segment, noun: str = "") -> SafeString:
    """A number that leads to its rows. The tests follow every `data-count` and count what they find."""
    text = counted(segment.count, noun) if noun else f"{segment.count:,}"
    if not segment.count:
        return format_html('<span class="zero">{}</span>', text)
    return format_html('<a class="count" href="{}" data-count="{}">{}</a>', segment.url, segment.count, text)


@register.simple_tag(takes_context=True)
def link_to(context: template.Context, page: str, **filters: object) -> str:
    """An address within the page's own scan."""
    links: ReportLinks = context["links"]
    return links.to(page, **filters)


@register.simple_tag(takes_context=True)
def link_to_line(context: template.Context, path: str, line: int) -> str:
    links: ReportLinks = context["links"]
    return links.to_line(path, line)


@register.simple_tag
def link_out(links: ReportLinks, path: str, line: int | None = None, as_button: bool = False) -> str:
    """A link to the file or line on the code host, or nothing."""
    if not (links.source and (url := links.source.to(path, line))):
        return ""
    host = links.source.server.label
    arrow = icon("out")
    if as_button:
        return format_html('<a class="button" href="{}" rel="noreferrer" data-out>{} Open on {}</a>', url, arrow, host)
    label = f"Open {file_name(path.removesuffix('/'))}{f':{line}' if line else ''} on {host}"
    return format_html(
        '<a class="link-out" href="{0}" rel="noreferrer" title="{1}" aria-label="{1}" data-out>{2}</a>',
        url,
        label,
        arrow,
    )
