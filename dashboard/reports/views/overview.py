from collections.abc import Callable
from typing import Any

from django.http.response import HttpResponseBase

from dashboard.curation.links import lookalike_review_url
from dashboard.reports.builds import builds_of
from dashboard.reports.causes import Causes
from dashboard.reports.counts import take_census
from dashboard.reports.exports import chosen_table, wants_csv
from dashboard.reports.overview_tables import causes_table, frameworks_table, modules_table, roles_table
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report, report_page
from dashboard.reports.sorting import Column, Sorting
from dashboard.reports.summary import Summary
from dashboard.repositories.access import signed_in_user
from dashboard.repositories.last_scan import last_scan_of
from dashboard.scans.models import Scan
from detector.languages.unread import in_words, worth_a_warning

MODULES_PER_PAGE = 15
MODULE_COLUMNS = (
    Column("Module", "module"),
    Column("Frameworks"),
    Column("Build runs"),
    Column("Tests", "tests", is_number=True),
    Column("Skipped", "skipped", is_number=True),
    Column("Never run", "unreachable", is_number=True),
    Column("Test files", "test_files", is_number=True),
    Column("All files", "files", is_number=True),
)
MODULE_SORT_KEYS: dict[str, Callable[[Summary], Any]] = {
    "module": lambda row: row.module.casefold(),
    "tests": lambda row: row.counts.tests,
    "skipped": lambda row: row.counts.tests_by_status["skipped"],
    "unreachable": lambda row: row.counts.tests_by_status["unreachable"],
    "test_files": lambda row: row.counts.files_by_role["test"],
    "files": lambda row: row.counts.files,
}


@report_page("overview")
def overview(report: Report) -> HttpResponseBase:
    census = take_census(report.scan)
    by_family = report.parameter("group") == "family"
    # A column of zeros would promise that every test runs, which a scan cannot always tell.
    columns = [each for each in MODULE_COLUMNS if each.key != "unreachable" or census.whole.tests_by_status[each.key]]
    sorting = Sorting(columns, report.parameter("sort"), default="-tests")
    modules = [
        Summary(counts, report.links, by_family=by_family, module=path) for path, counts in census.modules.items()
    ]
    modules.sort(key=MODULE_SORT_KEYS[sorting.key], reverse=sorting.descending)
    page = page_of(modules, report.parameter("page"), MODULES_PER_PAGE)
    whole = Summary(census.whole, report.links, by_family=by_family)
    causes = Causes(census.whole.findings_by_rule, report.links)
    if wants_csv(report.request):
        tables = {
            "modules": modules_table(whole, modules, builds_of(report.scan)),
            "frameworks": frameworks_table(whole, by_family=by_family),
            "roles": roles_table(whole),
            "causes": causes_table(causes),
        }
        name = chosen_table(report.request, tables)
        return report.download(name, tables[name])
    builds = builds_of(report.scan, [row.module for row in page])
    is_admin = signed_in_user(report.request).is_superuser
    unread = worth_a_warning(report.scan.unread_languages, census.whole.files)
    context = {
        "unread": in_words(unread) if unread else "",
        "whole": whole,
        "by_family": by_family,
        "sorting": sorting,
        "modules": page,
        "modules_with_builds": [(row, builds[row.module]) for row in page],
        "causes": causes,
        "largest_module": max((row.counts.tests for row in modules), default=0),
        "passed_over": report.scan.skipped_files.count(),
        "newer_scan": _newer_scan_without_results(report),
        "lookalike_review_url": lookalike_review_url(report.repository) if is_admin else "",
    }
    return report.render("reports/overview.html", context)


def _newer_scan_without_results(report: Report) -> Scan | None:
    """The last scan, if it failed or is under way: the reader should know that these numbers are older."""
    last = last_scan_of(report.repository)
    return last if last and (last.is_unfinished or last.status == Scan.Status.FAILED) else None
