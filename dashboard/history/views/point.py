"""One point: its commit, and its totals against those of the point before."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from dashboard.history.models import Job, Point
from dashboard.history.series import series_for
from dashboard.history.steps import Figure, in_module, steps_at
from dashboard.reports.charts import largest_first
from dashboard.reports.exports import chosen_table, csv_response, wants_csv
from dashboard.reports.paging import page_of
from dashboard.reports.vocabulary import Term, module_label
from dashboard.repositories.access import get_repository
from dashboard.repositories.models import Repository
from dashboard.sharing.source_links import commit_url

MODULES_PER_PAGE = 15


@require_safe
def point(request: HttpRequest, repository_id: int, point_id: int) -> HttpResponseBase:
    repository = get_repository(request, repository_id)
    points = Point.objects.filter(repository=repository).defer("idle_tests", "files")
    shown = get_object_or_404(points, pk=point_id)
    module = request.GET.get("module") or None
    readings = series_for(repository, module=module)
    history_url = in_module(reverse("history:history", args=[repository.pk]), module)
    at = next((index for index, each in enumerate(readings) if each.point_id == point_id), None)
    if at is None:
        return redirect(history_url)
    frameworks = largest_first(readings[at].tests | readings[max(at - 1, 0)].tests)
    (step,) = steps_at(repository, readings, [at], frameworks, module)
    before = points.filter(pk=step.before.point_id).first() if step.before else None
    modules = _changed_modules(shown, before) if before and module is None else []
    if wants_csv(request):
        table = chosen_table(request, ["totals", "modules"])
        figures = step.figures if table == "totals" else modules
        rows = ((each.term.label, each.before, each.count, each.change) for each in figures)
        return csv_response(
            f"{repository.name}-{shown}-{table}", [table.title(), "Before", "At this point", "Change"], rows
        )
    page = page_of(modules, request.GET.get("page", ""), MODULES_PER_PAGE)
    page.object_list = [replace(each, url=step.tests_url(module=each.term.id)) for each in page]
    context = {
        "repository": repository,
        "scan": repository.current_scan,
        "tab": "history",
        "point": shown,
        "step": step,
        "module": module and module_label(module),
        "modules": page,
        "commits_between": shown.position - before.position if before and before.commit and shown.commit else 0,
        "commit_url": commit_url(repository.pk, _origin_of(repository), shown.commit),
        "history_url": history_url,
        "earlier_url": step.before and in_module(step.before.url, module),
        "later_url": at + 1 < len(readings) and in_module(readings[at + 1].url, module),
    }
    return render(request, "history/point.html", context)


def _origin_of(repository: Repository) -> str:
    cloned = Job.objects.filter(pk=repository.pk).values_list("git_url", flat=True).first()
    return cloned or (repository.current_scan.source_url if repository.current_scan else "")


def _changed_modules(point: Point, before: Point) -> list[Figure]:
    """The largest change first. A module whose tests only changed their framework is among them."""
    old, new = ({path: totals["tests"] for path, totals in each.module_totals.items()} for each in (before, point))
    figures = [
        Figure(
            Term(path, module_label(path)),
            count=sum(new.get(path, {}).values()),
            before=sum(old.get(path, {}).values()),
        )
        for path in sorted(old.keys() | new.keys())
        if old.get(path) != new.get(path)
    ]
    return sorted(figures, key=lambda each: -abs(each.change))
