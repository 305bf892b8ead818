"""List filters that never read a large table to find their choices."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import F, Model, OuterRef, QuerySet, Subquery
from django.db.models.lookups import Exact, IsNull
from django.http import HttpRequest

from dashboard.accounts.models import Team
from dashboard.curation.admin.base import as_id, full_name
from dashboard.repositories.models import Repository
from dashboard.scans.models import ScanFile

MAX_CHOICES = 20


class _RelatedFilter(admin.SimpleListFilter):
    """Offers the first few rows and the chosen one. The others are reached by the links in their own list."""

    rows: QuerySet[Any]
    field: str

    def label(self, row: Model) -> str:
        return str(row)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        rows = list(self.rows.order_by("name", "pk")[: MAX_CHOICES + 1])
        if len(rows) > MAX_CHOICES:
            self.title = f"{self.title} (first {MAX_CHOICES})"
        rows = rows[:MAX_CHOICES]
        if (chosen := as_id(self.value())) and chosen not in {row.pk for row in rows}:
            rows.extend(self.rows.filter(pk=chosen))
        return [(str(row.pk), self.label(row)) for row in rows]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        if (chosen := as_id(self.value())) is None:
            raise IncorrectLookupParameters
        return queryset.filter(**{self.field: chosen})


class TeamFilter(_RelatedFilter):
    title = parameter_name = field = "team"
    rows = Team.objects.all()


class RepositoryFilter(_RelatedFilter):
    title = parameter_name = field = "repository"
    rows = Repository.objects.present().select_related("team")

    def label(self, row: Any) -> str:
        return full_name(row)


class FileRepositoryFilter(RepositoryFilter):
    field = "info__repository"


def in_current_scans(files: QuerySet[Any]) -> QuerySet[Any]:
    """Asked of each file in turn. With a join, PostgreSQL reads and sorts them all for one page."""
    current = Repository.objects.filter(pk=OuterRef(OuterRef("repository"))).values("current_scan")
    link = ScanFile.objects.filter(info=OuterRef("pk"), scan=Subquery(current)).values("pk")
    return files.filter(IsNull(Subquery(link), False))


def choice_filter(name: str, choices: Iterable[tuple[str, str]], column: Any = None) -> type[admin.SimpleListFilter]:
    """For a column without `choices`, where Django would collect the distinct values. `column` may be an expression."""
    offered = list(choices)

    class ChoiceFilter(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return offered

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(Exact(column or F(name), self.value())) if self.value() else queryset

    return ChoiceFilter
