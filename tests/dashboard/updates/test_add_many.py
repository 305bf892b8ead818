from base64 import b64encode

import pytest
from django.urls import reverse

from dashboard.repositories.models import Repository
from dashboard.scans.models import Scan
from dashboard.updates.models import Watch
from tests.support.git_repos import commit
from tests.support.history import cart_with
from tests.support.scans import work_on

URL = "/submit/many/"
# No scan of these is run.
BASE = "https://git.example.com"
TOKEN = "t0ps3cretvalue"


@pytest.fixture
def add(client, admin):
    client.force_login(admin)
    return lambda *lines, **fields: client.post(URL, {"urls": "\r\n".join(lines), "schedule": 1440} | fields)


def outcomes(response):
    return [
        (result.line_number, result.verdict.label, result.repository and result.repository.name)
        for result in response.context["results"]
    ]


def test_each_line_gets_its_result(add, team):
    response = add(
        "# The shop",
        f"{BASE}/shop/cart.git",
        "",
        "<script>not a URL",
        f"  {BASE}/shop/cart/  ",
        f"{BASE}/other/cart",
        "file:///srv/shop",
        f"{BASE}/shop/billing/-/tree/next",
    )
    assert outcomes(response) == [
        (2, "Added", "cart"),
        (4, "Refused", None),
        (5, "Already here", "cart"),
        (6, "Added", "other/cart"),
        (7, "Refused", None),
        (8, "Added", "billing"),
    ]
    assert "<script>not" not in response.text
    assert list(Scan.objects.order_by("pk").values_list("ref", flat=True)) == ["", "", "next"]
    assert list(Watch.objects.values_list("schedule", "repository__team")) == [(1440, team.pk)] * 3


@pytest.mark.parametrize("form", ["{},", '  "{}",', "{};;", "- {}", "{}  # Checkout", "\ufeff# Checkout\n{}"])
def test_a_list_may_come_from_another_format(add, form):
    assert [outcome[1:] for outcome in outcomes(add(form.format(f"{BASE}/shop/cart")))] == [("Added", "cart")]
    assert Scan.objects.get().git_url == f"{BASE}/shop/cart"


@pytest.mark.parametrize("rest", [f",{BASE}/shop/till", ";Cart;Checkout", "\tCart"])
def test_a_line_with_more_values_is_refused(add, rest):
    assert outcomes(add(f"{BASE}/shop/cart{rest}")) == [(1, "Refused", None)]


def test_a_line_that_submission_refuses_leaves_no_repository(add, settings, host):
    settings.GIT_ALLOWED_HOSTS = []
    assert outcomes(add(host.url)) == [(1, "Refused", None)]
    assert (Repository.objects.count(), host.paths) == (0, [])


def test_sending_a_list_again_queues_only_what_never_worked(add, host):
    lines = [host.url, f"{host.url}-missing"]
    add(*lines)
    assert [work_on(scan).status for scan in Scan.objects.order_by("pk")] == ["done", "failed"]
    assert outcomes(add(*lines)) == [(1, "Already here", "shop"), (2, "Queued again", "shop-missing")]


def test_a_repository_that_ci_pushes_is_not_added_twice(add, repository):
    repository.scans.create(kind="archive", status="done", source_url=f"{BASE}/acme/store")
    assert outcomes(add(f"{BASE}/acme/store.git", f"{BASE}/acme/shop")) == [
        (1, "Already here", "shop"),
        (2, "Added", "acme/shop"),
    ]


def test_an_ssh_address_is_taken_and_is_the_same_repository_as_its_https_one(add):
    lines = ["git@git.example.com:shop/cart.git", f"{BASE}/shop/cart", "git@git.example.com:other/cart.git"]
    assert outcomes(add(*lines)) == [(1, "Added", "cart"), (2, "Already here", "cart"), (3, "Added", "other/cart")]


def test_the_token_of_a_line_serves_later_checks_too(add, host, origin, worker):
    host.authorization = "Basic " + b64encode(f"ada:{TOKEN}".encode()).decode()
    add(host.url)
    assert work_on(Scan.objects.get()).status == "failed"
    assert outcomes(add(host.url.replace("//", f"//ada:{TOKEN}@"))) == [(1, "Queued again", "shop")]
    assert work_on(Scan.objects.get(status="queued")).status == "done"
    head = commit(origin, cart_with(3))
    assert [(scan.status, scan.commit) for scan in worker.update(days=2)] == [("done", head)]

    host.authorization = "another"
    worker.update(days=2)
    assert "Credentials" in Watch.objects.get().next_step
    assert TOKEN not in str(list(Watch.objects.values()))


def test_no_token_is_shown_back(add, team, other_team, caplog):
    lines = [
        f"https://ada:{TOKEN}@git.example.com/shop/cart",
        f"https://{TOKEN}@git.example.com/other/cart",
        f"https://ada:{TOKEN}@git.example.com/shop/a b",
        f"https://ada:{TOKEN}/x@git.example.com/shop/till",
        f"ssh://git:{TOKEN}@git.example.com/shop/till",
        f"{BASE}/shop/stock?private_token={TOKEN}",
        f"{BASE}/shop/stock {TOKEN}",
        TOKEN,
    ]
    without_team, with_team = add(*lines), add(*lines, team=team.pk)
    assert "Choose the team" in without_team.text
    assert len(outcomes(with_team)) == len(lines)
    stored = str([*Scan.objects.values(), *Repository.objects.values()])
    assert TOKEN not in without_team.text + with_team.text + stored + caplog.text


@pytest.mark.parametrize(
    ("lines", "words"), [([" ", "# none"], "at least one"), ([f"{BASE}/a"] * 201, "Add 200 at a time")]
)
def test_an_empty_or_overlong_list_adds_nothing(add, lines, words):
    assert words in add(*lines).text
    assert not Repository.objects.exists()


def test_it_is_for_admins(client, uploader, admin, repository):
    client.force_login(uploader)
    assert [client.get(URL).status_code, client.post(URL, {"urls": f"{BASE}/a", "schedule": 60}).status_code] == [
        403
    ] * 2
    assert URL not in client.get("/").text
    client.force_login(admin)
    assert client.put(URL).status_code == 405
    assert all(URL in client.get(page).text for page in ("/", reverse("admin:repositories_repository_changelist")))
