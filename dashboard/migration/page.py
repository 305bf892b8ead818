"""All that the Migration page shows. Each part is worked out when first asked for, so a download pays for one."""

from collections import Counter
from functools import cached_property

from django.utils import timezone

from dashboard.history.models import Job
from dashboard.history.series import Reading, series_for
from dashboard.migration import groups, tables
from dashboard.migration.aims import Aim, assumed_aim, set_aims
from dashboard.migration.burn_down import BurnDown, burn_down
from dashboard.migration.standing import Standing
from dashboard.migration.vocabulary import NO_OWNER, STAGES
from dashboard.reports.charts import Segment
from dashboard.reports.counts import take_census
from dashboard.reports.report import Report
from dashboard.reports.sorting import Sorting
from dashboard.reports.vocabulary import Term, framework_term
from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan


def aim_of(report: Report) -> Aim | None:
    return aim_for(report.scan)


def aim_for(scan: Scan) -> Aim | None:
    if aim := set_aims([scan.repository_id]).get(scan.repository_id):
        return aim
    past = {framework for reading in series_for(scan.repository) for framework in +reading.tests}
    return assumed_aim(take_census(scan).whole.tests_by_framework, past)


def readings_under(repository: Repository, aim: Aim) -> list[Reading]:
    return series_for(repository, skip_path=aim.exempts if aim.exemptions else None, skipped_by=aim.version)


class MigrationPage:
    def __init__(self, report: Report, aim: Aim) -> None:
        self.report = report
        self.aim = aim
        self.today = timezone.now().date()
        self.sorting = Sorting(tables.GROUP_COLUMNS, report.parameter("sort"), default="-left")
        self._standing = Standing(report.scan, aim)

    @cached_property
    def whole(self) -> groups.Group:
        return groups.as_a_whole(self._standing, self.report.links)

    @cached_property
    def modules(self) -> list[groups.Group]:
        return tables.in_order(groups.by_module(self._standing, self.report.links), self.sorting)

    @cached_property
    def owners(self) -> list[groups.Group]:
        return tables.in_order(groups.by_owner(self._standing, self.report.links), self.sorting)

    @property
    def has_owners(self) -> bool:
        return any(key != NO_OWNER for key in self._standing.sums.owner_keys)

    @property
    def modules_by_stage(self) -> list[tuple[Term, int]]:
        counts = Counter(module.stage.id for module in self.modules)
        return [(term, counts[key]) for key, term in STAGES.items() if counts[key]]

    @cached_property
    def blockers(self) -> list[tables.Ranked]:
        return tables.ranked(self._standing.sums.blockers, self.report.links)

    @cached_property
    def rewrites(self) -> list[tables.Ranked]:
        return tables.ranked(self._standing.sums.rewrites, self.report.links)

    @cached_property
    def exemptions(self) -> list[groups.Exempted]:
        return groups.by_exemption(self._standing, self.report.links)

    @cached_property
    def outside(self) -> list[Segment]:
        """The tests of frameworks that the goal does not name. With them, the page adds up to the Overview."""
        tests = take_census(self.report.scan).whole.tests_by_framework
        return [
            Segment(framework_term(framework), count, self.report.links.to("tests", framework=framework))
            for framework, count in tests.most_common()
            if framework not in (*self.aim.sources, self.aim.target)
        ]

    @cached_property
    def readings(self) -> list[Reading]:
        return readings_under(self.report.repository, self.aim)

    @cached_property
    def is_history_filling(self) -> bool:
        job = Job.objects.filter(repository=self.report.repository).first()
        return bool(job and job.is_unfinished and (job.needs_plan or job.pending))

    @property
    def is_end_of_history(self) -> bool:
        scan, last = self.report.scan, self.readings[-1] if self.readings else None
        return bool(last and (last.scan_id == scan.pk or (scan.commit and last.commit == scan.commit)))

    @cached_property
    def burn_down(self) -> BurnDown:
        is_present = not self.is_history_filling and self.is_end_of_history
        return burn_down(self.aim, self.readings, self.whole.tests_left, self.today, is_present=is_present)
