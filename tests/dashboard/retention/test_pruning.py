import os
import threading
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from dashboard.history.series import series_for
from dashboard.repositories.models import Repository
from dashboard.retention import caches, rows, schedule
from dashboard.retention.models import Turn
from dashboard.scans import models, submission, workspace
from dashboard.server.tasks import tidy
from tests.dashboard.retention.aging import aged, ago, left, prune
from tests.support.api import Script
from tests.support.git_server import serve_git
from tests.support.history import cart_with, commit_tests, fill_history, make_origin, scan_git, totals
from tests.support.scans import CART_TEST, junit4, queue, report_bytes, work_on


def stored():
    return [model.objects.count() for model in (models.Scan, models.TestInfo, models.Test, models.SourceText)]


def archived(scans):
    return [at for at, scan in enumerate(scans) if default_storage.exists(scan.archive.name)]


def last_used(folder, days):
    os.utime(folder, (ago(days).timestamp(),) * 2)


def test_what_kept_scans_share_stays_and_the_rest_goes(uploads, repository, monkeypatch, client, viewer):
    monkeypatch.setattr(rows, "ROWS_PER_BATCH", 1)
    reports, series = [report_bytes(scan) for scan in uploads[2:]], series_for(repository)
    assert "Checkout/shop: 2 scans, 4 archives" in prune()
    assert stored() == [3, 4, 3 + 4 + 5, 4]
    assert [report_bytes(scan) for scan in uploads[2:]] == reports
    assert [replace(each, scan_id=0) for each in series_for(repository)] == [replace(e, scan_id=0) for e in series]
    client.force_login(viewer)
    assert "case2" in client.get(f"/repositories/{repository.pk}/file/?path={CART_TEST}&scan={uploads[2].pk}").text
    assert prune() == "Pruned 0 scans, 0 archives, 0 cache folders.\n"


def test_the_forecast_is_the_same_afterwards(repository, make_scan, viewer):
    for moved, days in enumerate([400, 300, 200, 20, 0], start=1):
        files = {f"src/test/java/shop/A{n}Test.java": junit4(f"A{n}Test", "works") for n in range(9)}
        for path in list(files)[:moved]:
            files[path] = files[path].replace("org.junit.", "org.junit.jupiter.api.")
        aged(make_scan(repository, files), days)
    fill_history(repository)
    before = Script(viewer, repository).read("migration")
    assert before["forecast"]
    assert "2 scans" in prune()
    assert Script(viewer, repository).read("migration") == before


def test_a_dry_run_says_the_same_and_deletes_nothing(uploads, repository):
    last_used(cache := workspace.facts_cache(repository.pk), 31)
    before = stored()
    foreseen = prune("--dry-run", "--verbosity=2")
    assert (stored(), archived(uploads), cache.exists()) == (before, [0, 1, 2, 3, 4], True)
    assert f"scans: {uploads[0].pk} {uploads[1].pk}\n" in foreseen
    assert prune("--verbosity=2") == foreseen.replace("Would prune", "Pruned").replace(" Nothing was deleted.", "")
    assert not cache.exists()


def test_a_scan_under_way_keeps_its_archive_and_the_text_that_it_counts_on(uploads, repository):
    waiting = submission.rescan(uploads[0], None)
    assert "is being scanned" in prune()
    assert (archived(uploads), models.SourceText.objects.count()) == ([0, 4], 6)
    assert work_on(waiting).status == "done"
    prune()
    texts = models.SourceText.objects.values_list("content_id", flat=True)
    assert set(texts) == set(models.TestInfo.objects.values_list("content_id", flat=True))


def test_a_version_that_was_pruned_can_be_scanned_again(uploads, repository):
    prune()
    assert b"case0" in report_bytes(work_on(queue(repository, cart_with(1))))
    assert models.SourceText.objects.count() == 5


def test_archives_kept_for_ever_go_only_with_their_scans(uploads, settings):
    settings.KEEP_ARCHIVES_DAYS = 0
    prune()
    assert archived(uploads) == [2, 3, 4]


def test_a_stray_upload_goes_unless_it_is_new_or_of_another_database(repository):
    Repository.objects.update(created_at=ago(100))
    names = [default_storage.save(name, ContentFile(b"x")) for name in [f"{repository.pk}/x"] * 3 + ["987654/x"]]
    for name, days in zip(names, [0, 50, 150, 50], strict=True):
        last_used(default_storage.path(name), days)
    prune()
    assert [default_storage.exists(name) for name in names] == [True, False, True, True]


def test_an_idle_mirror_goes_and_comes_back_with_the_next_scan(repository, tmp_path):
    origin = make_origin(tmp_path / "shop", [1, 2])
    with serve_git(tmp_path) as base:
        scan_git(repository, f"{base}/shop")
        assert "0 cache folders" in prune()
        for _, folder in workspace.kept_folders():
            last_used(folder, 31)
        assert "2 cache folders" in prune()
        assert workspace.kept_folders() == []
        commit_tests(origin, 3)
        scan_git(repository, f"{base}/shop")
        fill_history(repository)
    assert totals(repository) == [1, 2, 3]


def test_a_mirror_in_use_stays(repository):
    with workspace.locked_mirror(repository.pk, lambda: None) as mirror:
        last_used(mirror.parent, 31)
        prune()
        assert mirror.parent.exists()


def test_one_who_waits_for_a_mirror_that_is_removed_gets_a_new_one():
    waits, found = threading.Event(), []

    def wait():
        with workspace.locked_mirror(1, waits.set) as mirror:
            found.append(mirror.parent.is_dir())

    with workspace.locked_mirror(1, lambda: None) as mirror:
        (waiter := threading.Thread(target=wait)).start()
        waits.wait()
        mirror.parent.rename(mirror.parent.with_name("removed"))
    waiter.join()
    assert found == [True]


def test_an_overgrown_facts_cache_goes(uploads, monkeypatch):
    monkeypatch.setattr(caches, "LARGEST_FACTS_CACHE", 10)
    assert "1 cache folder " in prune()


def test_the_background_waits_a_week_then_prunes_daily(uploads, monkeypatch):
    monkeypatch.setattr("dashboard.server.broker.prune_consumed", lambda: None)
    tidy()
    assert left(uploads) == [0, 1, 2, 3, 4]
    assert Turn.objects.get().due_at > ago(-6)
    Turn.objects.update(due_at=ago(0))
    tidy()
    assert left(uploads) == [2, 3, 4]
    assert ago(-0.9) < Turn.objects.get().due_at < ago(-1)


def test_slices_of_one_step_get_to_the_same_end(uploads, repository, monkeypatch):
    monkeypatch.setattr(schedule, "SLICE_SECONDS", 0)
    Turn.objects.create(repository=repository, due_at=ago(1))
    slices = next(count for count in range(30) if not schedule.prune_what_is_due())
    assert slices > 5
    assert (stored(), archived(uploads)) == ([3, 4, 12, 4], [4])


@pytest.mark.usefixtures("uploads")
def test_a_repository_that_fails_holds_up_no_other(team, repository, monkeypatch):
    broken = team.repositories.create(name="broken")
    Turn.objects.bulk_create([Turn(repository=broken, due_at=ago(2)), Turn(repository=repository, due_at=ago(1))])
    real = schedule.prune_repository
    monkeypatch.setattr(
        schedule, "prune_repository", lambda each, *rest: 1 / 0 if each == broken else real(each, *rest)
    )
    schedule.prune_what_is_due()
    assert stored()[0] == 3
    assert timezone.now() < Turn.objects.get(repository=broken).due_at < ago(-0.1)
