"""What admins have said about a repository. It is saved row by row, so the audit log has it."""

from datetime import datetime, timedelta

from auditlog.context import set_actor
from django.contrib.auth.models import User

from dashboard.curation.applying import applied_together
from dashboard.curation.dismissing import dismiss
from dashboard.migration.models import Goal
from dashboard.repositories.models import Repository
from dashboard.scans.models import Dismissal, Finding, TestInfo

FILES_PER_OVERRIDE = 250
FINDINGS_PER_DISMISSAL = 10


def curate(repository: Repository, admin: User) -> None:
    """The overrides leave every test counted, so that the sizes stay round."""
    scan = repository.current_scan
    assert scan
    files = TestInfo.objects.in_scan(scan).order_by("path")
    effects = [
        ("production", {"excluded": True, "reason": "Generated code"}),
        ("lookalike", {"role": "production", "reason": "Measures the network's speed"}),
        ("test", {"framework": "junit5", "reason": "Runs through our own Jupiter engine"}),
    ]
    each_count = max(files.count() // FILES_PER_OVERRIDE // len(effects), 1)
    with set_actor(admin), applied_together():
        for role, effect in effects:
            paths = list(files.filter(role=role, language="java").values_list("path", flat=True))
            for path in paths[:: max(len(paths) // each_count, 2)][:each_count]:
                repository.overrides.create(pattern=path, author=admin, **effect)
        repository.overrides.create(
            pattern="**/main/**/TaxMapper*.java", excluded=True, reason="Vendored", author=admin
        )
        findings = Finding.objects.shown_in(scan).select_related("info").order_by("info__path", "line")
        chosen = list(findings)[::FINDINGS_PER_DISMISSAL]
        dismiss(
            repository, chosen[::2], test_status=Dismissal.Status.ACTIVE, reason="Our runner finds it", author=admin
        )
        dismiss(repository, chosen[1::2], test_status=Dismissal.Status.SKIPPED, reason="Run by hand", author=admin)


def set_goal(repository: Repository, admin: User, exempt_module: str, now: datetime) -> None:
    with set_actor(admin):
        due = (now + timedelta(weeks=40)).date()
        goal = Goal.objects.create(repository=repository, sources=["junit4"], target="junit5", due=due)
        goal.exemptions.create(pattern=f"{exempt_module}/**/C*Test.java", reason="Goes with the old checkout")
