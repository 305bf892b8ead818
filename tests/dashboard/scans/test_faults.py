"""What a fault leaves behind, and which cause the user reads. `drills.faults` does the same to real processes."""

import errno
import os
import sys
import tempfile
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone
from kombu.transport.virtual import QoS

from dashboard.api.routes import history as history_route
from dashboard.scans import engine_process, runner, tasks, workspace
from dashboard.scans.attempts import Attempt
from dashboard.scans.child import results
from dashboard.scans.inputs import request_for
from dashboard.scans.models import Scan
from dashboard.scans.receiving import LockingUploadHandler
from dashboard.server import broker
from detector.errors import InputError
from tests.support.api import Script
from tests.support.git_repos import git, make_repo
from tests.support.scans import CART_TEST, SHOP, queue, work_on

LOSING_A_PARSER = """
import pathlib, sys
from dashboard.scans.child import __main__ as child
from detector.reading.runs import WorkerStoppedError
def produce(request, send):
    raise WorkerStoppedError
child.produce_results = produce
child.main(pathlib.Path(sys.argv[-1]))
"""
# The pool's reader then waits for the rest of that answer.
LOSING_A_PARSER_IN_MID_ANSWER = """
import multiprocessing.connection, os, pathlib, sys
from dashboard.scans.child import __main__ as child
from detector.reading import pool
def send_half(connection, data):
    os.write(connection.fileno(), bytes(data)[:8])
    os.kill(os.getpid(), 9)
def parse(batch):
    multiprocessing.connection.Connection._send = send_half
pool.worker_count = lambda tasks: 2
child.produce_results = lambda request, send: list(pool.map_batches(parse, [1]))
child.main(pathlib.Path(sys.argv[-1]))
"""


@pytest.fixture
def every_attempt_raises(monkeypatch):
    def install(error):
        def scan(attempt):
            raise error

        monkeypatch.setattr(runner, "_scan", scan)

    return install


@pytest.fixture
def full_disk(monkeypatch):
    monkeypatch.setattr(workspace, "FULL_BELOW_BYTES", 2**62)


@pytest.fixture
def receiving(settings, tmp_path):
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path
    handler = LockingUploadHandler()
    handler.new_file("archive", "shop.zip", "application/zip", None)
    return handler


@pytest.mark.parametrize("code", ["git-killed", "git-interrupted"])
def test_a_fault_that_may_pass_gets_three_attempts(repository, every_attempt_raises, code):
    every_attempt_raises(InputError(code, "It broke.", "Try again."))
    scan = queue(repository)
    assert [work_on(scan).status for _ in range(3)] == ["queued", "queued", "failed"]
    assert work_on(scan).error_code == code


@pytest.mark.parametrize("engine", [LOSING_A_PARSER, LOSING_A_PARSER_IN_MID_ANSWER], ids=["between", "within"])
def test_a_lost_parser_is_a_crash_and_is_tried_again(repository, monkeypatch, settings, engine):
    settings.MAX_SCAN_SECONDS = 20
    monkeypatch.setattr(engine_process, "COMMAND", (sys.executable, "-c", engine))
    assert work_on(queue(repository)).status == "queued"


@pytest.mark.django_db(transaction=True)
def test_a_database_that_keeps_failing_is_named(repository, every_attempt_raises):
    every_attempt_raises(OperationalError("server closed the connection"))
    scan = queue(repository)
    assert [work_on(scan) for _ in range(3)][-1].cause.startswith("The database stopped answering")


@pytest.mark.parametrize(
    "error", [InputError("git-failed", "No reason.", "Retry."), OSError("git init failed"), engine_process.Crashed()]
)
def test_on_a_full_disk_that_is_the_cause(repository, every_attempt_raises, full_disk, error):
    every_attempt_raises(error)
    scan = queue(repository)
    assert [work_on(scan) for _ in range(3)][-1].error_code == "server-disk-full"


def test_a_worker_that_fell_silent_on_a_full_disk_is_not_blamed(repository, full_disk):
    Attempt.claim(queue(repository).pk)
    Scan.objects.update(last_attempt=1, heartbeat_at=timezone.now() - timedelta(hours=1))
    tasks.sweep()
    assert Scan.objects.get().error_code == "server-disk-full"


def test_a_mirror_that_lacks_a_file_gives_no_report_without_it(repository, tmp_path):
    shop = make_repo(tmp_path / "shop", SHOP)
    blob = git(shop, "rev-parse", f"HEAD:{CART_TEST}")
    (shop / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with pytest.raises(InputError) as caught:
        results.produce_results(request_for(queue(repository), shop, "HEAD"), lambda result: None)
    assert caught.value.code == "git-incomplete"


def test_a_sweep_tidies_the_mirror_of_a_killed_worker_and_not_one_in_use(repository):
    with workspace.locked_mirror(repository.pk, tick=print) as mirror:
        (mirror / "objects/pack").mkdir(parents=True)
        whole = [mirror / "objects/pack" / name for name in ("pack-1.idx", "pack-1.pack")]
        halves = [mirror / name for name in ("HEAD.lock", "objects/pack/tmp_pack_x", "objects/pack/pack-2.pack")]
        for file in whole + halves:
            file.touch()
        tasks.sweep()
        assert all(file.exists() for file in halves)
        (mark,) = set(mirror.parent.iterdir()) - {mirror}
    mark.touch()  # As a kill leaves it.
    tasks.sweep()
    assert sorted(file for file in mirror.parent.rglob("*") if file.is_file()) == whole


def test_a_sweep_removes_half_an_upload_and_not_one_that_has_stalled(db, receiving, tmp_path):
    abandoned = tmp_path / "tmp123.upload.zip"
    abandoned.touch()
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    tasks.sweep()
    assert list(map(str, tmp_path.iterdir())) == [receiving.file.temporary_file_path()]


def test_an_upload_that_meets_a_full_disk_is_refused_and_removed(receiving, tmp_path, monkeypatch):
    def write(data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(receiving.file.file, "write", write)
    with pytest.raises(InputError) as caught:
        receiving.receive_data_chunk(b"PK", 0)
    assert (caught.value.code, list(tmp_path.iterdir())) == ("server-disk-full", [])


def test_a_message_that_cannot_be_put_back_leaves_no_temporary_file(tmp_path, monkeypatch, settings):
    settings.REDIS_URL = ""
    broker.celery_options()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    channel = Mock(do_restore=True, **{"_restore.side_effect": OSError(errno.ENOSPC, "No space left on device")})
    unacknowledged = QoS(channel)
    unacknowledged.append(Mock(), "tag")
    unacknowledged.restore_unacked_once()
    assert (channel._restore.call_count, list(tmp_path.iterdir())) == (1, [])


def test_a_history_is_not_called_done_when_a_scan_ends_during_the_request(repository, admin_user, monkeypatch):
    scan, read = queue(repository), history_route.series_for

    def read_after_the_scan(*arguments, **options):
        work_on(scan)
        return read(*arguments, **options)

    monkeypatch.setattr(history_route, "series_for", read_after_the_scan)
    answer = Script(admin_user, repository).read("history")
    assert (answer["status"], len(answer["points"])) == ("running", 1)
