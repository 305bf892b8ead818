import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.scans import derived
from dashboard.scans.models import Derived
from dashboard.weekly.models import Subscription
from dashboard.weekly.unsubscribing import unsubscribe_path
from tests.dashboard.weekly.shop import SITE, cart
from tests.support.mail_sink import body_of

SETTINGS = reverse("weekly:settings")


@pytest.fixture
def preview_url(team):
    return reverse("weekly:preview", args=[team.pk])


def test_each_person_turns_it_on_and_off_for_their_own_teams(client, viewer, uploader, team, other_team):
    theirs = Subscription.objects.turn_on(uploader, team)
    client.force_login(viewer)
    page = client.get(SETTINGS).text
    assert "Turn on for Checkout" in page and "Warehouse" not in page
    assert "sends no mail yet" in page and "no e-mail address" in page
    for _ in range(2):
        assert "Turn off for Checkout" in client.post(SETTINGS, {"team": team.pk, "turn": "on"}, follow=True).text
    client.post(SETTINGS, {"team": team.pk, "turn": "off"})

    for wrong in (other_team.pk, "9" * 5000, "", "\0"):
        assert client.post(SETTINGS, {"team": wrong, "turn": "on"}).status_code == 404
    assert client.post(SETTINGS, {"team": team.pk}).status_code == 400
    assert client.put(SETTINGS).status_code == 405
    assert list(Subscription.objects.all()) == [theirs]


def test_the_page_tells_of_trouble(client, subscription, repository, make_scan, mails_after, mail_sink):
    make_scan(repository, cart())
    mail_sink.stop()
    mails_after(weeks=1)
    client.force_login(subscription.user)
    assert "It is tried again every hour." in client.get(SETTINGS).text


def test_the_preview_shows_the_mail_and_uses_nothing_up(
    client, subscription, repository, make_scan, mails_after, clock, preview_url
):
    client.force_login(subscription.user)
    assert "No e-mail would be sent" in client.get(preview_url).text
    make_scan(repository, cart(private=["totals"]))
    clock.wait(days=10)
    assert "1 test newly never runs" in client.get(preview_url).text
    text = client.get(preview_url, {"as": "text"}).context["text"]
    assert body_of(mails_after()[0]).strip() == text.strip()


def test_only_the_team_sees_its_preview(client, viewer, outsider, preview_url):
    assert client.get(preview_url).status_code == 302
    client.force_login(outsider)
    assert client.get(preview_url).status_code == 404
    client.force_login(viewer)
    assert (client.get(preview_url).status_code, client.post(preview_url).status_code) == (200, 405)


def test_repositories_with_changes_cost_no_more_queries(client, subscription, team, make_scan, clock, preview_url):
    def count_after_changing(names):
        for name in names:
            repository = team.repositories.create(name=name)
            origin = {"source_url": f"https://code.example/{name}", "commit": "a" * 40}
            make_scan(repository, cart("totals"), **origin)
            make_scan(repository, cart("totals", "rounds"), **origin)
        Derived.objects.all().delete()
        derived.forget_all()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(preview_url).text.count("1 added") >= len(names)
        return len(queries)

    client.force_login(subscription.user)
    assert count_after_changing("a") == count_after_changing("bcd")


def test_repositories_without_a_new_scan_cost_no_queries(client, subscription, team, make_scan, clock, preview_url):
    def count():
        with CaptureQueriesContext(connection) as queries:
            client.get(preview_url)
        return len(queries)

    client.force_login(subscription.user)
    few = count()
    clock.wait(weeks=-2)
    for name in "abc":
        repository = team.repositories.create(name=name)
        make_scan(repository, cart("totals"))
        make_scan(repository, cart("totals", "rounds"))
    clock.wait(weeks=2)
    assert count() == few


def test_one_click_unsubscribes_from_one_team_with_no_sign_in(
    subscription, viewer, other_team, repository, make_scan, mails_after
):
    other_team.memberships.create(user=viewer)
    kept = Subscription.objects.turn_on(viewer, other_team)
    make_scan(repository, cart())
    [mail] = mails_after(weeks=1)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = mail["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert url.startswith(SITE) and f"Unsubscribe: {url}\n" in body_of(mail)

    stranger, path = Client(enforce_csrf_checks=True), url.removeprefix(SITE)
    assert "Stop the weekly e-mail on Checkout?" in stranger.get(path).text
    assert Subscription.objects.count() == 2
    for _ in range(2):
        assert "You are unsubscribed" in stranger.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert list(Subscription.objects.all()) == [kept]


def test_a_changed_link_unsubscribes_nobody(client, subscription, uploader, team):
    own = unsubscribe_path(uploader.pk, team.pk)
    swapped = own.replace(f"/{uploader.pk}-", f"/{subscription.user_id}-")
    for path in (swapped, own[:-3] + "/", "/weekly/unsubscribe/%00é.é/"):
        response = client.post(path)
        assert response.status_code == 404
        assert "Checkout" not in response.text
    assert client.delete(own).status_code == 405
    assert Subscription.objects.exists()
