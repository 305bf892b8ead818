import os
from datetime import timedelta

import pytest
from django.utils import timezone

from dashboard.scans import dispatch, tasks, workspace
from dashboard.scans.attempts import Attempt
from dashboard.scans.models import Scan
from tests.support.scans import queue


@pytest.fixture
def sent(monkeypatch):
    ids = []
    monkeypatch.setattr(dispatch, "send", lambda scan_id: ids.append(scan_id) or True)
    return ids


def age(scan, field, minutes):
    Scan.objects.filter(pk=scan.pk).update(**{field: timezone.now() - timedelta(minutes=minutes)})


def test_a_live_scan_is_left_alone(repository, sent):
    Attempt.claim(queue(repository).pk)
    tasks.sweep()
    assert (Scan.objects.get().status, sent) == ("running", [])


def test_a_silent_scan_is_requeued_twice_and_then_fails(repository, sent):
    scan = queue(repository)
    for _ in range(3):
        Attempt.claim(scan.pk)
        age(scan, "heartbeat_at", 2)
        tasks.sweep()
    scan.refresh_from_db()
    assert sent == [scan.pk, scan.pk]
    assert (scan.status, scan.error_code, scan.is_server_fault) == ("failed", "server-worker-lost", True)


def test_unsent_and_long_waiting_scans_are_sent(repository, sent):
    unsent, lost, fresh = (queue(repository) for _ in range(3))
    age(lost, "sent_at", 2)
    age(fresh, "sent_at", 0)
    tasks.sweep()
    assert sent == [unsent.pk, lost.pk]


def test_a_scan_behind_a_running_one_is_given_longer(repository, sent):
    running, waiting, lost = (queue(repository) for _ in range(3))
    Attempt.claim(running.pk)
    age(running, "created_at", 12)
    age(waiting, "sent_at", 2)
    age(lost, "sent_at", 11)
    tasks.sweep()
    assert sent == [lost.pk]


def test_a_scan_that_a_later_one_has_overtaken_is_sent_again_on_a_busy_server(repository, sent):
    lost, running, behind = (queue(repository) for _ in range(3))
    Attempt.claim(running.pk)
    age(lost, "sent_at", 4)
    age(running, "created_at", 3)
    age(behind, "sent_at", 2)
    tasks.sweep()
    assert sent == [lost.pk]


def test_a_scan_in_the_background_is_no_reason_for_a_fresh_one_to_wait(repository, sent):
    background, lost = (queue(repository) for _ in range(2))
    Scan.objects.filter(pk=background.pk).update(can_wait=True)
    Attempt.claim(background.pk)
    age(lost, "sent_at", 2)
    tasks.sweep()
    assert sent == [lost.pk]


def test_only_a_dead_workers_scratch_is_removed(db):
    with workspace.scratch() as in_use:
        abandoned = in_use.with_name("abandoned")
        abandoned.mkdir()
        for folder in (in_use, abandoned):
            os.utime(folder, (0, 0))
        tasks.sweep()
        assert (in_use.exists(), abandoned.exists()) == (True, False)
