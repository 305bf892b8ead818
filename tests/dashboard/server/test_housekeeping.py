import os

import pytest

from dashboard.scans import workspace
from dashboard.server import housekeeping
from dashboard.storage import agreement


class Slept(Exception):
    pass


@pytest.mark.django_db(transaction=True)
def test_one_round_prunes_this_disk_and_warns_of_another_key(repository, settings, tmp_path, monkeypatch, caplog):
    settings.DATA_DIR = tmp_path
    unused, of_deleted = workspace.facts_cache(repository.pk), workspace.facts_cache(repository.pk + 1)
    os.utime(unused, (0, 0))
    agreement.record()
    settings.SECRET_KEY = "another"
    rounds = []

    def sleep(seconds):
        raise Slept

    with monkeypatch.context() as no_threads:
        no_threads.setattr(housekeeping.threading.Thread, "start", lambda thread: rounds.append(thread.run))
        housekeeping.start()
    monkeypatch.setattr(housekeeping, "sleep", sleep)
    for one_round in rounds:
        with pytest.raises(Slept):
            one_round()
    assert (unused.exists(), of_deleted.exists()) == (False, False)
    assert "does not have the web server's TESTCENSUS_SECRET_KEY" in caplog.text
