"""A standing is remembered, so each thing that it is made from must change its stamp."""

from dashboard.migration.models import Goal
from dashboard.repositories.models import Repository
from dashboard.repositories.standing import standings
from dashboard.scans import submission
from dashboard.updates.models import Watch
from tests.support.history import fill_history
from tests.support.report_pages import CART, HEIR, SHOP
from tests.support.scans import queue


def standing():
    (row,) = standings(Repository.objects.all())
    return row


def test_a_standing_follows_every_change(repository, make_scan, team):
    assert standing().totals.tests == 0
    make_scan(repository, SHOP)
    assert standing().totals.tests == 7
    assert standing() is standing()

    repository.overrides.create(pattern=HEIR, excluded=True, reason="Generated")
    assert (standing().totals.tests, sum(standing().line.readings[0].tests.values())) == (6, 7)
    fill_history(repository)
    assert sum(standing().line.readings[0].tests.values()) == 6

    goal = Goal.objects.create(repository=repository, sources=["junit4", "testng"], target="junit5")
    assert standing().migration.tests_left == 3
    goal.exemptions.create(pattern=CART, reason="Stays")
    assert standing().migration.tests_left == 1

    scan = queue(repository)
    assert standing().is_scanning
    submission.cancel(scan)
    assert standing().last_scan.status == "cancelled"

    Watch.objects.create(repository=repository, failures=3, cause="The host is down.")
    assert standing().failing_watch.cause == "The host is down."
    team.name = "Till"
    team.save()
    assert standing().repository.team.name == "Till"
