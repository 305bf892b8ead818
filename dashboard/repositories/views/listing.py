"""The Repositories page: where do we stand, and which repository needs me?"""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from dashboard.accounts.models import Team
from dashboard.accounts.users import may_submit, signed_in_user
from dashboard.reports.exports import chosen_table, csv_response, wants_csv
from dashboard.reports.paging import page_of
from dashboard.repositories.forms import TeamChoiceForm
from dashboard.repositories.models import Repository
from dashboard.repositories.selection import Selection
from dashboard.repositories.standing import Summary, standings, standings_to_download, summaries_by_team
from dashboard.repositories.tables import repositories_table, teams_table
from dashboard.repositories.trend import YEAR

PAGE_SIZE = 25


@require_safe
def repositories(request: HttpRequest) -> HttpResponseBase:
    user = signed_in_user(request)
    teams = list(Team.objects.visible_to(user))
    visible = Repository.objects.visible_to(user)
    if not wants_csv(request) and not visible.exists():
        welcome = {"teams": teams, "may_submit": may_submit(user), "form": TeamChoiceForm(user)}
        return render(request, "repositories/welcome.html", welcome)

    selection = Selection(request.GET, teams)
    if wants_csv(request):
        rows = standings_to_download(selection.of_team(visible), timezone.now() - YEAR)
        name = chosen_table(request, ["repositories", "teams"])
        return csv_response(
            name, *(teams_table(rows) if name == "teams" else repositories_table(selection.apply(rows)))
        )
    rows = standings(selection.of_team(visible))
    summary = Summary(rows)
    sorting = selection.sorting(summary)
    context = {
        "selection": selection,
        "teams": teams,
        "summary": summary,
        "frameworks": selection.framework_links(summary.totals),
        "sorting": sorting,
        # All but the name and the last scan.
        "result_columns": len(sorting.headings()) - 2,
        "by_team": summaries_by_team(rows),
        "page": page_of(selection.apply(rows), request.GET.get("page", ""), PAGE_SIZE),
        "may_submit": may_submit(user),
    }
    return render(request, "repositories/list.html", context)
