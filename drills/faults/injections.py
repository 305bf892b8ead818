"""The faults. Each gets work that is frozen at a stage, and returns once the fault is over, with a note on it."""

import signal
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from drills.faults import processes, workload
from drills.faults.aiming import SCAN, Missed, Target
from drills.faults.disks import Disk
from drills.faults.records import UNFINISHED
from drills.faults.site import Site
from tests.support.services import wait_for

MEGABYTE = 1024 * 1024
SHARE_OF_LONG_OUTAGES = 0.3


def kill_engine(target: Target) -> str:
    processes.kill(_engine(target)[:1])
    return ""


def kill_engine_at_every_attempt(target: Target) -> str:
    kills = 0
    with suppress(Missed):
        while True:
            attempt = target.state.attempt
            kill_engine(target)
            kills += 1
            target.release()
            _await_end_of(target, attempt)
            target.catch()
    if not kills:
        raise Missed
    return f"{kills} times"


def kill_git(target: Target) -> str:
    """One of those that fetch, or that read for the engine."""
    while not (gits := list(filter(processes.is_git, target.held))):
        _step(target)
    git = target.random.choice(gits)
    name = [Path(word).name for word in git.cmdline() if not word.startswith("-")][:2]
    processes.kill([git])
    return " ".join(word for word in name if word != workload.NAME)


def kill_parser(target: Target) -> str:
    """The engine's first child only waits for the worker's death."""
    while not (parsers := sorted(filter(processes.is_engine, _engine(target)[0].children()), key=_pid)[1:]):
        _step(target)
    processes.kill([target.random.choice(parsers)])
    return ""


def kill_worker_process(target: Target) -> str:
    processes.kill(target.held[:1])
    return ""


def kill_worker(target: Target) -> str:
    worker = target.held[0].parent()
    assert worker
    processes.kill([worker, *worker.children()])
    return ""


def kill_server(target: Target) -> str:
    """In the middle of an upload too. Either `serve` alone, which must take the rest with it, or all at once."""
    site = target.site
    everything, is_at_once = processes.family(*site.servers), target.random.random() < 0.5
    with _half_an_upload(site):
        processes.kill(everything if is_at_once else site.servers)
        target.release()
        wait_for(lambda: not processes.family(*everything), "the killed server's processes to end", 30)
    site.records.close()  # So that the database is opened after a crash, as it would be.
    site.start_servers()
    return "every process" if is_at_once else "serve alone"


def restart_redis(target: Target) -> str:
    site, how = target.site, target.random.choice([signal.SIGTERM, signal.SIGKILL])
    with site.redis.down(how):
        target.release()
        target.submitted.append(site.submit(is_upload=True))
        lasted = _let_it_last(target)
    return f"{how.name}, {lasted}, with a submission meanwhile"


def flush_redis(target: Target) -> str:
    site = target.site
    with processes.frozen(site.workers()):
        sleep(1.2)  # Their last request for a message runs out, so the next one stays in Redis.
        target.submitted.append(site.submit(is_upload=True))
        lost = site.redis.flush()
    if not lost:
        raise Missed
    return f"{lost} messages lost"


def restart_postgres(target: Target) -> str:
    mode, how = target.random.choice([("fast", signal.SIGINT), ("immediate", signal.SIGQUIT)])
    with target.site.postgres.down(how):
        target.release()
        return f"{mode} shutdown, {_let_it_last(target)}"


def restart_bucket(target: Target) -> str:
    """One upload is accepted just before it, and its scan runs into the outage. One more comes during it."""
    site = target.site
    with processes.frozen(site.workers()):
        target.submitted.append(site.submit(is_upload=True))
        site.bucket.server.stop(signal.SIGKILL)
    try:
        target.release()
        before = site.records.repository_ids()
        status = site.try_to_submit(is_upload=True).status_code
        assert status == 503, f"an upload during the outage got {status}"
        assert site.records.repository_ids() == before, "a refused upload left a repository"
        return f"{_let_it_last(target)}, with an upload before and one meanwhile"
    finally:
        site.bucket.server.ensure_running()


def repeat_message(target: Target) -> str:
    scan = target.submitted[0]
    target.site.messenger.send(target.job, scan.scan_id if target.job == SCAN else scan.repository_id)
    sleep(1.5)  # For a free process to take it while the first is still at work.
    return ""


def fill_data_disk(target: Target) -> str:
    return _fill(target, target.site.data_disk)


def fill_database_disk(target: Target) -> str:
    return _fill(target, target.site.database_disk)


def hang_git_host(target: Target) -> str:
    assert target.pause
    attempt = target.state.attempt
    processes.thaw(target.held)
    _await_end_of(target, attempt)
    return str(target.pause)


def cut_git_connection(target: Target) -> str:
    assert target.pause
    target.pause.cuts = True
    return str(target.pause)


def cut_every_git_connection(target: Target) -> str:
    assert target.pause
    target.pause.cuts = target.pause.repeats = True
    target.release()
    try:
        wait_for(lambda: target.state.status not in UNFINISHED, "the last attempt", target.site.patience)
    finally:
        target.pause.repeats = False
    return str(target.pause)


def delete_repository(target: Target) -> str:
    path = f"/admin/repositories/repository/{target.submitted[0].repository_id}/delete/"
    with ThreadPoolExecutor(1) as admin:
        request = admin.submit(target.site.installation.post_form, path, post="yes")
        wait([request], timeout=1)  # It may be waiting for a lock of the frozen worker's.
        target.release()
        assert request.result().status_code == 302, f"the deletion got {request.result().status_code}"
    return ""


def delete_during_bucket_outage(target: Target) -> str:
    bucket = target.site.bucket
    bucket.put(f"{target.submitted[0].repository_id}/earlier-upload", target.site.workload.archive)
    with bucket.server.down(signal.SIGKILL):
        delete_repository(target)
        return _let_it_last(target)


def _fill(target: Target, disk: Disk) -> str:
    leaving = target.random.choice([0, 0, 16 * 1024, 128 * 1024])
    try:
        if not disk.fill(leaving):
            raise Missed
        target.release()
        lasted = _let_it_last(target)
    finally:
        disk.free()
        for service in target.site.services:
            service.ensure_running()  # PostgreSQL stops when it cannot write its log.
    return f"{leaving // 1024} KB left, {lasted}"


def _let_it_last(target: Target) -> str:
    """The work goes on meanwhile, and runs into the outage. A long one outlasts the silence that a sweep allows."""
    is_long = target.random.random() < SHARE_OF_LONG_OUTAGES
    seconds = 5 * target.site.sweep_seconds if is_long else target.random.randint(2, 6)
    sleep(seconds)
    return f"for {seconds} s"


def _engine(target: Target) -> list[psutil.Process]:
    """With its descendants."""
    engines = [each for each in target.held[0].children() if processes.is_engine(each)]
    if not (family := processes.family(*engines)):
        raise Missed
    return family


def _pid(process: psutil.Process) -> int:
    return process.pid


def _step(target: Target) -> None:
    """Lets the work go on for a moment."""
    processes.thaw(target.held)
    sleep(0.01)
    target.catch()


def _await_end_of(target: Target, attempt: int) -> None:
    deadline = monotonic() + target.site.patience
    while (state := target.state).status == "running" and state.attempt == attempt:
        assert monotonic() < deadline, f"stuck: attempt {attempt} never ended"
        sleep(0.02)


@contextmanager
def _half_an_upload(site: Site) -> Iterator[None]:
    """Large enough for the web server to spool it to its disk."""
    head = (
        f"POST /api/v1/scans HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: {site.http.headers['Authorization']}\r\n"
        f"Content-Type: multipart/form-data; boundary=edge\r\nContent-Length: {8 * MEGABYTE}\r\n\r\n"
        '--edge\r\nContent-Disposition: form-data; name="archive"; filename="half.zip"\r\n\r\n'
    )
    with socket.create_connection(("127.0.0.1", site.installation.port), timeout=2) as connection:
        # The request may wait for a database lock that the frozen worker holds.
        with suppress(TimeoutError):
            connection.sendall(head.encode() + bytes(MEGABYTE))
        with suppress(AssertionError):
            wait_for(lambda: any((site.data / "tmp").iterdir()), "the upload", 2)
        yield
