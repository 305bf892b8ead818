import pytest

from dashboard.history import runner, slices
from dashboard.history.models import Job
from dashboard.scans import tasks
from dashboard.server import cores


@pytest.fixture(autouse=True)
def two_cores(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(cores, "_usable", lambda: [0, 1])


def test_each_scan_occupies_one_and_a_third_does_not_wait(monkeypatch):
    seen = []

    def run_with_more_beside_it(scan_id):
        seen.append(cores.are_all_occupied())
        if scan_id < 3:
            tasks.run_scan(scan_id + 1)

    monkeypatch.setattr(tasks.runner, "run", run_with_more_beside_it)
    tasks.run_scan(1)
    assert (seen, cores.are_all_occupied()) == ([False, True, True], False)


def test_history_gives_way_and_stays_away_while_all_are_occupied(repository, monkeypatch):
    monkeypatch.setattr(slices, "SECONDS_BETWEEN_LOOKS", 0)
    Job.objects.create(repository=repository, status="queued")
    with cores.occupying_one():
        work = slices.Slice.claim(repository.pk)
        work.tick()
        with cores.occupying_one():
            with pytest.raises(slices.GiveWay):
                work.tick()
            Job.objects.update(status="queued")
            runner.run(repository.pk)
    assert Job.objects.values_list("status", "attempt").get() == ("queued", 1)
