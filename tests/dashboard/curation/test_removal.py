import pytest
from auditlog.models import LogEntry
from django.apps import apps
from django.urls import reverse

from dashboard.curation import removal
from dashboard.curation.models import Convention
from dashboard.repositories.models import Repository
from dashboard.scans import workspace
from tests.dashboard.curation.shop import CART, FILES
from tests.support.scans import queue, work_on


def row_counts():
    models = [*apps.get_app_config("scans").get_models(), *apps.get_app_config("curation").get_models(), Repository]
    return {model: model.objects.count() for model in models}


def test_the_confirmation_counts_and_lists_no_file(repository, scan, browser):
    page = browser.get(reverse("admin:repositories_repository_delete", args=[repository.pk])).text
    assert "Scans: 1" in page and CART not in page


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_takes_all_of_the_repository_and_nothing_else(
    team, make_scan, browser, admin, monkeypatch, django_capture_on_commit_callbacks, in_bulk
):
    monkeypatch.setattr(removal, "FILES_PER_BATCH", 2)
    kept = make_scan(team.repositories.create(name="kept"), FILES)
    before = row_counts()
    doomed = team.repositories.create(name="doomed")
    scan = make_scan(doomed, FILES)
    doomed.overrides.create(pattern=CART, excluded=True, reason="Why")
    Convention.objects.create(repository=doomed, kind="folder", name="it")
    cache = workspace.facts_cache(doomed.pk)

    url = reverse("admin:repositories_repository_changelist") + ("" if in_bulk else f"{doomed.pk}/delete/")
    with django_capture_on_commit_callbacks(execute=True):
        browser.post(url, {"post": "yes", "action": "delete_selected", "_selected_action": doomed.pk})

    assert row_counts() == before
    assert [each.archive.storage.exists(each.archive.name) for each in (kept, scan)] == [True, False]
    assert not cache.exists()
    assert LogEntry.objects.get_for_model(Repository).filter(action=LogEntry.Action.DELETE).count() == 1


def test_a_large_one_is_gone_at_once_and_a_worker_erases_it_in_slices(
    team, make_scan, browser, admin, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(removal.dispatch, "deliver", lambda task, row_id, name: sent.append(row_id))
    for name, value in {"MAX_FILES_IN_A_REQUEST": 1, "LINKS_PER_BATCH": 2, "SLICE_SECONDS": 0}.items():
        monkeypatch.setattr(removal, name, value)
    make_scan(team.repositories.create(name="kept"), FILES)
    before = row_counts()
    doomed = team.repositories.create(name="doomed")
    scan, waiting, badge = make_scan(doomed, FILES), queue(doomed), doomed.badges.create(kind="tests")
    doomed.overrides.create(pattern=CART, excluded=True, reason="Why")

    with django_capture_on_commit_callbacks(execute=True):
        browser.post(reverse("admin:repositories_repository_delete", args=[doomed.pk]), {"post": "yes"})

    assert sent == [doomed.pk] and scan.links.exists()
    for url in (doomed.get_absolute_url(), scan.get_absolute_url(), reverse("sharing:badge", args=[badge.token])):
        assert browser.get(url).status_code == 404
    assert "being deleted" not in browser.get(reverse("admin:repositories_repository_changelist")).text
    assert work_on(waiting).status == "cancelled"
    team.repositories.create(name="doomed").delete()

    slices = next(count for count in range(100) if not removal.erase_for_a_while())
    assert slices > 2 and row_counts() == before
    deletions = LogEntry.objects.filter(action=LogEntry.Action.DELETE, actor=admin)
    assert {each.object_repr for each in deletions} == {"doomed", "Tests badge of doomed", f"{CART}: excluded"}


def test_a_worker_erases_no_repository_that_was_not_deleted(repository, scan):
    assert not removal.erase_for_a_while(repository.pk)
    assert scan.links.exists()


def test_a_repository_moves_to_another_team_unless_the_name_is_taken(repository, other_team, browser):
    other_team.repositories.create(name="shop")
    url = reverse("admin:repositories_repository_change", args=[repository.pk])
    assert "already exists" in browser.post(url, {"name": "shop", "team": other_team.pk}).text
    browser.post(url, {"name": "web", "team": other_team.pk})
    assert other_team.repositories.get(name="web") == repository
