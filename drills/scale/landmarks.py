"""The ids, paths and words that fill in an address. They are looked up, so they hold at any size."""

from collections import Counter

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Count, Sum

from dashboard.accounts.models import Membership
from dashboard.curation.models import Convention
from dashboard.migration.models import Exemption
from dashboard.repositories.models import Repository
from dashboard.scans.models import Finding, Scan, SkippedFile, Test, TestInfo
from dashboard.weekly.unsubscribing import unsubscribe_path
from drills.scale.address import ADMIN, MEMBER


def largest_repository() -> Repository:
    tallied = Repository.objects.filter(current_scan__tallies__of="tests")
    return tallied.annotate(tests=Sum("current_scan__tallies__count")).latest("tests", "-pk")


def find_users(repository: Repository) -> dict[str, User]:
    members = User.objects.filter(is_superuser=False, is_active=True, memberships__team=repository.team)
    return {ADMIN: User.objects.filter(is_superuser=True).earliest("pk"), MEMBER: members.earliest("pk")}


def find_landmarks(repository: Repository) -> dict[str, object]:
    """All of the one repository, except the `row_of_…`."""
    scan, member = repository.current_scan, find_users(repository)[MEMBER]
    assert scan
    earlier = repository.scans.done().filter(pk__lt=scan.pk).order_by("pk").last() or scan
    if not Convention.objects.exists():  # Its forms need a row.
        repository.conventions.create(kind=Convention.Kind.FOLDER, name="it")
    badge = repository.badges.first() or repository.badges.create(kind="tests")
    exemption = Exemption.objects.filter(goal__repository=repository).first()
    return {
        "repository": repository.pk,
        "name": repository.name,
        "team": repository.team_id,
        "scan": scan.pk,
        "earlier_scan": earlier.pk,
        "commit": scan.commit[:10] or "0",
        "point": repository.points.filter(on_line=True).last().pk,
        "badge": badge.token,
        "exemption": exemption.pk if exemption else 1,
        "member": member.pk,
        "username": member.username,
        "membership": Membership.objects.get(user=member, team=repository.team).pk,
        "unsubscribe": unsubscribe_path(member.pk, repository.team_id).split("/")[-2],
        **_of_scan(scan),
        **_admin_rows(),
    }


def _of_scan(scan: Scan) -> dict[str, object]:
    files, tests = TestInfo.objects.counted_in(scan), Test.objects.counted_in(scan).order_by("pk")
    file = files.filter(role="test").latest("test_count", "-pk")
    finding = Finding.objects.counted_in(scan).latest("affected_tests", "-pk")
    inherited = tests.exclude(declared_path="").first()
    labels = list(tests.values_list("tags", "traits")[:2000])
    reasons = SkippedFile.objects.filter(scan=scan).values_list("reason").annotate(rows=Count("pk")).order_by("-rows")
    return {
        "file": file.pk,
        "path": file.path,
        "module": file.module,
        "owner": next(iter(file.owners), "none"),
        "framework": file.framework,
        # A word that few rows hold. `common` is in most, and `absent` in none.
        "rare": file.class_name,
        "common": "test",
        "absent": "nowhere",
        "base_path": inherited.declared_path if inherited else file.path,
        "tag": _commonest([tag for tags, _ in labels for tag in tags]),
        "trait": _commonest([trait for _, traits in labels for trait in traits]),
        "finding": finding.pk,
        "finding_path": finding.info.path,
        "rule": finding.rule,
        "passed_over_reason": next((reason for reason, _ in reasons), "none"),
    }


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0] if values else "none"


def _admin_rows() -> dict[str, object]:
    """A row that each list of the admin can open."""
    rows = {}
    for model in admin.site._registry:
        listed = model.objects.all()
        if model._meta.model_name == "lookalike":
            listed = listed.filter(role="lookalike", links__scan__in=Repository.objects.values("current_scan"))
        rows[f"row_of_{model._meta.model_name}"] = listed.order_by("pk").values_list("pk", flat=True).first() or 0
    return rows
