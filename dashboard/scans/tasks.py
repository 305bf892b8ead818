from celery import shared_task

from dashboard.scans import runner, sweeping
from dashboard.server import cores


@shared_task(ignore_result=True)
def run_scan(scan_id: int) -> None:
    with cores.occupying_one():
        runner.run(scan_id)


@shared_task(ignore_result=True)
def sweep() -> None:
    sweeping.sweep()
