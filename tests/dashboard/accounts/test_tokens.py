import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from dashboard.accounts.models import ApiToken

TOKENS = "/accounts/tokens/"


def revoke_url(token):
    return reverse("accounts:revoke_token", args=[token.pk])


def test_new_token_works_and_is_shown_once(client, viewer):
    client.force_login(viewer)
    response = client.post(TOKENS, {"name": "Nightly"})
    secret = response.context["secret"]

    assert secret in response.text
    assert "no-store" in response["Cache-Control"]
    assert ApiToken.objects.user_for(secret) == viewer
    later = client.get(TOKENS).text
    assert "Nightly" in later
    assert secret not in later


def test_the_command_to_copy_has_the_public_url(client, viewer, settings):
    settings.PUBLIC_URL = "https://census.example.com"
    client.force_login(viewer)
    assert "curl https://census.example.com/api/v1/scans" in client.get(TOKENS).text


def test_secret_is_not_stored(viewer):
    _, secret = ApiToken.objects.issue(viewer, "Nightly")
    assert secret not in str(ApiToken.objects.values().get())


def test_token_needs_a_name(client, viewer):
    client.force_login(viewer)
    assert "Give the token a name" in client.post(TOKENS, {"name": "  "}).text
    assert not ApiToken.objects.exists()


def test_revoked_token_stops_working(client, viewer):
    token, secret = ApiToken.objects.issue(viewer, "<b>Nightly</b>")
    client.force_login(viewer)
    assert client.get(revoke_url(token)).status_code == 405
    response = client.post(revoke_url(token), follow=True)
    assert "&lt;b&gt;Nightly" in response.text
    assert ApiToken.objects.user_for(secret) is None


def test_anothers_token_is_neither_listed_nor_revoked(client, viewer, uploader):
    token, secret = ApiToken.objects.issue(uploader, "Release job")
    client.force_login(viewer)
    assert "Release job" not in client.get(TOKENS).text
    assert client.post(revoke_url(token)).status_code == 404
    assert ApiToken.objects.user_for(secret) == uploader


def test_command_prints_the_token_alone(viewer, capsys):
    call_command("create_token", viewer.username)
    assert ApiToken.objects.user_for(capsys.readouterr().out.removesuffix("\n")) == viewer


def test_command_refuses_an_unknown_or_deactivated_user(viewer):
    with pytest.raises(CommandError, match="No user is named 'nobody'"):
        call_command("create_token", "nobody")
    viewer.is_active = False
    viewer.save()
    with pytest.raises(CommandError, match="deactivated"):
        call_command("create_token", viewer.username)
