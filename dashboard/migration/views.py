from collections.abc import Callable
from typing import Any

from django.http.response import HttpResponseBase
from django_htmx.http import push_url

from dashboard.migration import tables
from dashboard.migration.aims import Aim
from dashboard.migration.links import goal_form_url
from dashboard.migration.lists.base import StandingList
from dashboard.migration.lists.classes import ClassList
from dashboard.migration.lists.files import FileList
from dashboard.migration.lists.tests import TestList
from dashboard.migration.markdown import as_markdown
from dashboard.migration.page import MigrationPage, aim_of
from dashboard.migration.standing import Standing
from dashboard.reports.charts import largest_first
from dashboard.reports.counts import take_census
from dashboard.reports.exports import Table, chosen_table, wants_csv
from dashboard.reports.paging import page_of
from dashboard.reports.report import Report, report_page
from dashboard.repositories.access import signed_in_user

# Of each table, until ?all=TABLE opens it in pages.
FIRST_ROWS = {"blockers": 8, "rewrites": 8, "modules": 15, "owners": 15}
OPENED_ROWS = 50
DOWNLOADS: dict[str, Callable[[MigrationPage], Table]] = {
    "modules": lambda page: tables.groups_table("module", page.modules),
    "owners": lambda page: tables.groups_table("owner", page.owners),
    "readiness": lambda page: tables.readiness_table(page.whole),
    "blockers": lambda page: tables.blockers_table(page.blockers),
    "rewrites": lambda page: tables.rewrites_table(page.rewrites),
    "exemptions": lambda page: tables.exemptions_table(page.exemptions),
    "burn-down": lambda page: tables.burn_down_table(page.aim, page.readings),
}


@report_page("migration")
def migration(report: Report) -> HttpResponseBase:
    if (aim := aim_of(report)) is None:
        return _without_goal(report)
    page = MigrationPage(report, aim)
    if wants_csv(report.request):
        name = chosen_table(report.request, DOWNLOADS)
        return report.download(f"migration-{name}", DOWNLOADS[name](page))
    shown: dict[str, object] = {name: getattr(page, name)[:first] for name, first in FIRST_ROWS.items()}
    if (opened := report.parameter("all")) in shown:
        shown[opened] = page_of(getattr(page, opened), report.parameter("page"), OPENED_ROWS)
    context = {"page": page, "aim": aim, "whole": page.whole, "shown": shown, "markdown": as_markdown(page)}
    return report.render("migration/migration.html", context | {"opened": opened, "goal_url": _goal_url(report, aim)})


@report_page("migration")
def classes(report: Report) -> HttpResponseBase:
    return _show_list(report, ClassList, "classes")


@report_page("migration")
def files(report: Report) -> HttpResponseBase:
    return _show_list(report, FileList, "files")


@report_page("migration")
def tests(report: Report) -> HttpResponseBase:
    return _show_list(report, TestList, "tests")


def _show_list(report: Report, kind: type[StandingList[Any]], name: str) -> HttpResponseBase:
    if (aim := aim_of(report)) is None:
        return _without_goal(report)
    rows = kind(report, Standing(report.scan, aim))
    if wants_csv(report.request):
        return report.download(f"migration-{name}", Table(rows.csv_columns, rows.csv_rows()))
    context = {"list": rows, "aim": aim, "part": name, "goal_url": _goal_url(report, aim)}
    response = report.render(f"migration/{name}.html", context)
    return push_url(response, rows.url(page=str(rows.page.number) if rows.page.has_previous() else ""))


def _without_goal(report: Report) -> HttpResponseBase:
    commonest = largest_first(take_census(report.scan).whole.tests_by_framework)[:1]
    context = {"goal_url": _goal_url(report, Aim(tuple(commonest), ""))}
    # A script must not save this page as if it were the table.
    return report.render("migration/no_goal.html", context, status=404 if wants_csv(report.request) else 200)


def _goal_url(report: Report, aim: Aim) -> str:
    if not signed_in_user(report.request).is_superuser:
        return ""
    return goal_form_url(report.repository.pk, goal_id=aim.goal_id, sources=aim.sources, target=aim.target)
