"""Health, metrics and logs of real installations."""

import json
from contextlib import closing

from prometheus_client.parser import text_string_to_metric_families

from tests.support.ports import free_port
from tests.support.services import running_redis, wait_for
from tests.system.installation import SHOP_TESTS, Installation

TOKEN = "a-token-for-prometheus"
SETTINGS = {"TESTCENSUS_METRICS_TOKEN": TOKEN, "TESTCENSUS_LOG_FORMAT": "json", "TESTCENSUS_WORKER_PROCESSES": "1"}


def metric(installation, name, **labels):
    text = installation.http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return next((each.value for each in samples if (each.name, each.labels) == (f"testcensus_{name}", labels)), None)


def checks(installation):
    return installation.http.get("/healthz/full").json()["checks"]


def records(installation):
    return [json.loads(line) for line in installation.log.splitlines() if line.startswith("{")]


def test_the_deployment_check_is_clean_only_behind_https(installation):
    command = ("manage", "check", "--deploy", "--fail-level", "WARNING")
    assert "security.W008" in installation.run(*command).stderr
    installation.settings["TESTCENSUS_PUBLIC_URL"] = "https://census.example.com"
    done = installation.run(*command)
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (3 silenced).\n")


def test_the_embedded_server_is_healthy_and_follows_a_scan_in_logs_and_metrics(installation):
    installation.settings |= SETTINGS
    server = installation.serve()
    assert installation.http.get("/healthz/full").status_code == 200
    installation.create_first_admin()
    installation.use_api_token()
    scan_id = installation.submit()
    assert installation.tests_found(scan_id) == SHOP_TESTS
    assert metric(installation, "scans_finished", window="1h", outcome="done") == 1
    assert (metric(installation, "workers"), metric(installation, "schedulers")) == (1, 1)

    web = next(each for each in server.children() if "gunicorn" in each.cmdline())
    web.children()[0].kill()
    wait_for(lambda: any(each["logger"] == "gunicorn.error" for each in records(installation)), "gunicorn's line")
    wait_for(lambda: f"Scan {scan_id}: done" in installation.log, "the worker's line")
    about_it = [each for each in records(installation) if each.get("scan_id") == scan_id]
    assert {"dashboard.monitoring.logs.tasks", "dashboard.scans.runner"} <= {each["logger"] for each in about_it}
    assert len({each["pid"] for each in about_it}) >= 2
    assert TOKEN not in installation.log


def test_workers_on_other_disks_are_seen_and_their_loss_leaves_the_web_server_healthy(
    installation, postgres_url, tmp_path_factory
):
    port = free_port()
    with closing(Installation(tmp_path_factory.mktemp("elsewhere"))) as elsewhere:
        with running_redis(port) as redis_url:
            for machine in (installation, elsewhere):
                machine.settings |= SETTINGS | {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
            installation.serve("--only", "web")
            assert checks(installation)["workers"] == "down"
            first = elsewhere.start("serve", "--only", "worker")
            elsewhere.start("serve", "--only", "worker", "--only", "scheduler")
            wait_for(lambda: metric(installation, "workers") == 2, "both workers")
            wait_for(lambda: installation.http.get("/healthz/full").status_code == 200, "the scheduler")
            first.terminate()
            wait_for(lambda: metric(installation, "workers") == 1, "one worker to leave")

        assert (checks(installation)["broker"], metric(installation, "broker_up")) == ("down", 0)
        assert installation.http.get("/healthz").json() == {"status": "ok"}
        with running_redis(port):
            wait_for(lambda: checks(installation)["workers"] == "ok", "the worker to come back")
