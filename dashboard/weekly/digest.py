"""A team's week: the news of its repositories, the gravest first."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils import timezone

from dashboard.accounts.models import Team
from dashboard.compare.comparison import Pair, comparisons_of
from dashboard.migration.progress import progress_for
from dashboard.reports.templatetags.census import counted
from dashboard.repositories.models import Repository
from dashboard.repositories.stamps import stamps_of
from dashboard.repositories.totals import totals_by_scan
from dashboard.scans import derived
from dashboard.scans.models import Scan
from dashboard.sharing.source_links import source_links_by_scan
from dashboard.weekly.baselines import Baseline, baselines
from dashboard.weekly.news import News, Side, news_of

MOST_REPOSITORIES_TOLD = 25
BYTES_OF_NEWS = 5000


@dataclass(frozen=True)
class Digest:
    team: Team
    since: datetime
    until: datetime
    news: list[News]
    # Of all the team's repositories, the quiet ones too.
    current_scan_ids: list[int]

    @property
    def told(self) -> list[News]:
        return self.news[:MOST_REPOSITORIES_TOLD]

    @property
    def only_named(self) -> list[News]:
        return self.news[MOST_REPOSITORIES_TOLD:]

    @property
    def unchanged(self) -> int:
        return len(self.current_scan_ids) - len(self.news)

    @property
    def headline(self) -> str:
        changed = f"{counted(len(self.news), 'repository,repositories')} changed"
        if stopped := sum(each.newly_never_run for each in self.news):
            return f"{counted(stopped, 'test newly never runs,tests newly never run')}; {changed}"
        return changed


def digest_of(team: Team, since: datetime, told_scans: Collection[int] = ()) -> Digest:
    until = timezone.now()
    # Read first, so that what is remembered is no older than its key.
    stamps = {stamp.id: stamp for stamp in stamps_of(team.repositories.all())}
    repositories = list(team.repositories.present().exclude(current_scan=None).select_related("current_scan"))
    starts = baselines(repositories, since, told_scans)
    rescanned = {
        ("news", stamps.get(each.pk), each.current_scan_id, start.scan.pk, start.is_first): each
        for each in repositories
        if (start := starts.get(each.pk)) and (start.is_first or start.scan != each.current_scan)
    }
    news = derived.remembered_many(
        list(rescanned),
        lambda keys: dict(zip(keys, _news([rescanned[key] for key in keys], starts), strict=True)),
        lambda _: BYTES_OF_NEWS,
    )
    worth_telling = sorted(
        (each for each in news.values() if each.is_worth_telling),
        key=lambda each: (-each.newly_never_run, each.repository.name.casefold(), each.repository.pk),
    )
    sources = source_links_by_scan(each.after.scan for each in worth_telling)
    linked = [replace(each, source=sources[each.after.scan.pk]) for each in worth_telling]
    return Digest(team, since, until, linked, sorted(each.current_scan_id or 0 for each in repositories))


def _news(repositories: list[Repository], starts: dict[int, Baseline]) -> list[News]:
    before = _sides({each: starts[each.pk].scan for each in repositories})
    after = _sides({each: each.current_scan for each in repositories if each.current_scan})
    changed = [each for each in repositories if before[each].scan != after[each].scan]
    pairs = [Pair(before[each].scan, after[each].scan, each.curation_version) for each in changed]
    compared = dict(zip(changed, comparisons_of(pairs), strict=True))
    return [
        news_of(each, before[each], after[each], starts[each.pk].is_first, compared.get(each)) for each in repositories
    ]


def _sides(scans: dict[Repository, Scan]) -> dict[Repository, Side]:
    totals = totals_by_scan(Scan.objects.filter(pk__in=[scan.pk for scan in scans.values()]))
    progress = progress_for(_as_of(repository, scan) for repository, scan in scans.items())
    return {each: Side(scan, totals[scan.pk], progress.get(each.pk)) for each, scan in scans.items()}


def _as_of(repository: Repository, scan: Scan) -> Repository:
    then = copy(repository)
    then.current_scan = scan
    return then
