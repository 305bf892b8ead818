from django.http.response import HttpResponseBase
from django_htmx.http import push_url

from dashboard.reports.exports import wants_csv
from dashboard.reports.lists.base import RowList
from dashboard.reports.lists.files import FileList
from dashboard.reports.lists.passed_over import PassedOverList
from dashboard.reports.lists.skipped import SkippedList
from dashboard.reports.lists.skipped_download import SkippedDownload
from dashboard.reports.lists.tests import TestList
from dashboard.reports.report import Report, report_page


@report_page("files")
def files(report: Report) -> HttpResponseBase:
    return show_list(FileList(report))


@report_page("tests")
def tests(report: Report) -> HttpResponseBase:
    return show_list(TestList(report))


@report_page("tests")
def skipped(report: Report) -> HttpResponseBase:
    return show_list(SkippedDownload(report) if wants_csv(report.request) else SkippedList(report))


@report_page("files")
def passed_over(report: Report) -> HttpResponseBase:
    return show_list(PassedOverList(report))


def show_list(rows: RowList, **context: object) -> HttpResponseBase:
    """htmx gets the whole page too and picks its parts, so that no cache can hand Back a fragment."""
    if wants_csv(rows.report.request):
        return rows.report.download(rows.page_name.replace("_", "-"), rows.table())
    response = rows.report.render(f"reports/{rows.page_name}.html", {"list": rows, **context})
    return push_url(response, rows.url(page=str(rows.page.number) if rows.page.has_previous() else ""))
