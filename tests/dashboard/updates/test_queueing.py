from collections import Counter
from datetime import UTC, datetime, timedelta

from dashboard.scans import submission
from dashboard.updates import sweeping, timing, watches
from dashboard.updates.checks import Check
from dashboard.updates.models import Schedule, Trigger, Watch
from tests.support.git_repos import commit
from tests.support.scans import queue

NOW = datetime(2030, 1, 1, 9, 17, tzinfo=UTC)


def sweep_after(worker, **time_passed):
    sweeping.sweep()
    worker.let_time_pass(**time_passed)
    sweeping.sweep()


def test_repositories_added_together_fall_due_apart():
    moments = [timing.next_check(number, Schedule.HOURLY, 0, NOW) for number in range(1, 121)]
    assert max(Counter(moment.minute for moment in moments).values()) <= 3


def test_checks_are_one_interval_apart_even_if_one_is_late():
    first = timing.next_check(7, Schedule.DAILY, 0, NOW)
    assert timing.next_check(7, Schedule.DAILY, 0, first + timedelta(hours=1)) == first + timedelta(days=1)


def test_retries_slow_down_to_a_limit_and_end_without_a_schedule():
    def wait(schedule, failures):
        due_at = timing.next_check(1, schedule, failures, NOW)
        return due_at and (due_at - NOW) / timedelta(minutes=1)

    assert [wait(Schedule.HOURLY, count) for count in (1, 2, 3, 7, 9999)] == [5, 15, 45, 1440, 1440]
    assert wait(Schedule.WEEKLY, 9999) == Schedule.WEEKLY
    assert [wait(Schedule.NEVER, count) for count in (0, 1, 5, 6)] == [None, 5, 405, None]


def test_pushes_that_never_pause_are_checked_all_the_same(pretend_cloned, worker):
    repository = pretend_cloned()
    for _ in range(16):
        watches.request_check(repository.pk, Trigger.PUSH)
        sweep_after(worker, seconds=8)
    assert worker.messages == [repository.pk]


def test_only_repositories_from_git_get_a_schedule(pretend_cloned, repository, worker):
    queue(repository)
    from_git = pretend_cloned()
    sweeping.sweep()
    assert list(Watch.objects.values_list("pk", "schedule")) == [(from_git.pk, Schedule.HOURLY)]


def test_never_means_never(pretend_cloned, worker):
    watches.set_schedule(pretend_cloned().pk, Schedule.NEVER)
    sweep_after(worker, days=30)
    assert worker.messages == []


def test_updates_take_half_the_workers_and_pushes_go_first(pretend_cloned, worker, settings):
    settings.WORKER_PROCESSES = 4
    *_, last = [pretend_cloned(f"part-{number}") for number in range(6)]
    watches.request_check(last.pk, Trigger.PUSH)
    sweep_after(worker, hours=2)
    sweeping.sweep()
    assert (len(worker.messages), worker.messages[0]) == (2, last.pk)


def test_checks_wait_for_queued_scans_but_not_for_ever(pretend_cloned, repository, worker):
    queue(repository)
    watches.request_check(pretend_cloned().pk, Trigger.PUSH)
    sweep_after(worker, minutes=10)
    assert worker.messages == []
    sweep_after(worker, minutes=10)
    assert len(worker.messages) == 1


def test_a_refused_or_lost_message_is_sent_again(pretend_cloned, worker):
    repository = pretend_cloned()
    worker.is_broker_up = False
    sweep_after(worker, hours=2)
    worker.is_broker_up = True
    sweep_after(worker, seconds=61)
    assert worker.messages == [repository.pk] * 2
    assert [Check.claim(each) is not None for each in worker.messages] == [True, False]


def test_a_check_that_kills_every_worker_fails(pretend_cloned, worker):
    pretend_cloned()
    sweep_after(worker, hours=2)
    for _ in range(3):
        assert Check.claim(worker.messages.pop())
        sweep_after(worker, seconds=61)
    assert (worker.messages, Watch.objects.get().error_code) == ([], "server-worker-lost")


def test_a_push_is_checked_while_schedules_and_a_list_take_all_their_room(pretend_cloned, repository, worker):
    slow, pushed = pretend_cloned("slow"), pretend_cloned("pushed")
    watches.set_schedule(pushed.pk, Schedule.NEVER)
    sweep_after(worker, hours=2)
    assert Check.claim(worker.messages.pop()).watch.pk == slow.pk
    submission.submit_git(repository, None, "http://127.0.0.1/listed", can_wait=True)
    watches.request_check(pushed.pk, Trigger.PUSH)
    sweep_after(worker, seconds=30)
    assert worker.messages == [pushed.pk]


def test_a_push_hurries_the_scan_that_its_repository_has_in_the_background(pretend_cloned, worker):
    pushed, other = (pretend_cloned(name, status="queued", can_wait=True) for name in ("pushed", "other"))
    watches.request_check(pushed.pk, Trigger.PUSH)
    sweep_after(worker, seconds=30)
    assert [each.scans.get().can_wait for each in (pushed, other)] == [False, True]


def test_only_the_scan_of_a_schedule_can_wait(cloned, origin, worker):
    commit(origin, {"one.txt": "1"})
    [scheduled] = worker.update(hours=2)
    commit(origin, {"two.txt": "2"})
    watches.request_check(cloned.pk, Trigger.PUSH)
    [pushed] = worker.update(seconds=30)
    assert (scheduled.can_wait, pushed.can_wait) == (True, False)
