"""The access rule, checked on every route in the URL table. A new route is covered without a change here, unless it
is public, or has a new kind of parameter: `make_holdings` then needs a value for it.

A search for the other team's names would miss a count or a status that gives it away. So an outsider must also get the
very same answers once that team is deleted.
"""

import re
from contextlib import contextmanager
from itertools import combinations
from unittest import mock
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Permission
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from dashboard.accounts.models import ApiToken
from dashboard.api.urls import api
from dashboard.repositories.models import RepositoryQuerySet
from dashboard.server import oidc_settings
from tests.support.holdings import make_holdings
from tests.support.mail_sink import mail_sink  # noqa: F401
from tests.support.oidc_provider import running_provider
from tests.support.scans import upload
from tests.support.url_table import all_routes

PUBLIC = {
    "accounts/sign-in/": "It is how one signs in.",
    "accounts/sign-out/": "It ends a session, which may have run out already.",
    "accounts/first-admin/%(token)s/": "There is no user yet. The signed link is the proof.",
    "accounts/join/%(token)s/": "A newcomer has no account. The link's secret is the proof, and shows the team's name.",
    "accounts/reset/": "It is for those who cannot sign in, and gives one answer for every address.",
    "accounts/reset/%(token)s/": "The link from that mail is the proof.",
    "accounts/sso/start/": "It leads to the provider's sign-in.",
    "accounts/sso/callback/": "The provider leads back here. The state and the code are the proof.",
    "admin/login/": "It is how an admin signs in.",
    "api/v1/docs": "It describes the routes, and holds no data.",
    "api/v1/openapi.json": "It describes the routes, and holds no data.",
    "api/v1/": "It says that there is no such route.",
    "badges/%(token)s.svg": "A README shows it. It has one number that the team published, at a secret address.",
    "webhooks/%(repository_id)s": "A git host has no account. The delivery's signature is the proof.",
    "weekly/unsubscribe/%(token)s/": "A mail program posts with no cookie. The signed link is the proof.",
}
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
SECRET = "Hushed"
PUBLIC_URL = "https://census.example.com"
# Other forms of a page. A route is asked for those whose fields it reads.
FORMS = [{}, {"format": "csv"}, {"format": "csv", "table": "teams"}, {"as": "text"}]
# Fields with a fixed set of values. Any other that a route reads, and `Holdings` lacks, is tried with every id.
NAMES_NOTHING = {
    *("page", "page_size", "part", "sort", "format", "table", "as", "all", "seen", "group", "since", "until"),
    *("state", "status", "role", "kind", "only", "framework", "family", "cause", "rule", "effect", "age", "reason"),
    *("readiness", "stage"),
}
NEEDED_FIELDS = {"reports:file": ["path"], "accounts:confirm_address": ["code"]}
# What makes the forms valid, so that they get as far as the ids.
FILLED_IN = {"turn": "on", "role": "owner", "source": "archive", "action": "remove", "schedule": 15}

ROUTES = [route for route in all_routes() if route.template not in PUBLIC]
PUBLIC_ROUTES = [route for route in all_routes() if route.template in PUBLIC]
ADMIN_ROUTES = [route for route in ROUTES if route.name.startswith("admin:")]
APP_ROUTES = [route for route in ROUTES if route not in ADMIN_ROUTES]
OWNED_ROUTES = [route for route in APP_ROUTES if route.parameters]
API_FIELDS = {
    f"api:{operation['operationId']}": [each["name"] for each in operation["parameters"] if each["in"] == "query"]
    for path in api.get_openapi_schema()["paths"].values()
    for operation in path.values()
}


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture(autouse=True)
def every_way_in(provider, mail_sink, settings, monkeypatch):  # noqa: F811
    """With mail or single sign-on off, their routes answer 404 and so would pass any walk."""
    for name, value in provider.register(PUBLIC_URL).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    settings.PUBLIC_URL = PUBLIC_URL
    settings.OIDC = oidc_settings.read(PUBLIC_URL)


@pytest.fixture
def still_clock(theirs, own, monkeypatch):
    """Charts end at the present."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.fixture
def theirs(make_scan):
    return make_holdings(SECRET, make_scan)


@pytest.fixture
def own(make_scan):
    """The outsider owns a team of their own, so that a refusal is never for want of a role."""
    return make_holdings("Plain", make_scan)


def client_of(user):
    """Has a session for the pages and a token for the API."""
    client = Client(headers={"Authorization": f"Bearer {ApiToken.objects.issue(user, 'walk')[1]}"})
    client.force_login(user)
    return client


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def is_comparison(route):
    return "/compare" in route.template


def needed_query(route, holdings):
    """Without these, some routes show nothing."""
    names = ["old", "new"] if is_comparison(route) else NEEDED_FIELDS.get(route.name, [])
    return {name: holdings.query[name][0] for name in names}


def answers(client, url, query=None):
    """To every method that the route has, asked as a page and as a partial."""
    pages = {method: client.generic(method, url, query_params=query) for method in METHODS}
    pages = {method: response for method, response in pages.items() if response.status_code != 405}
    methods = [] if url.startswith("/api/") else pages
    return [
        *pages.values(),
        *(client.generic(each, url, query_params=query, HTTP_HX_REQUEST="true") for each in methods),
    ]


def statuses(responses):
    return {response.status_code for response in responses}


def seen(response):
    """All that the caller learns, without what differs from one request to the next."""
    text = f"{response.status_code}\n{response.headers}\n{response.getvalue().decode()}"
    text = re.sub(r"\b(state|nonce|code_challenge)=[\w-]+", "", text)  # Of a sign-in that leaves for the provider.
    return re.sub(r"\b[A-Za-z0-9]{64}\b|>[^<>]*</time>|'(Expires|Content-Length)': '[^']*'", "", text)


def is_marked(text):
    return SECRET.lower() in str(text).lower() or SECRET.encode().hex() in str(text)


def leaks(response):
    return is_marked(seen(response))


def asks_to_sign_in(response):
    sign_in_pages = (reverse("accounts:sign_in"), reverse("admin:login"))
    return response.status_code == 401 or urlsplit(response.get("Location", "")).path in sign_in_pages


@contextmanager
def noting_fields():
    """Gives the names that views look up in a query or a form meanwhile."""
    names = set()

    def noting(method):
        def look_up(fields, name, *rest):
            if not fields._mutable:  # Otherwise it is still being parsed.
                names.add(name)
            return method(fields, name, *rest)

        return look_up

    spies = {name: noting(getattr(QueryDict, name)) for name in ("__getitem__", "__contains__", "getlist")}
    with mock.patch.multiple(QueryDict, **spies):
        yield names


def swaps_of(fields, theirs):
    """Each field in turn with something of the other team's."""
    ids = sorted(set(theirs.ids.values()))
    return [{name: value} for name in sorted(fields - NAMES_NOTHING) for value in theirs.query.get(name, ids)]


def swapped_urls(route, own, theirs):
    """With each choice of the path's ids taken from the other team."""
    for count in range(1, len(route.parameters) + 1):
        for names in combinations(route.parameters, count):
            yield route.url(own.ids | {name: theirs.ids[name] for name in names})


def swapped_queries(route, client, own, theirs):
    needed = needed_query(route, own)
    with noting_fields() as noted:
        if client.get(route.url(own.ids), needed, follow=True).status_code == 405:
            return []
        if "format" in noted:
            client.get(route.url(own.ids), needed | {"format": "csv"}, follow=True)
    fields = set(API_FIELDS.get(route.name, noted))
    swaps = [*swaps_of(fields, theirs), *([needed_query(route, theirs)] if needed else [])]
    forms = [form for form in FORMS if form.keys() <= fields]
    by_id = [swap for swap in swaps if not is_marked(swap)]
    return [needed | each for each in [*forms, *swaps, *(form | swap for form in forms[1:2] for swap in by_id)]]


def faults_of_reading(routes, own, theirs):
    client = client_of(own.owner)
    asked = [(url, needed_query(route, theirs)) for route in routes for url in swapped_urls(route, own, theirs)]
    asked += [(route.url(own.ids), query) for route in routes for query in swapped_queries(route, client, own, theirs)]
    beside_them = [seen(client.get(url, query, follow=True)) for url, query in asked]
    theirs.delete()
    return [
        (url, query)
        for (url, query), answer in zip(asked, beside_them, strict=True)
        # A page may repeat what it was asked.
        if (is_marked(answer) and not is_marked(query)) or answer != seen(client.get(url, query, follow=True))
    ]


def test_walk_reaches_pages_partials_the_api_and_the_admin():
    assert {"reports:file", "repositories:progress", "api:list_tests_of_scan"} <= {route.name for route in OWNED_ROUTES}
    assert ADMIN_ROUTES
    assert {route.template for route in PUBLIC_ROUTES} == set(PUBLIC)


def test_every_other_route_needs_sign_in(client, theirs):
    for route in APP_ROUTES:
        responses = answers(client, route.url(theirs.ids))
        assert responses and all(map(asks_to_sign_in, responses)), route


def test_the_team_itself_gets_through_and_sees_the_marks_that_the_walk_looks_for(theirs):
    client, marked = client_of(theirs.owner), set()
    for route in APP_ROUTES:
        with undone():
            responses = answers(client, route.url(theirs.ids), needed_query(route, theirs))
            marked |= {route.name for response in responses if response.status_code == 200 and leaks(response)}
        assert route not in OWNED_ROUTES or statuses(responses) & {200, 202, 204, 302}, route
        assert statuses(responses) != {404}, f"{route} is switched off."
    assert {"repositories:list", "accounts:teams", "accounts:tokens", "weekly:preview", "compare:compare"} <= marked
    assert {"accounts:confirm_address", "accounts:profile"} <= marked
    assert {f"api:list_{name}" for name in ("teams", "repositories", "scans", "points", "changes")} <= marked
    assert {f"api:list_{name}_of_scan" for name in ("files", "tests", "findings", "obstacles")} <= marked


def test_any_id_of_another_team_in_the_path_is_a_404_for_every_method(theirs, own):
    client, before = client_of(own.owner), theirs.rows()
    for route in OWNED_ROUTES:
        for url in swapped_urls(route, own, theirs):
            responses = answers(client, url, needed_query(route, own))
            assert statuses(responses) == {404} and not any(map(leaks, responses)), (route, url)
    assert theirs.rows() == before


@pytest.mark.parametrize("of_api", [False, True], ids=["pages", "api"])
def test_no_answer_has_another_teams_names_or_depends_on_that_team(theirs, own, still_clock, of_api):
    assert faults_of_reading([route for route in APP_ROUTES if (route.name in API_FIELDS) == of_api], own, theirs) == []


@pytest.mark.parametrize("name", ["repositories:list", "api:list_repositories", "api:get_summary_of_scan"])
def test_the_walk_notices_a_broken_rule(theirs, own, still_clock, monkeypatch, name):
    monkeypatch.setattr(RepositoryQuerySet, "visible_to", lambda self, user: self)
    assert faults_of_reading([route for route in APP_ROUTES if route.name == name], own, theirs)


def test_no_form_shows_or_changes_another_teams_data(theirs, own):
    client, before = client_of(own.owner), theirs.rows()
    filled_in = {name: values[0] for name, values in own.query.items() if name != "ref"} | FILLED_IN

    def post(route, swap):
        client.cookies.pop("messages", None)
        query = needed_query(route, own) | (swap if is_comparison(route) or "repository" in swap else {})
        return client.post(route.url(own.ids), filled_in | swap | {"archive": upload()}, query_params=query)

    for route in APP_ROUTES:
        with undone(), noting_fields() as fields:
            if (response := post(route, {})).status_code == 405:
                continue
            assert not leaks(response) and theirs.rows() == before, route
            if route.name in ("repositories:submit", "api:submit_scan", "weekly:settings"):
                assert response.status_code in (202, 302), "FILLED_IN no longer makes this form valid."
        for swap in swaps_of(fields & theirs.query.keys(), theirs):
            with undone():
                assert not leaks(post(route, swap)) or is_marked(swap), (route, swap)
                assert theirs.rows() == before, (route, swap)


def test_viewer_may_read_and_may_change_nothing(theirs):
    client = client_of(theirs.viewer)
    routes = [route for route in OWNED_ROUTES if "token_id" not in route.parameters]
    client.get(f"/api/v1/repositories/{theirs.repository.pk}/scans")  # Notes the token's use, and recounts the tallies.
    before = theirs.rows()
    for route in routes:
        for response in answers(client, route.url(theirs.ids), needed_query(route, theirs)):
            # A viewer may have a revision scanned for a comparison.
            may = response.request["REQUEST_METHOD"] == "GET" or is_comparison(route)
            assert response.status_code in ({200, 202, 302} if may else {403}), route
    assert theirs.rows() == before


def test_public_routes_show_and_change_nothing_without_their_own_secret(theirs, own):
    """Nor does the secret of another kind of link open one, or a link of one's own team."""

    query = {name: theirs.query[name][0] for name in ("repository", "scan", "team")}

    def ask_all():
        for route in PUBLIC_ROUTES:
            others = [secret for name, secret in theirs.links.items() if name != route.name]
            tokens = ["wrong", *others, *own.links.values()] if "token" in route.parameters else [""]
            for token in tokens:
                yield route, [seen(each) for each in answers(Client(), route.url(theirs.ids | {"token": token}), query)]

    with undone():
        before, beside_them = theirs.rows(), list(ask_all())
        assert theirs.rows() == before
    theirs.delete()
    for (route, answer), (_, without_them) in zip(beside_them, ask_all(), strict=True):
        assert not is_marked(answer) and answer == without_them, route


def test_a_teams_own_links_show_no_more_than_its_name_and_who_invites(client, theirs):
    for name, secret in theirs.links.items():
        response = client.get(reverse(name, args=[secret]), follow=True)
        allowed = "" if name == "sharing:badge" else f"{SECRET} team|{SECRET}-owner|guest@[a-z.]+"
        assert response.status_code == 200 and not is_marked(re.sub(allowed, "", seen(response))), name


def admin_url(route, object_id):
    return route.url({name: "scans" if name == "app_label" else object_id for name in route.parameters})


def test_admin_site_turns_away_strangers_and_members(client, theirs):
    for visitor in (client, client_of(theirs.owner)):
        for route in ADMIN_ROUTES:
            url = admin_url(route, theirs.repository.pk)
            if route.name != "admin:logout":  # It leads to the admin's index, which then asks.
                assert asks_to_sign_in(visitor.get(url)), route
                assert asks_to_sign_in(visitor.post(url)), route


def test_admin_site_shows_nothing_of_another_team_to_staff_who_are_no_admins(theirs, own):
    own.owner.is_staff = True
    own.owner.save()
    own.owner.user_permissions.set(Permission.objects.all())
    client = client_of(own.owner)
    assert [str(route) for route in ADMIN_ROUTES if leaks(client.get(admin_url(route, theirs.repository.pk)))] == []


def test_leaving_a_team_closes_it_at_once_to_session_and_token(theirs):
    client = client_of(theirs.viewer)
    assert client.get(theirs.repository.get_absolute_url()).status_code == 200
    theirs.viewer.memberships.all().delete()
    for route in OWNED_ROUTES:
        assert client.get(route.url(theirs.ids), needed_query(route, theirs)).status_code in (404, 405), route
