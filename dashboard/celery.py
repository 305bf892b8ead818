"""The Celery app. A message only points at a row, so none needs a result, a late acknowledgement or a redelivery."""

import multiprocessing
import os
import sys
import tempfile
from typing import Any

from celery import Celery, bootsteps, signals
from django.conf import settings
from kombu import Exchange, Queue

from dashboard.server import broker, lanes, pulse
from dashboard.server.pool_watch import PoolWatch

TIDY_SECONDS = 3600
INDEX_SECONDS = 300
PULSE_SECONDS = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dashboard.settings")

# Celery puts the working folder first on the import path, and that may be a repository whose code must never run.
_import_path = sys.path.copy()
app = Celery("testcensus")
sys.path[:] = _import_path

app.set_default()  # The current app is per thread, and the web server has threads.
app.conf.update(
    broker.celery_options(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue=lanes.BACKGROUND.queue,
    task_queues=[Queue(lane.queue, Exchange(lane.queue), lane.queue) for lane in lanes.LANES.values()],
    task_routes={task: {"queue": lane.queue} for task, lane in lanes.LANE_OF_TASK.items()},
    task_ignore_result=True,
    task_publish_retry_policy={"max_retries": 1, "interval_start": 0, "interval_step": 0},
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    beat_scheduler="celery.beat:Scheduler",  # In memory: no file to lock or to be damaged by a kill.
    beat_schedule={
        "sweep": {"task": "dashboard.scans.tasks.sweep", "schedule": settings.SWEEP_SECONDS},
        "sweep-history": {"task": "dashboard.history.tasks.sweep", "schedule": settings.SWEEP_SECONDS},
        "update-due": {"task": "dashboard.updates.tasks.sweep", "schedule": settings.SWEEP_SECONDS},
        "weekly-mail": {"task": "dashboard.weekly.tasks.send_due", "schedule": TIDY_SECONDS},
        "erase": {"task": "dashboard.curation.tasks.erase", "schedule": TIDY_SECONDS},
        "index": {"task": "dashboard.curation.tasks.index_new_files", "schedule": INDEX_SECONDS},
        "tidy": {"task": "dashboard.server.tasks.tidy", "schedule": TIDY_SECONDS},
    },
)
app.autodiscover_tasks()


class WorkerPulse(bootsteps.StartStopStep):
    """Celery starts a consumer step when it has connected to the broker, and stops it when the connection is lost."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        name = lanes.lane_of_node(parent.hostname).name
        pulse.touch(name)
        self.timer = parent.timer.call_repeatedly(PULSE_SECONDS, pulse.touch, (name,))

    def stop(self, parent: Any) -> None:
        if timer := getattr(self, "timer", None):
            timer.cancel()


app.steps["consumer"].add(WorkerPulse)
app.steps["worker"].add(PoolWatch)


@signals.worker_init.connect
def share_the_temporary_folder(**kwargs: Any) -> None:
    """The pool would make a folder of its own, for files that it unlinks at once. A kill would leave that behind."""
    multiprocessing.current_process()._config["tempdir"] = tempfile.gettempdir()  # type: ignore[attr-defined]


@signals.beat_init.connect
def start_schedule(**kwargs: Any) -> None:
    signals.after_task_publish.connect(lambda **kwargs: pulse.touch("scheduler"), weak=False)
    # An installation that is never up for a whole interval must still be swept and tidied.
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])


@signals.setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """Celery replaces the logging configuration unless this signal has a receiver."""
