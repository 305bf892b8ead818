"""Prometheus metrics, read afresh at each scrape, so every web process on every machine gives the same answer.

All are gauges. Scans are pruned, deleted and retried, and Prometheus would read each fall in a counter as a restart.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from math import ceil
from typing import Any

from django.conf import settings
from django.db import Error
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from dashboard.history.models import Job
from dashboard.monitoring import queues, roster
from dashboard.scans.failures import SERVER_PREFIX
from dashboard.scans.models import Scan
from dashboard.storage import uploads
from dashboard.updates.models import Watch

WINDOWS = {"1h": timedelta(hours=1), "24h": timedelta(hours=24)}
OUTCOMES = ("done", "failed_input", "failed_server", "cancelled")
STATISTICS = {"median": 0.5, "p95": 0.95, "max": 1.0}

logger = logging.getLogger(__name__)


class Installation(Collector):
    """What cannot be read is left out, never given as 0."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = {"database": True, "broker": True}
        try:
            yield from [*_queues(), *_recent_scans(), *_failures()]
        except Error as error:
            logger.warning("The database does not answer: %s", error)
            is_up["database"] = False
        try:
            yield from _processes()
        except roster.BrokerDown as error:
            logger.warning("The broker does not answer: %s", error)
            is_up["broker"] = False
        if settings.BUCKET:
            is_up["storage"] = uploads.bucket_answers()
        for name, answers in is_up.items():
            yield _gauge(f"{name}_up", f"1 if the {name} answers, else 0.", int(answers))


def _processes() -> Iterator[GaugeMetricFamily]:
    alive = roster.count_alive()
    yield _gauge("workers", "Workers that reached the queue in the last minute.", alive["worker"])
    yield _gauge("schedulers", "Schedulers that reached the queue in the last minute.", alive["scheduler"])


def _queues() -> Iterator[GaugeMetricFamily]:
    found = {(kind,): queue for kind, queue in queues.by_kind().items()}
    waiting = {kind: queue.waiting for kind, queue in found.items()}
    running = {kind: queue.running for kind, queue in found.items()}
    ages = {kind: queue.longest_wait.total_seconds() for kind, queue in found.items()}
    yield _labelled("jobs_queued", "Jobs that wait for a worker.", ["kind"], waiting)
    yield _labelled("jobs_running", "Jobs that a worker holds.", ["kind"], running)
    yield _labelled("queue_age_seconds", "The longest wait among queued jobs; 0 with none.", ["kind"], ages)


def _recent_scans() -> Iterator[GaugeMetricFamily]:
    now = timezone.now()
    ended = Scan.objects.filter(finished_at__gte=now - max(WINDOWS.values()))
    rows = list(ended.values_list("status", "error_code", "started_at", "finished_at"))
    counts: dict[tuple[str, ...], float] = {}
    durations: dict[tuple[str, ...], float] = {}
    for window, length in WINDOWS.items():
        outcomes: Counter[str] = Counter()
        seconds = []
        for status, error_code, started_at, finished_at in rows:
            if finished_at and finished_at >= now - length:
                outcomes[_outcome(status, error_code)] += 1
                if status == Scan.Status.DONE and started_at:
                    seconds.append((finished_at - started_at).total_seconds())
        counts |= {(window, outcome): outcomes[outcome] for outcome in OUTCOMES}
        if seconds:
            seconds.sort()
            durations |= {(window, name): seconds[ceil(share * len(seconds)) - 1] for name, share in STATISTICS.items()}
    yield _labelled("scans_finished", "Scans that ended within the window.", ["window", "outcome"], counts)
    yield _labelled("scan_duration_seconds", "Run time of scans done in the window.", ["window", "stat"], durations)


def _outcome(status: str, error_code: str) -> str:
    if status != Scan.Status.FAILED:
        return status
    return "failed_server" if error_code.startswith(SERVER_PREFIX) else "failed_input"


def _failures() -> Iterator[GaugeMetricFamily]:
    yield _gauge("updates_failing", "Repositories whose updates keep failing.", Watch.objects.failing().count())
    failed = Job.objects.filter(status=Job.Status.FAILED).count()
    yield _gauge("histories_failed", "Repositories whose last history run failed.", failed)


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return _labelled(name, meaning, [], {(): value})


def _labelled(name: str, meaning: str, labels: list[str], values: Mapping[Any, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"testcensus_{name}", meaning, labels=labels)
    for label_values, value in values.items():
        family.add_metric(label_values, value)
    return family
