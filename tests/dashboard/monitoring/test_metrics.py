import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from dashboard.accounts.models import ApiToken
from dashboard.history.models import Job
from dashboard.monitoring import roster
from dashboard.scans import submission
from dashboard.server import environment
from dashboard.updates.models import Watch

pytestmark = pytest.mark.django_db
TOKEN = "a-token-for-prometheus"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(autouse=True)
def token(settings):
    settings.METRICS_TOKEN = TOKEN


def scrape(client):
    response = client.get("/metrics", headers=BEARER | {"Host": "web.internal"})
    assert response.status_code == 200
    return {name: float(value) for name, value in re.findall(r"(?m)^testcensus_(\S+) (\S+)$", response.text)}


def ago(**length):
    return timezone.now() - timedelta(**length)


def ended(repository, status, *, hours=0, took=1, **fields):
    end = ago(hours=hours)
    return repository.scans.create(status=status, started_at=end - timedelta(seconds=took), finished_at=end, **fields)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", f"Bearer {TOKEN}"])
def test_with_no_token_set_they_are_closed(client, settings, header):
    settings.METRICS_TOKEN = ""
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_only_that_token_opens_them(client, admin, django_assert_num_queries):
    client.force_login(admin)
    _, api_token = ApiToken.objects.issue(admin, "mine")
    for header in ["", "Bearer ", "Bearer é", f"Bearer {TOKEN}x", f"Basic {TOKEN}", f"Bearer {api_token}"]:
        with django_assert_num_queries(0):
            assert client.get(f"/metrics?token={TOKEN}", headers={"Authorization": header}).status_code == 401
    assert client.post("/metrics", headers=BEARER).status_code == 405


@pytest.mark.parametrize("value", ["hunter2", "hunter2 with some spaces", "hunter2" + "é" * 20])
def test_a_weak_or_unsendable_token_stops_the_start(monkeypatch, value):
    monkeypatch.setenv("A_TOKEN", value)
    with pytest.raises(environment.BadSetting, match="A_TOKEN must be 16") as refusal:
        environment.token("A_TOKEN")
    assert "hunter2" not in str(refusal.value)


def test_an_empty_installation_has_zeros_and_no_durations(client):
    found = scrape(client)
    assert {name for name, value in found.items() if value} == {"database_up", "broker_up"}
    assert not any("duration" in name for name in found)


def test_queues_and_failures(client, team, repository):
    for status in ("queued", "queued", "running"):
        repository.scans.create(status=status)
    repository.scans.update(created_at=ago(hours=2))
    Job.objects.update_or_create(repository=repository, defaults={"status": "queued", "heartbeat_at": ago(hours=1)})
    Watch.objects.create(repository=repository, status="checking", failures=3)
    other = team.repositories.create(name="other")
    Job.objects.update_or_create(repository=other, defaults={"status": "failed"})
    Watch.objects.create(repository=other, failures=2)
    roster.sign_in("worker")
    assert {name: value for name, value in scrape(client).items() if value} == {
        'jobs_queued{kind="scan"}': 2,
        'jobs_queued{kind="history"}': 1,
        'jobs_running{kind="scan"}': 1,
        'jobs_running{kind="update"}': 1,
        'queue_age_seconds{kind="scan"}': pytest.approx(7200, abs=600),
        'queue_age_seconds{kind="history"}': pytest.approx(3600, abs=600),
        **dict.fromkeys(["updates_failing", "histories_failed", "workers", "database_up", "broker_up"], 1),
    }


def test_a_worker_that_serve_starts_again_counts_once(client, monkeypatch):
    for server, worker in [(10, 11), (10, 12), (20, 21)]:
        with monkeypatch.context() as process:
            process.setattr("os.getppid", lambda pid=server: pid)
            process.setattr("os.getpid", lambda pid=worker: pid)
            roster.sign_in("worker")
    assert scrape(client)["workers"] == 2


def test_a_retry_starts_a_new_wait(client, repository, uploader):
    scan = ended(repository, "failed", kind="git")
    repository.scans.update(created_at=ago(days=9))
    submission.retry(scan, uploader)
    assert scrape(client)['queue_age_seconds{kind="scan"}'] < 600


def test_outcomes_and_durations_by_window(client, repository, django_assert_num_queries):
    for seconds in range(1, 21):
        ended(repository, "done", took=seconds)
    ended(repository, "done", hours=2, took=500)
    ended(repository, "done", hours=25, took=900)
    ended(repository, "failed", took=700, error_code="server-disk-full")
    ended(repository, "failed", hours=2, error_code="scan-too-slow")
    repository.scans.create(status="cancelled", finished_at=timezone.now())
    with django_assert_num_queries(6):
        found = scrape(client)

    def finished(window):
        outcomes = ("done", "failed_input", "failed_server", "cancelled")
        return [found[f'scans_finished{{outcome="{each}",window="{window}"}}'] for each in outcomes]

    def took(window):
        return [found[f'scan_duration_seconds{{stat="{each}",window="{window}"}}'] for each in ("median", "p95", "max")]

    assert (finished("1h"), finished("24h")) == ([20, 0, 1, 1], [21, 1, 1, 1])
    assert (took("1h"), took("24h")) == ([10, 19, 20], [11, 20, 500])


def test_what_cannot_be_read_is_absent(client, embedded_queue):
    def refuse(*query):
        raise OperationalError("gone")

    with connection.execute_wrapper(refuse):
        assert scrape(client) == {"workers": 0, "schedulers": 0, "database_up": 0, "broker_up": 1}
    embedded_queue.unlink()
    found = scrape(client)
    assert (found["broker_up"], found["database_up"], "workers" in found) == (0, 1, False)


def test_the_docs_list_every_metric_and_none_names_a_repository(client, repository):
    ended(repository, "done")
    text = client.get("/metrics", headers=BEARER).text
    docs = (Path(__file__).parents[3] / "docs/monitoring.md").read_text()
    with_a_bucket = {"testcensus_storage_up"}
    assert set(re.findall(r"testcensus_\w+", text)) | with_a_bucket == set(re.findall(r"testcensus_\w+", docs))
    assert repository.name not in text and repository.team.name not in text


def test_a_list_in_the_background_is_queued_but_does_not_age_the_queue(client, repository):
    repository.scans.create(can_wait=True, heartbeat_at=ago(hours=1))
    found = scrape(client)
    assert (found['jobs_queued{kind="scan"}'], found['queue_age_seconds{kind="scan"}']) == (1, 0)
