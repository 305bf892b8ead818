"""The History page: how the tests of a repository, or of one module, came to be what they are."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboard.history.charts import Series, framework_series, moments_of, time_chart
from dashboard.history.models import Point
from dashboard.history.series import Reading, series_for
from dashboard.history.steps import Step, in_module, steps_at
from dashboard.history.story import story_of
from dashboard.history.views.job import progress_of
from dashboard.reports.exports import csv_response, wants_csv
from dashboard.reports.paging import page_of
from dashboard.reports.report import no_results
from dashboard.reports.vocabulary import module_label
from dashboard.repositories.access import get_repository
from dashboard.repositories.models import Repository

POINTS_PER_PAGE = 25


@require_safe
def history(request: HttpRequest, repository_id: int) -> HttpResponseBase:
    repository = get_repository(request, repository_id)
    if repository.current_scan is None:
        return no_results(request, repository, "history")
    context: dict[str, Any] = {"repository": repository, "scan": repository.current_scan, "tab": "history"}
    # Read before the points, so that one saved in between makes the page load again.
    context |= progress_of(repository)
    module = request.GET.get("module") or None
    readings = _from_first_tests(series_for(repository, module=module, is_download=wants_csv(request)))
    series = framework_series(readings)
    if wants_csv(request):
        return _as_csv(f"{repository.name}-{module or ''}-history", readings, series)
    context |= {"module": module, "modules": _modules(repository, module), "has_points": bool(readings)}
    if story := story_of(readings):
        page = page_of(range(len(readings))[::-1], request.GET.get("page", ""), POINTS_PER_PAGE)
        frameworks = [each.term.id for each in series]
        now, *steps = steps_at(repository, readings, [len(readings) - 1, *page], frameworks, module)
        context |= {"story": story, "now": now, "page": page, "steps": steps, **_charts(readings, series, now)}
        if story.shift:
            context["shifted"] = now.frameworks[frameworks.index(story.shift.framework.id)]
    return render(request, "history/history.html", context)


def _from_first_tests(readings: list[Reading]) -> list[Reading]:
    """A young module would be a sliver after years of nothing. One empty point shows where it began."""
    first = next((index for index, each in enumerate(readings) if each.total), 0)
    return readings[max(first - 1, 0) :]


def _modules(repository: Repository, chosen: str | None) -> dict[str, str]:
    present = Point.objects.line_of(repository).values_list("module_totals", flat=True).last() or {}
    return {path: module_label(path) for path in sorted({*present, *filter(None, [chosen])}, key=str.casefold)}


def _charts(readings: Sequence[Reading], frameworks: Sequence[Series], now: Step) -> dict[str, Any]:
    moments = [replace(each, url=in_module(each.url, now.module)) for each in moments_of(readings)]
    linked = [replace(each, url=figure.url) for each, figure in zip(frameworks, now.frameworks, strict=True)]
    idle = [
        Series(now.skipped.term, [each.skipped for each in readings], now.skipped.url),
        Series(now.unreachable.term, [each.unreachable for each in readings], now.unreachable.url),
    ]
    # A line of zeros would promise that every test runs, which a scan cannot always tell.
    idle = [each for each in idle if any(each.values)]
    return {
        "framework_chart": time_chart("Tests by framework", moments, linked),
        "idle_chart": idle and time_chart("Skipped and never-run tests", moments, idle, stacked=False),
    }


def _as_csv(name: str, readings: Sequence[Reading], series: Sequence[Series]) -> HttpResponseBase:
    header = ["Date", "Commit", "Subject", "Tests", *(each.term.label for each in series), "Skipped", "Never run"]
    rows = (
        [
            *(each.date, each.commit, each.subject, each.total),
            *(one.values[at] for one in series),
            each.skipped,
            each.unreachable,
        ]
        for at, each in enumerate(readings)
    )
    return csv_response(name, header, rows)
