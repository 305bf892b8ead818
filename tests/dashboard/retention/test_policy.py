import pytest
from django.utils import timezone

from dashboard.api.pushes.bases import bases_for
from dashboard.retention import policy, rows
from dashboard.scans.models import Scan
from dashboard.updates.following import followed_by
from dashboard.weekly.digest import digest_of
from dashboard.weekly.models import Subscription
from tests.dashboard.retention.aging import aged, ago, left, prune


@pytest.fixture
def add(repository):
    """A scan's bare row. One of the default branch that is done becomes current."""

    def make(days, **fields):
        scan = aged(repository.scans.create(**{"kind": "archive", "status": "done"} | fields), days)
        if scan.is_unfinished:
            repository.scans.filter(pk=scan.pk).update(finished_at=None)
        if scan.on_mainline and scan.status == "done":
            repository.current_scan = scan
            repository.save()
        return scan

    return make


def test_the_period_stays_with_the_scan_that_was_current_at_its_start(add):
    scans = [add(days) for days in (400, 182, 181, 179, 1)]
    prune()
    assert left(scans) == [2, 3, 4]


def test_a_dormant_repository_keeps_its_newest_scans(add, monkeypatch):
    monkeypatch.setattr(policy, "NEWEST_KEPT", 3)
    scans = [add(days) for days in range(905, 900, -1)]
    prune()
    assert left(scans) == [2, 3, 4]


def test_the_current_the_unfinished_and_the_last_scan_stay_at_any_age(add):
    statuses = ["done", "done", "queued", "running", "cancelled", "failed", "failed"]
    scans = [add(900 - at, status=status) for at, status in enumerate(statuses)]
    prune()
    assert left(scans) == [1, 2, 3, 6]


def test_a_failure_that_the_pages_show_outlasts_later_scans_of_branches(add):
    scans = [add(900), add(899, status="failed"), add(1, on_mainline=False, ref="feature")]
    prune()
    assert left(scans) == [0, 1, 2]


def test_a_branch_keeps_its_last_scan_for_the_long_period(add):
    branch = {"on_mainline": False, "ref": "release"}
    scans = [add(200, on_mainline=False, ref="gone"), add(60, **branch), add(40, **branch), add(31, status="failed")]
    scans += [add(29, status="failed"), add(1)]
    prune()
    assert left(scans) == [2, 4, 5]


@pytest.mark.parametrize(
    ("setting", "days", "kept"),
    [
        ("KEEP_SCANS_DAYS", 0, [0, 1, 2, 3, 4, 5]),
        ("KEEP_SCANS_DAYS", 10**12, [0, 2, 3, 4, 5]),
        ("KEEP_SCANS_DAYS", 1, [3, 4, 5]),
        ("KEEP_BRANCH_SCANS_DAYS", 0, [1, 2, 3, 4, 5]),
        ("KEEP_BRANCH_SCANS_DAYS", 365, [1, 2, 3, 4, 5]),
        ("KEEP_BRANCH_SCANS_DAYS", 340, [2, 3, 4, 5]),
    ],
)
def test_settings(add, settings, setting, days, kept):
    setattr(settings, setting, days)
    scans = [add(400), add(350, on_mainline=False), add(300), add(15), add(13), add(2)]
    prune()
    assert left(scans) == kept


@pytest.mark.parametrize("on_mainline", [True, False])
def test_a_merge_base_stays_while_pushes_are_compared_with_it(add, on_mainline):
    scans = [add(400, commit="a" * 40, on_mainline=on_mainline), add(300), add(200), add(1)]
    push = add(0, on_mainline=False, ref="slow-feature", commit="b" * 40)
    before = bases_for(push, "a" * 40, [])
    Scan.objects.filter(pk=scans[0].pk, needed_at__isnull=False).update(needed_at=ago(170))
    prune()
    assert left(scans) == [0, 2, 3]
    assert bases_for(push, "a" * 40, []) == before
    Scan.objects.filter(pk=scans[0].pk).update(needed_at=ago(190))
    prune()
    assert left(scans) == [2, 3]


def test_a_scan_that_was_retried_or_needed_since_it_was_chosen_stays(add, repository):
    retried, needed, *_ = add(400, status="failed"), add(300), add(200), add(1)
    assert policy.prunable_scan_ids(repository, timezone.now()) == [retried.pk, needed.pk]
    Scan.objects.filter(pk=retried.pk).update(status="queued", finished_at=None)
    Scan.objects.filter(pk=needed.pk).update(needed_at=timezone.now())
    assert not any(rows.prune_scan(repository.pk, scan.pk, timezone.now()) for scan in (retried, needed))


@pytest.mark.parametrize("by_id", [True, False])
def test_an_overdue_weekly_mail_keeps_its_starting_point(uploads, viewer, team, by_id):
    told = [uploads[0].pk] if by_id else []
    since = ago(250 if by_id else 350)
    Subscription.objects.create(user=viewer, team=team, due_at=since, told_until=since, told_scans=told)
    before = digest_of(team, since, told).news
    prune()
    assert left(uploads) == [0, 2, 3, 4]
    assert before and digest_of(team, since, told).news == before


def test_a_repository_follows_what_it_did(add, repository):
    git = {"kind": "git", "git_url": "https://git.example/shop"}
    scans = [add(500, **git), add(400, **git, commit="a" * 40), add(350), add(300), add(1)]
    before = followed_by(repository)
    prune()
    assert left(scans) == [1, 3, 4]
    assert followed_by(repository) == before
