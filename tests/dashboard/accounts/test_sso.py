"""Single sign-on against a real provider."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from auditlog.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from dashboard.accounts.models import Invitation, Membership
from dashboard.server import oidc_settings
from tests.support.oidc_provider import running_provider
from tests.support.ports import free_port

PUBLIC_URL = "https://census.example.com"
START = "/accounts/sso/start/"
CONNECT = "/accounts/sso/connect/"
GROUPS = "staff=Checkout; devs=Checkout:uploader; leads=Checkout:owner; cn=qa,dc=acme=Quality:uploader"


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture(autouse=True)
def configured(provider, settings, monkeypatch, db):
    for name, value in (provider.register(PUBLIC_URL) | {"TESTCENSUS_OIDC_GROUPS": GROUPS}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    settings.PUBLIC_URL = PUBLIC_URL
    settings.OIDC = oidc_settings.read(PUBLIC_URL)


def leave(client, path=START, **data):
    return client.post(path, data)["Refresh"].removeprefix("0; url=")


def way_back(provider, url, **form):
    return provider.http.post(url, data=form).headers["Location"].removeprefix(PUBLIC_URL)


@pytest.fixture
def sign_in(provider, client):
    def sign_in(subject="1", *, path=START, data=None, client=client, **claims):
        provider.set_person(subject, **{"preferred_username": "kim"} | claims)
        return client.get(way_back(provider, leave(client, path, **data or {}), sub=subject))

    return sign_in


def invitation_path(team, role, owner):
    return f"/accounts/join/{Invitation.objects.issue(team, role, '', owner)[1]}/"


def teams_of(username):
    return dict(Membership.objects.filter(user__username=username).values_list("team__name", "role"))


def test_first_sign_in_makes_an_account_with_the_highest_role_of_its_groups(client, sign_in, team):
    response = sign_in(groups=["staff", "devs", "cn=qa,dc=acme", "other"], email="kim@example.com", given_name="Kim")
    assert response.url == "/"
    kim = get_user(client)
    assert (kim.username, kim.email, kim.first_name, kim.is_superuser) == ("kim", "kim@example.com", "Kim", False)
    assert not kim.has_usable_password()
    assert teams_of("kim") == {"Checkout": "uploader", "Quality": "uploader"}
    assert client.session.get_expiry_age() <= 12 * 3600
    assert not SocialToken.objects.exists()


def test_request_has_pkce_and_the_public_callback_and_the_policy_stays_strict(client):
    query = parse_qs(urlsplit(leave(client)).query)
    assert query["redirect_uri"] == [f"{PUBLIC_URL}/accounts/sso/callback/"]
    assert query["code_challenge_method"] == ["S256"]
    page = client.get("/accounts/sign-in/")
    assert "Continue with Acme ID" in page.text
    assert "http" not in page["Content-Security-Policy"]
    assert client.get(START).status_code == 405


@pytest.mark.parametrize(
    ("asked", "reached"), [("/submit/?a=b", "/submit/?a=b"), ("//elsewhere.example/", "/"), ("/\nX: y", "/")]
)
def test_sign_in_returns_to_the_page_asked_for_on_this_site(sign_in, asked, reached):
    assert sign_in(data={"next": asked}, groups=["staff"]).url == reached


def test_what_a_group_no_longer_gives_is_taken_away_and_logged(sign_in):
    sign_in(groups=["leads", "cn=qa,dc=acme"])
    sign_in(groups=["staff"], preferred_username="renamed")
    assert teams_of("kim") == {"Checkout": "viewer"}
    sign_in()
    assert teams_of("kim") == {}
    assert LogEntry.objects.get_for_model(Membership).filter(action=LogEntry.Action.DELETE).count() == 2


@pytest.mark.parametrize(("given", "with_group"), [("viewer", "uploader"), ("uploader",) * 2, ("owner",) * 2])
def test_what_people_gave_outlasts_the_group(client, sign_in, team, other_team, given, with_group):
    sign_in(groups=["cn=qa,dc=acme"])
    team.memberships.create(user=get_user(client), role=given)
    other_team.memberships.create(user=get_user(client))
    sign_in(groups=["devs"])
    assert teams_of("kim") == {"Checkout": with_group, "Warehouse": "viewer"}
    sign_in(groups=[])
    assert teams_of("kim") == {"Checkout": given, "Warehouse": "viewer"}


@pytest.mark.parametrize(
    ("name", "claims"),
    [
        ("groups", {"groups": "devs"}),
        ("groups", {"groups": [7, {"a": 1}, "devs"]}),
        ("realm_access.roles", {"realm_access": {"roles": ["devs"]}}),
        ("https://acme.example/groups", {"https://acme.example/groups": ["devs"]}),
    ],
)
def test_groups_are_read_as_providers_send_them(sign_in, settings, name, claims):
    settings.OIDC = replace(settings.OIDC, groups_claim=name)
    sign_in(**claims)
    assert teams_of("kim") == {"Checkout": "uploader"}


@pytest.mark.parametrize("claims", [{"_claim_names": {"groups": "src1"}}, {"groups": {"devs": True}}])
def test_unreadable_groups_refuse_the_sign_in_and_take_nothing_away(sign_in, claims):
    sign_in(groups=["devs"])
    assert "Your groups did not arrive" in sign_in(client=Client(), **claims).text
    assert teams_of("kim") == {"Checkout": "uploader"}


def test_matching_name_and_address_get_an_account_of_their_own(client, sign_in, admin):
    User.objects.update(email="admin@example.com")
    sign_in(preferred_username="Admin", email="admin@example.com", email_verified=True, groups=["staff"])
    assert (get_user(client).username, get_user(client).is_superuser) == ("Admin-2", False)


def test_same_subject_at_another_issuer_is_another_person(client, sign_in):
    sign_in(groups=["staff"])
    SocialAccount.objects.update(provider="https://former.example.com")
    sign_in(groups=["staff"])
    assert get_user(client).username == "kim-2"


@pytest.mark.parametrize(("wish", "name"), [("<b>Kim Lee</b>", "b-Kim-Lee-b"), ("", "user"), ("x" * 300, "x" * 140)])
def test_any_name_becomes_a_valid_username(client, sign_in, wish, name):
    sign_in(preferred_username=wish, groups=["staff"])
    assert get_user(client).username == name


def test_address_follows_the_provider_unless_unverified_or_chosen_here(client, sign_in):
    def address_after(**claims):
        sign_in(groups=["staff"], **claims)
        return get_user(client).email

    assert address_after(email="a@example.com", email_verified=False) == ""
    assert address_after(email="b@example.com") == "b@example.com"
    assert address_after(email="c@example.com") == "c@example.com"
    client.post("/accounts/profile/", {"email": "own@example.com"})
    assert address_after(email="d@example.com") == "own@example.com"


def test_stranger_gets_no_account_unless_anyone_may(client, sign_in, settings):
    response = sign_in(groups=["other"])
    assert (response.status_code, User.objects.count()) == (403, 0)
    assert "None of your groups" in response.text
    settings.OIDC = replace(settings.OIDC, admits_anyone=True)
    sign_in()
    assert get_user(client).username == "kim"


def test_invitation_lets_a_stranger_in_once_and_outlasts_sign_ins(sign_in, team, owner):
    data = {"next": invitation_path(team, "uploader", owner)}
    sign_in(data=data)
    sign_in()
    assert teams_of("kim") == {"Checkout": "uploader"}
    assert Client().post(START, data).status_code == 404


def test_invitation_that_ends_on_the_way_makes_no_account(client, provider, team, owner):
    url = leave(client, next=invitation_path(team, "viewer", owner))
    owner.memberships.all().delete()
    assert "no longer valid" in client.get(way_back(provider, url, sub="late")).text
    assert User.objects.count() == 1


def test_deactivated_user_is_refused(sign_in):
    sign_in(groups=["staff"])
    User.objects.update(is_active=False)
    assert "deactivated" in sign_in(client=Client(), groups=["leads"]).text
    assert teams_of("kim") == {"Checkout": "viewer"}


@pytest.mark.parametrize(("who", "keeps_password"), [("viewer", False), ("admin", True)])
def test_local_user_connects_with_their_password(client, sign_in, request, who, keeps_password):
    user = request.getfixturevalue(who)
    client.force_login(user)
    assert "Refresh" not in client.post(CONNECT, {"password": "wrong"})
    sign_in(path=CONNECT, data={"password": "password"})
    assert "Connected" in client.get("/accounts/profile/").text
    sign_in(client=(later := Client()))
    assert (get_user(later), get_user(later).has_usable_password()) == (user, keeps_password)
    assert LogEntry.objects.get_for_model(SocialAccount).get().actor == user


def test_identity_of_another_account_cannot_be_connected(client, sign_in, viewer):
    sign_in(client=Client(), groups=["staff"])
    client.force_login(viewer)
    assert "has another account here" in sign_in(path=CONNECT, data={"password": "password"}).text
    assert get_user(client).has_usable_password()


def test_plain_sign_in_connects_nothing_to_whoever_is_signed_in(client, sign_in, viewer):
    client.force_login(viewer)
    sign_in(groups=["staff"])
    assert SocialAccount.objects.get().user == get_user(client) != viewer


def test_admin_sees_the_identity_and_none_of_allauths_lists(client, sign_in, admin):
    sign_in("subject-7", groups=["staff"])
    kim = get_user(client)
    client.force_login(admin)
    assert "subject-7" in client.get(f"/admin/auth/user/{kim.pk}/change/").text
    assert "/admin/socialaccount/" not in client.get("/admin/").text


def test_denial_at_the_provider_gets_a_clear_page(client, provider):
    url = leave(client)
    state = parse_qs(urlsplit(url).query)["state"][0]
    response = client.get(f"{way_back(provider, url, action='deny')}&state={state}")  # The mock forgets the state.
    assert response.status_code == 403
    assert "Acme ID refused it" in response.text


def test_answer_works_once_and_only_in_its_own_browser(client, provider):
    provider.set_person("1", groups=["staff"])
    back = way_back(provider, leave(client), sub="1")
    assert [each.get(back).status_code for each in (Client(), client, client)] == [400, 302, 400]


def test_token_with_another_nonce_is_refused(client, provider):
    provider.set_person("1", groups=["staff"])
    assert client.get(way_back(provider, leave(client).replace("nonce=", "nonce=x"), sub="1")).status_code == 502
    assert get_user(client).is_anonymous


def test_wrong_client_secret_is_explained_in_the_log_only(sign_in, settings, caplog):
    settings.OIDC = replace(settings.OIDC, client_secret="hunter2")
    response = sign_in(groups=["staff"])
    assert response.status_code == 502
    assert "invalid_client" in caplog.text
    assert "invalid_client" not in response.text
    assert "hunter2" not in caplog.text + response.text


@pytest.mark.parametrize(
    "issuer", ["http://127.0.0.1:{unused}", "{url}/nowhere", "{url}/.well-known/openid-configuration"]
)
def test_provider_that_is_down_or_another_gets_a_clear_page(client, provider, settings, issuer):
    settings.OIDC = replace(settings.OIDC, issuer=issuer.format(url=provider.url, unused=free_port()))
    response = client.post(START)
    assert response.status_code == 502
    assert "could not complete the sign-in with Acme ID" in response.text


def test_without_settings_there_is_no_single_sign_on(client, settings, viewer):
    settings.OIDC = None
    assert "Continue with" not in client.get("/accounts/sign-in/").text
    client.force_login(viewer)
    responses = [client.post(START), client.get(CONNECT), client.get("/accounts/sso/callback/")]
    assert {response.status_code for response in responses} == {404}


def test_owner_through_a_group_cannot_keep_the_role_by_inviting_themselves(client, sign_in, team):
    sign_in(groups=["leads"])
    path = invitation_path(team, "owner", get_user(client))
    sign_in(data={"next": path}, groups=["leads"])
    assert "still unused" in client.get("/").text
    assert Invitation.objects.get().accepted_at is None
    sign_in(groups=[])
    assert teams_of("kim") == {}


def test_own_invitation_does_not_keep_a_role_that_the_group_has_just_lost(client, sign_in, team):
    sign_in(groups=["leads"])
    sign_in(data={"next": invitation_path(team, "owner", get_user(client))}, groups=[])
    assert teams_of("kim") == {}


@pytest.mark.parametrize(("connects", "stays_admin"), [(True, False), (True, True), (False, False)])
def test_connected_admin_keeps_the_password_only_while_an_admin(client, sign_in, admin, connects, stays_admin):
    client.force_login(admin)
    if connects:
        sign_in(path=CONNECT, data={"password": "password"})
    client.force_login(User.objects.create_superuser("another"))
    url = f"/admin/auth/user/{admin.pk}/change/"
    fields = {"username": "admin", "is_active": "on"} | ({"is_superuser": "on"} if stays_admin else {})
    for inline in client.get(url).context["inline_admin_formsets"]:
        fields |= {f"{inline.formset.prefix}-{name}_FORMS": 0 for name in ("TOTAL", "INITIAL")}
    assert client.post(url, fields).status_code == 302
    assert Client().login(username="admin", password="password") == (stays_admin or not connects)
