"""Run as a program, with a lane's name: the Celery worker of that lane."""

import sys

from dashboard.celery import app
from dashboard.server import lanes


def main() -> None:
    lane = lanes.LANES[sys.argv[1]]
    own = (f"--hostname={lane.name}@%h", f"--queues={lane.queue}", f"--concurrency={lanes.processes_of(lane)}")
    app.start(["--quiet", "worker", *own, "--without-gossip", "--without-mingle", "--without-heartbeat"])


if __name__ == "__main__":
    main()
