import json
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.git_repos import make_repo
from tests.support.git_server import serve_git
from tests.support.ports import free_port
from tests.support.services import running_redis, wait_for
from tests.system.installation import SHOP, SHOP_TESTS, alive


def test_from_nothing_to_a_report_and_through_a_restart(installation, tmp_path):
    installation.settings = {"TESTCENSUS_DATA_DIR": "odd 100% é?#", "TESTCENSUS_GIT_ALLOWED_HOSTS": "127.0.0.1"}
    make_repo(tmp_path / "git" / "shop", SHOP)
    server = installation.serve()
    assert installation.create_first_admin().startswith(installation.url)
    installation.use_api_token()

    uploaded = installation.submit()
    assert installation.tests_found(uploaded) == SHOP_TESTS
    with serve_git(tmp_path / "git") as git_url:
        cloned = installation.finished_report(installation.submit(f"{git_url}/shop"))
    assert cloned == json.loads(installation.run("scan", "git/shop", "--format", "json").stdout)

    processes = server.children(recursive=True)
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0
    wait_for(lambda: not alive(processes), "every process to end")

    installation.serve()
    assert installation.tests_found(uploaded) == SHOP_TESTS
    assert installation.http.get("/").status_code == 200, "the session outlives the restart"
    assert installation.log.count("/first-admin/") == 1
    assert "Traceback" not in installation.log


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_process_outlives_the_server(installation, stop, status):
    server = installation.serve()
    processes = server.children(recursive=True)
    assert len(processes) > 4

    server.send_signal(stop)

    assert server.wait(30) == status
    wait_for(lambda: not alive(processes), "every process to end")


def test_a_killed_worker_is_replaced(installation):
    server = installation.serve()
    installation.create_first_admin()
    installation.use_api_token()
    [worker] = [process for process in server.children() if "worker" in process.cmdline()]
    pool = worker.children()

    worker.kill()

    assert installation.tests_found(installation.submit()) == SHOP_TESTS
    assert not alive(pool)


def test_scans_go_on_after_idle_processes_of_the_workers_pool_are_killed(installation):
    server = installation.serve()
    installation.create_first_admin()
    installation.use_api_token()
    assert installation.tests_found(installation.submit()) == SHOP_TESTS
    [worker] = [process for process in server.children() if "worker" in process.cmdline()]

    for process in worker.children():
        process.kill()

    wait_for(lambda: not alive([worker]), "the worker to end")
    assert installation.tests_found(installation.submit()) == SHOP_TESTS


def test_code_in_the_working_folder_is_not_run(installation, tmp_path):
    for name in ("celery.py", "gunicorn.conf.py", "dashboard.py", "sqlalchemy.py", "psutil.py"):
        (tmp_path / name).write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    installation.serve()
    assert not (tmp_path / "ran").exists()


def test_a_scan_submitted_while_redis_is_down_runs_when_it_is_back(installation):
    port = free_port()
    with running_redis(port) as url:
        installation.settings["REDIS_URL"] = url
        installation.serve()
        installation.create_first_admin()
        installation.use_api_token()

    scan_id = installation.submit()

    with running_redis(port):
        assert installation.tests_found(scan_id) == SHOP_TESTS


def test_tidying_drops_delivered_messages_and_keeps_waiting_ones(installation, tmp_path):
    script = """
from dashboard.celery import app
from dashboard.server import broker, tasks
broker.declare_queues(app)
for number in range(3):
    tasks.tidy.delay()
with app.connection() as connection:
    connection.default_channel.basic_get(app.conf.task_default_queue, no_ack=True)
broker.prune_consumed()
"""
    done = installation.run("manage", "shell", "-c", script)
    assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(tmp_path / "data" / "broker.sqlite3")) as database:
        assert database.execute("SELECT id, visible FROM kombu_message").fetchall() == [(2, 1), (3, 1)]


def test_a_busy_port_is_named(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        done = installation.run("serve", "--port", str(installation.port))
    assert done.returncode == 2
    assert f"Port {installation.port} is already in use" in done.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TESTCENSUS_MAX_FILES", "many"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1:{port}/census"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(installation, variable, value):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        installation.settings[variable] = value.format(port=refusing.getsockname()[1])
        done = installation.run("serve", "--port", "0")
    assert done.returncode == 2
    assert variable in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


def test_behind_an_https_proxy_forms_work_and_cookies_are_secure(installation):
    installation.settings["TESTCENSUS_PUBLIC_URL"] = "https://census.example.com/"
    installation.serve("--only", "web")
    wait_for(lambda: "https://census.example.com/accounts/first-admin/" in installation.log, "the link")
    path = "/accounts/sign-in/"
    page = installation.http.get(path, headers={"Host": "census.example.com", "X-Forwarded-Proto": "https"})
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]

    def post_from(origin):
        token = page.headers["Set-Cookie"].split(";")[0].removeprefix("csrftoken=")
        headers = {"Origin": origin, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        return installation.http.post(path, headers=headers).status_code

    assert post_from("https://census.example.com") == 200
    assert post_from("https://other.example.com") == 403
    assert installation.http.get(path, headers={"Host": "other.example.com"}).status_code == 400
