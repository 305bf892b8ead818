import pytest

from dashboard.compare.links import compare_url
from dashboard.history.models import Job
from dashboard.repositories import preparing
from dashboard.scans import derived
from dashboard.scans.models import Derived
from tests.support.history import fill_history
from tests.support.report_pages import CART, SHOP
from tests.support.services import wait_for

PAGES = ("tests/", "files/", "findings/", "skipped/", f"file/?path={CART}", "history/?module=core", "migration/")


@pytest.fixture
def every_scan_is_large(monkeypatch):
    monkeypatch.setattr(preparing, "FEWEST_ROWS", 0)


def stored():
    return set(Derived.objects.values_list("name", "version"))


def test_after_the_job_no_page_has_anything_to_work_out(client, viewer, repository, make_scan, every_scan_is_large):
    old, new = make_scan(repository, SHOP), make_scan(repository, SHOP | {CART: ""})
    fill_history(repository)
    prepared = stored()
    derived.forget_all()
    client.force_login(viewer)

    pages = [*PAGES, *(f"migration/{name}/" for name in ("classes", "files", "tests"))]
    for url in [
        "/",
        repository.get_absolute_url() + "scans/",
        compare_url(repository, old, new),
        *(repository.get_absolute_url() + page for page in pages),
    ]:
        assert client.get(url).status_code == 200
        assert stored() == prepared, url


def test_a_rescan_replaces_what_was_stored_for_the_scan_before(repository, make_scan, every_scan_is_large):
    for _ in range(2):
        scan = make_scan(repository, SHOP)
        fill_history(repository)
    assert set(Derived.objects.exclude(name__endswith=":totals").values_list("scan", flat=True)) == {scan.pk, None}


def test_a_page_that_cannot_be_prepared_does_not_fail_the_history(
    repository, make_scan, every_scan_is_large, monkeypatch, caplog
):
    monkeypatch.setattr(preparing, "handed_down", lambda scan: 1 / 0)
    make_scan(repository, SHOP)
    assert fill_history(repository).status == "done"
    assert "could not be prepared" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_goes_on_during_a_long_step(repository, make_scan, every_scan_is_large, monkeypatch, settings):
    beats = set()

    def long_step(scan):
        wait_for(lambda: beats.add(Job.objects.get().heartbeat_at) or len(beats) > 1, "a heartbeat", seconds=20)

    settings.SWEEP_SECONDS = 0.05
    monkeypatch.setattr(preparing, "handed_down", long_step)
    make_scan(repository, SHOP)
    assert fill_history(repository).status == "done"
    assert len(beats) == 2
