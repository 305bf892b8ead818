import pytest
from django.db import transaction
from kombu import Connection

from dashboard.celery import app
from dashboard.scans import tasks
from dashboard.scans.models import Scan
from tests.support.ports import free_port
from tests.support.scans import queue
from tests.support.services import running_redis

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def use_broker(monkeypatch):
    def use(url):
        monkeypatch.setattr(app, "connection_for_write", lambda **options: Connection(url, **options))

    return use


def waiting_ids(url):
    with Connection(url) as connection:
        messages = iter(lambda: connection.default_channel.basic_get("testcensus", no_ack=True), None)
        return [message.decode()[0][0] for message in messages]


def test_the_message_goes_only_on_commit(repository, use_broker, tmp_path):
    use_broker(url := f"sqla+sqlite:///{tmp_path}/broker")
    with transaction.atomic():
        scan = queue(repository)
        assert waiting_ids(url) == []
    assert waiting_ids(url) == [scan.pk]
    assert Scan.objects.get().sent_at is not None


def test_a_submission_while_redis_is_down_runs_when_it_is_back(repository, use_broker):
    port = free_port()
    use_broker(f"redis://127.0.0.1:{port}/0")
    scan = queue(repository)
    assert Scan.objects.values_list("status", "sent_at").get() == ("queued", None)
    with running_redis(port) as url:
        tasks.sweep()
        assert waiting_ids(url) == [scan.pk]
    tasks.run_scan(scan.pk)
    assert Scan.objects.get().status == "done"
