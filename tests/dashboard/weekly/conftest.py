from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from dashboard.weekly.models import Subscription
from dashboard.weekly.tasks import send_due
from tests.dashboard.weekly.shop import ADDRESS, SITE, cart
from tests.support.mail_sink import mail_sink  # noqa: F401


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 5, 12, tzinfo=UTC)  # A Wednesday.

    def wait(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def clock(monkeypatch):

    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def subscription(clock, viewer, team, repository, make_scan, settings):
    """The viewer's, turned on today. The repository was last scanned a month ago."""
    settings.PUBLIC_URL = SITE
    viewer.email = ADDRESS
    viewer.save()
    clock.wait(weeks=-4)
    make_scan(repository, cart("totals"))
    clock.wait(weeks=4)
    return Subscription.objects.turn_on(viewer, team)


@pytest.fixture
def mails_after(clock, mail_sink):  # noqa: F811
    """`mails_after(weeks=1)`: what the scheduler's run at that time sends."""

    def run(**time):
        clock.wait(**time)
        before = len(mail_sink.messages)
        send_due()
        return mail_sink.messages[before:]

    return run
