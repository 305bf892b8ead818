from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Case, Q, QuerySet, Value, When

from dashboard.reports.causes import Causes
from dashboard.reports.columns import Places
from dashboard.reports.counts import Census, take_census
from dashboard.reports.lists.base import UNSHOWN_OF_FILE, Filter, RowList, one_of, with_id
from dashboard.reports.lists.shared_filters import module_filter
from dashboard.reports.sorting import Column
from dashboard.reports.vocabulary import NEVER_RUN, RETIRED, RUNS_AMISS, Term, cause_term, effect_of
from dashboard.scans.models import ConfigDismissal, Dismissal, Finding, Scan
from detector.findings.registry import RULES

OPEN = Q(dismissal_id__isnull=True)
STATES = {"dismissed": ("Dismissed", Q(dismissal_id__isnull=False)), "all": ("Open and dismissed", Q())}


@dataclass(frozen=True)
class Shown:
    finding: Any
    cause: Term
    effect: Term
    dismissal: Dismissal | ConfigDismissal | None


def shown(findings: Iterable[Any]) -> list[Shown]:
    """Takes findings from `Finding.objects.shown_in`."""
    findings = list(findings)
    ids = {finding.dismissal_id for finding in findings} - {None}
    fields = ("test_status", "reason", "date", "author__username")
    dismissals = Dismissal.objects.select_related("author").only(*fields).in_bulk(ids)
    return [
        Shown(
            finding,
            cause_term(finding.rule),
            effect_of(finding.rule),
            dismissals.get(finding.dismissal_id, finding.config_dismissal),
        )
        for finding in findings
    ]


def _state_filter() -> Filter:
    """The menu has no entry for the default, which the API calls `open`."""
    menu = one_of("state", "State", STATES)
    return Filter("state", "State", lambda key: OPEN if key == "open" else menu.condition(key), menu.options)


def _effect_filter() -> Filter:
    stopping = [rule.id for rule in RULES.values() if rule.stops_tests]
    conditions = {
        NEVER_RUN: Q(rule__in=stopping),
        RUNS_AMISS: Q(rule__in=RULES.keys() - stopping),
        RETIRED: ~Q(rule__in=list(RULES)),
    }
    choices = one_of("effect", "Effect", {term.id: (term.label, each) for term, each in conditions.items()})
    return Filter("effect", "Effect", choices.condition, label_of=lambda key: choices.options.get(key, key))


class FindingList(RowList):
    page_name = "findings"
    noun = "finding"
    search_hint = "Search path, class, cause, fix"
    searched_fields = ("info__path", "subject", "message", "fix", "rule")
    columns = (Column("Place", "path"), Column("Cause and fix"), Column("Affected tests", "tests", is_number=True))
    sorted_fields = {"path": "info__path", "tests": "affected_tests"}
    filtered_fields = ("info__module", "dismissal_id")
    tie_breakers = ("info__path", "line")
    default_sort = "-tests"
    charted_field = "rule"
    charted_filter = "cause"
    csv_columns = {
        "Cause": lambda finding: cause_term(finding.rule).label,
        "Rule": lambda finding: finding.rule,
        "Effect": lambda finding: effect_of(finding.rule).label,
        "File": lambda finding: finding.info.path,
        "Line": lambda finding: finding.line,
        "Module": lambda finding: finding.info.module,
        "Subject": lambda finding: finding.subject,
        "Message": lambda finding: finding.message,
        "Fix": lambda finding: finding.fix,
        "Affected tests": lambda finding: finding.stopped_tests + finding.other_tests,
        "Dismissed": lambda finding: finding.dismissal_id is not None,
    }

    @cached_property
    def census(self) -> Census:
        return take_census(self.report.scan)

    @cached_property
    def causes(self) -> Causes:
        return Causes(self.census.whole.findings_by_rule, self.report.links)

    @classmethod
    def rows_of(cls, scan: Scan) -> QuerySet[Any]:
        return Finding.objects.select_related("info").defer(*UNSHOWN_OF_FILE).shown_in(scan)

    def rows_with(self, ids: list[int]) -> QuerySet[Any]:
        return (
            Finding.objects.select_related("info")
            .defer(*UNSHOWN_OF_FILE)
            .filter(pk__in=ids)
            .as_shown_in(self.report.scan)
        )

    def shown_by_default(self) -> Q:
        # A link to one finding must still lead to it once it is dismissed.
        return Q() if self.chosen.keys() & {"state", "finding"} else OPEN

    def filters(self) -> list[Filter]:
        causes = {rule: cause_term(rule).label for rule in self.causes.order}
        modules = (path for path, counts in self.census.modules.items() if counts.findings_by_rule)
        return [
            Filter("cause", "Cause", lambda rule: Q(rule=rule), causes, lambda rule: cause_term(rule).label),
            module_filter("info__module", modules),
            _state_filter(),
            _effect_filter(),
            Filter("path", "File", lambda path: Q(info__path=path)),
            Filter("finding", "Finding", lambda text: with_id("pk", text)),
        ]

    def charted_term(self, value: str) -> Term:
        return cause_term(value)

    def rows(self) -> QuerySet[Any]:
        """The chosen order holds within each cause."""
        rows = super().rows()
        if not self.causes.order:
            return rows  # PostgreSQL would read the constant rank as a column's position.
        rank = Case(*(When(rule=rule, then=rank) for rank, rule in enumerate(self.causes.order)), default=Value(-1))
        return rows.order_by(rank, *rows.query.order_by)

    def in_order(self, places: Places) -> Places:
        ranks = {rule: rank for rank, rule in enumerate(self.causes.order, start=1)}
        return self.indexed["rule"].in_order(super().in_order(places), rank=lambda rule: ranks.get(rule, 0))

    @cached_property
    def groups(self) -> list[tuple[Term, Term, int, list[Shown]]]:
        """This page's causes, each with its effect, its number of findings on all pages, and those on this one."""
        totals = self.indexed["rule"].counts(self.places)
        by_cause: dict[Term, list[Shown]] = {}
        for each in shown(self.page):
            by_cause.setdefault(each.cause, []).append(each)
        return [(cause, rows[0].effect, totals.get(cause.id, 0), rows) for cause, rows in by_cause.items()]

    @property
    def open_count(self) -> int:
        return self.indexed["dismissal_id"].counts(self.places).get(None, 0)
