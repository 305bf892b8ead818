"""A worker has three lanes, each with a queue and processes of its own, so that none waits for another's work."""

from dataclasses import dataclass

from django.conf import settings


@dataclass(frozen=True)
class Lane:
    # Of its process, in logs and in the roster.
    name: str
    queue: str


# Scans that a person or a CI job waits for.
FRESH = Lane("worker", "testcensus")
# Long work that nobody waits for: history, pruning, and scans of a list or on a schedule.
BACKGROUND = Lane("background", "testcensus.background")
# Short work that must be on time.
CHORES = Lane("chores", "testcensus.chores")
LANES = {lane.name: lane for lane in (FRESH, BACKGROUND, CHORES)}

LANE_OF_TASK = {
    "dashboard.scans.tasks.run_scan": FRESH,  # Unless the scan can wait.
    "dashboard.history.tasks.run_history": BACKGROUND,
    "dashboard.curation.tasks.erase": BACKGROUND,
    "dashboard.curation.tasks.index_new_files": BACKGROUND,
    "dashboard.retention.tasks.prune": BACKGROUND,
    "dashboard.server.tasks.tidy": BACKGROUND,
    "dashboard.weekly.tasks.send_due": BACKGROUND,
    "dashboard.accounts.tasks.send_reset_links": CHORES,
    "dashboard.history.tasks.sweep": CHORES,
    "dashboard.scans.tasks.sweep": CHORES,
    "dashboard.updates.tasks.run_check": CHORES,
    "dashboard.updates.tasks.sweep": CHORES,
}


def background_share() -> int:
    """How many background jobs run at a time; and how many checks on a schedule, and how many after a push."""
    return max(1, int(settings.WORKER_PROCESSES) // 2)


def processes_of(lane: Lane) -> int:
    # With every check hanging on a slow git host, one process is left for the sweeps.
    counts = {FRESH: settings.WORKER_PROCESSES, BACKGROUND: background_share(), CHORES: 2 * background_share() + 1}
    return int(counts[lane])


def lane_of_node(node_name: str) -> Lane:
    """A Celery worker that was started by hand serves every queue, and counts as the first lane."""
    return LANES.get(node_name.partition("@")[0], FRESH)
