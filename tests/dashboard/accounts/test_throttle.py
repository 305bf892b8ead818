from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from auditlog.models import LogEntry
from django.db import connection
from django.db.models import F
from django.test import Client

from dashboard.accounts import throttle
from dashboard.accounts.models import Try

SIGN_IN = "/accounts/sign-in/"


def sign_in(password, *, username="viewer", address="192.0.2.1", client=None, **extra):
    data = {"username": username, "password": password}
    return (client or Client()).post(SIGN_IN, data, REMOTE_ADDR=address, **extra)


def fail(times, **options):
    return [sign_in("wrong", **options).status_code for _ in range(times)]


def test_sixth_try_waits_even_with_the_right_password_and_waiting_ends(viewer):
    assert fail(7) == [200] * 5 + [429] * 2
    response = sign_in("password")
    assert "Try again in 10 minutes" in response.text
    assert 0 < int(response["Retry-After"]) <= 600
    assert Try.objects.count() == 5
    Try.objects.update(at=F("at") - throttle.PASSWORDS.window)
    assert sign_in("password").status_code == 302


def test_unknown_name_is_throttled_alike_and_not_stored(db):
    assert fail(6, username="hunter2")[-2:] == [200, 429]
    assert "hunter2" not in str(list(Try.objects.values()))


def test_success_forgets_the_failures_at_that_account_only(viewer, uploader):
    fail(4)
    fail(5, username="uploader")
    sign_in("password")
    assert fail(5) == [200] * 5
    assert fail(1, username="uploader") == [429]


def test_failures_elsewhere_do_not_lock_the_owner_out(viewer):
    for number in range(4):
        fail(5, address=f"198.51.100.{number}")
    assert fail(2, address="198.51.100.9") == [200, 429]
    assert sign_in("password").status_code == 302


def test_known_browser_has_tries_of_its_own_for_its_own_account(viewer, uploader):
    browser = Client()
    sign_in("password", client=browser)
    browser.post("/accounts/sign-out/")
    fail(5)
    fail(5, username="uploader")
    assert sign_in("password", client=browser).status_code == 302
    assert sign_in("password", client=browser, username="uploader").status_code == 429
    assert fail(6, client=browser)[-2:] == [200, 429]


def test_new_password_makes_known_browsers_strangers(viewer):
    browser = Client()
    sign_in("password", client=browser)
    viewer.set_password("another")
    viewer.save()
    fail(5)
    assert fail(1, client=browser) == [429]


def test_one_source_and_one_account_each_have_a_ceiling(viewer, monkeypatch):
    monkeypatch.setattr(throttle, "PASSWORDS", replace(throttle.PASSWORDS, per_source=2, per_target=2))
    assert [fail(1, username=name) for name in "abc"] == [[200], [200], [429]]
    assert [fail(1, address=f"198.51.100.{number}") for number in range(3)] == [[200], [200], [429]]


def test_ipv6_network_counts_as_one_source(viewer):
    assert [fail(1, address=f"2001:db8::{number}") for number in range(6)][-1] == [429]


def test_behind_a_proxy_only_its_word_on_the_address_counts(viewer, settings):
    settings.PROXY_COUNT = 1
    statuses = [fail(1, HTTP_X_FORWARDED_FOR=f"203.0.113.{number}, 198.51.100.1") for number in range(6)]
    assert statuses[-1] == [429]
    assert sign_in("password", HTTP_X_FORWARDED_FOR="198.51.100.2").status_code == 302


@pytest.mark.parametrize(
    ("proxies", "header", "expected"),
    [
        (0, "198.51.100.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
        (1, "nonsense, 198.51.100.1:4711", "198.51.100.1"),
        (1, "[2001:db8::1]:443", "2001:db8::1"),
        (1, "::ffff:198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.1, 198.51.100.1, 192.0.2.1", "198.51.100.1"),
        (2, "198.51.100.1", "127.0.0.1"),
    ],
)
def test_audit_log_has_the_clients_address(client, viewer, settings, proxies, header, expected):
    settings.PROXY_COUNT = proxies
    client.force_login(viewer)
    client.post("/accounts/tokens/", {"name": "CI"}, headers={"X-Forwarded-For": header})
    assert LogEntry.objects.latest("pk").remote_addr == expected


def test_admin_site_checks_no_password_itself(client, admin):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith(SIGN_IN)
    assert fail(6, username="admin")[-1] == 429


@pytest.mark.parametrize("url", ["/accounts/password/", "/accounts/profile/"])
def test_other_forms_that_check_a_password_are_throttled(client, viewer, url):
    client.force_login(viewer)
    pages = [client.post(url, {"old_password": "wrong", "password": "wrong"}) for _ in range(6)]
    assert [(page.status_code, "Too many attempts" in page.text) for page in pages] == [(200, False)] * 5 + [
        (429, True)
    ]


def test_parallel_requests_get_no_extra_tries(transactional_db):
    def status(_):
        try:
            return sign_in("wrong").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert 1 <= list(pool.map(status, range(18))).count(200) <= 5


def test_old_tries_are_forgotten(db):
    fail(1)
    Try.objects.update(at=F("at") - throttle.RESETS.window)
    fail(1)
    throttle.forget_old_tries()
    assert Try.objects.count() == 1


def test_signing_in_under_a_like_name_forgets_no_failures(django_user_model):
    for name in ("jess", "jeß"):
        django_user_model.objects.create_user(name, password="password")
    fail(4, username="jess")
    assert sign_in("password", username="jeß").status_code == 302
    assert fail(2, username="jess") == [200, 429]


def test_case_of_an_address_gives_no_more_mails(client, db, settings, monkeypatch):
    settings.SENDS_MAIL = True
    monkeypatch.setattr("dashboard.accounts.tasks.send_reset_links.delay", lambda address: None)
    answers = [client.post("/accounts/reset/", {"email": f"{name}@example.com"}) for name in ("ab", "Ab", "aB", "AB")]
    assert answers[-1].status_code == 429
