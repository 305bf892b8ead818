from types import SimpleNamespace

import pytest
from django.db import transaction

from dashboard.curation import receivers
from dashboard.scans import blaming, failures, submission, tallies
from dashboard.scans.attempts import Attempt, Superseded
from dashboard.scans.child.messages import Texts
from dashboard.scans.models import Scan, SourceText
from dashboard.scans.store import Store
from tests.support.faulty_shop import FAULTY_SHOP
from tests.support.scans import queue, work_on


def test_a_scan_is_claimed_once(repository):
    scan = queue(repository)
    assert Attempt.claim(scan.pk).scan.attempt == 1
    assert Attempt.claim(scan.pk) is None


def test_a_cancelled_or_deleted_scan_is_not_claimed(repository):
    scan = queue(repository)
    assert submission.cancel(scan)
    assert Attempt.claim(scan.pk) is None
    assert Attempt.claim(scan.pk + 1) is None


@pytest.mark.parametrize(
    "write",
    [
        Attempt.write,
        Attempt.finish,
        lambda attempt: attempt.fail(failures.worker_lost()),
        lambda attempt: attempt.requeue_or_fail(failures.worker_lost()),
        lambda attempt: Store(attempt).accept(Texts({"id": b""})),
    ],
)
def test_an_earlier_attempt_can_write_nothing(repository, uploader, write):
    scan = queue(repository)
    earlier = Attempt.claim(scan.pk)
    submission.cancel(scan)
    Attempt.claim(submission.retry(scan, uploader).pk)
    with pytest.raises(Superseded):
        write(earlier)
    assert Scan.objects.values_list("status", "attempt").get() == ("running", 2)
    assert not SourceText.objects.exists()


@pytest.mark.parametrize(
    ("caller", "name", "step"), [(receivers, "blame_findings", blaming), (tallies, "recount", tallies)]
)
def test_a_worker_that_comes_back_late_spoils_no_count(repository, make_scan, monkeypatch, caller, name, step):
    """It loses the scan, reads what is left of it, and gets to write only when the next attempt is done."""
    undisturbed, scan = make_scan(repository, FAULTY_SHOP), queue(repository, FAULTY_SHOP)
    take_step = getattr(caller, name)

    def lose_the_scan(*arguments):
        submission.cancel(scan)
        monkeypatch.setattr(step, "transaction", SimpleNamespace(atomic=after_the_next_attempt))
        take_step(*arguments)

    def after_the_next_attempt():
        monkeypatch.undo()
        work_on(submission.retry(scan, None))
        return transaction.atomic()

    monkeypatch.setattr(caller, name, lose_the_scan)
    done = work_on(scan)
    assert (done.status, done.attempt) == ("done", 2)
    assert (done.blames.count(), done.tallies.count()) == (undisturbed.blames.count(), undisturbed.tallies.count())
    assert done.blames.exists()


def test_a_retry_clears_the_error_and_gives_three_more_attempts(repository, uploader):
    scan = queue(repository)
    for _ in range(2):
        statuses = []
        while attempt := Attempt.claim(scan.pk):
            attempt.requeue_or_fail(failures.worker_lost())
            statuses.append(attempt.scan.status)
        assert statuses == ["queued", "queued", "failed"]
        assert submission.retry(scan, uploader).error == ""
