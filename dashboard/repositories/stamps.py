"""Tells, in two light queries, whether anything has changed that a repository's standing is made from."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Cast, Concat

from dashboard.migration.models import Exemption
from dashboard.repositories.last_scan import last_scan_first
from dashboard.repositories.models import Repository

_OF_REPOSITORY = ("team", "current_scan", "curation_version")
_OF_LAST_SCAN = ("pk", "status", "stage", "heartbeat_at", "finished_at")
_OF_RELATED_ROWS = (
    # No point changes without its job being woken or at work.
    *("history_job__status", "history_job__attempt", "history_job__heartbeat_at"),
    *("goal__sources", "goal__target", "goal__due"),
    *("watch__failures", "watch__failing_since", "watch__cause"),
)


class Stamp(NamedTuple):
    id: int
    name: str
    team: str
    state: tuple[object, ...]


def stamps_of(repositories: QuerySet[Repository]) -> list[Stamp]:
    """In the order of their ids."""
    parts = (part for name in _OF_LAST_SCAN for part in (_as_text(name), Value(" ")))
    last_scan = Subquery(last_scan_first(OuterRef("pk")).values(text=Concat(*parts, output_field=TextField()))[:1])
    exemptions: defaultdict[int, list[object]] = defaultdict(list)
    for repository_id, *exemption in Exemption.objects.filter(goal__repository__in=repositories).values_list(
        "goal__repository", "pattern", "is_exact"
    ):
        exemptions[repository_id] += exemption
    state: tuple[Any, ...] = (*_OF_REPOSITORY, last_scan, *map(_as_text, _OF_RELATED_ROWS))
    rows = repositories.order_by("pk").values_list("pk", "name", "team__name", *state)
    return [Stamp(pk, name, team, (*rest, *exemptions.get(pk, ()))) for pk, name, team, *rest in rows]


def _as_text(name: str) -> Cast:
    """It is only compared, so nothing need be parsed."""
    return Cast(F(name), TextField())
