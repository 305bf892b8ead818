from dashboard.celery import app
from dashboard.server import lanes


def test_every_task_has_a_lane():
    app.loader.import_default_modules()
    assert {name for name in app.tasks if name.startswith("dashboard.")} == set(lanes.LANE_OF_TASK)


def test_a_worker_started_by_hand_counts_as_the_first_lane():
    assert [lanes.lane_of_node(name) for name in ("celery@one", "chores@one")] == [lanes.FRESH, lanes.CHORES]
