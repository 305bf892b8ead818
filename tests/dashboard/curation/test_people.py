from auditlog.models import LogEntry
from django.contrib.auth.models import User
from django.urls import reverse

from dashboard.accounts.models import ApiToken, Membership, Team
from dashboard.curation.admin import membership_inline


def inline(*rows):
    data = {"memberships-TOTAL_FORMS": len(rows), "memberships-INITIAL_FORMS": 0}
    return data | {f"memberships-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}


def test_a_team_is_made_with_its_members_and_audited(browser, admin, viewer):
    browser.post(reverse("admin:accounts_team_add"), {"name": "QA"} | inline({"user": viewer.pk, "role": "uploader"}))
    member = Membership.objects.get(team__name="QA", user=viewer, role="uploader")
    assert [LogEntry.objects.get_for_object(each).get().actor for each in (member, member.team)] == [admin] * 2


def test_a_user_is_made_with_a_team_and_no_password_is_logged(browser, team):
    data = {"username": "kim", "password1": "plum-sofa-91", "password2": "plum-sofa-91", "usable_password": "true"}
    browser.post(reverse("admin:auth_user_add"), data | inline({"team": team.pk, "role": "viewer"}))
    kim = User.objects.get(username="kim", memberships__team=team)
    assert kim.check_password("plum-sofa-91")
    assert "password" not in LogEntry.objects.get_for_object(kim).get().changes_dict


def test_an_admin_can_promote_others_but_not_lock_themselves_out(browser, admin):
    kim = User.objects.create_user("kim")
    promoted = {"username": "kim", "is_active": "on", "is_superuser": "on"}
    browser.post(reverse("admin:auth_user_change", args=[kim.pk]), promoted | inline())
    assert browser.post(reverse("admin:auth_user_change", args=[admin.pk]), {"username": "admin"} | inline()).url
    assert browser.post(reverse("admin:auth_user_delete", args=[admin.pk]), {"post": "yes"}).status_code == 403
    bulk = {"action": "delete_selected", "_selected_action": admin.pk, "post": "yes"}
    assert browser.post(reverse("admin:auth_user_changelist"), bulk).status_code == 403
    assert User.objects.filter(is_superuser=True, is_active=True).count() == 2


def test_the_log_still_names_a_deleted_admin(browser, admin, django_user_model):
    browser.post(reverse("admin:accounts_team_add"), {"name": "QA"} | inline())
    browser.force_login(django_user_model.objects.create_superuser("second"))
    browser.post(reverse("admin:auth_user_delete", args=[admin.pk]), {"post": "yes"})
    entry = LogEntry.objects.get_for_model(Team).get()
    assert (entry.actor, entry.actor_email) == (None, "admin")


def test_a_team_that_owns_repositories_cannot_be_deleted(browser, repository):
    page = browser.post(reverse("admin:accounts_team_delete", args=[repository.team_id]), {"post": "yes"})
    assert "protected" in page.text
    assert Team.objects.exists()


def shown_memberships(page):
    return [form.instance for form in page.context["inline_admin_formsets"][0].formset.initial_forms]


def test_a_large_team_shows_its_newest_members_and_links_to_all(browser, team, viewer, uploader, monkeypatch):
    monkeypatch.setattr(membership_inline, "MAX_ROWS", 1)
    page = browser.get(reverse("admin:accounts_team_change", args=[team.pk]))
    assert [each.user for each in shown_memberships(page)] == [uploader]
    assert f'membership/?team={team.pk}">see all 2</a>' in page.text


def test_a_user_in_many_teams_links_to_all_their_memberships(browser, viewer, uploader, monkeypatch):
    monkeypatch.setattr(membership_inline, "MAX_ROWS", 1)
    newest = viewer.memberships.create(team=Team.objects.create(name="QA"))
    page = browser.get(reverse("admin:auth_user_change", args=[viewer.pk]))
    assert shown_memberships(page) == [newest]
    assert f'membership/?user={viewer.pk}">see all 2</a>' in page.text
    listed = browser.get(reverse("admin:accounts_membership_changelist", query={"user": viewer.pk}))
    assert set(listed.context["cl"].result_list) == set(viewer.memberships.all())


def test_a_row_is_saved_though_newer_members_have_come_since(browser, team, viewer, uploader, monkeypatch):
    monkeypatch.setattr(membership_inline, "MAX_ROWS", 1)
    row = inline({"id": viewer.memberships.get().pk, "user": viewer.pk, "role": "owner"})
    form = {"name": team.name} | row | {"memberships-INITIAL_FORMS": 1}
    browser.post(reverse("admin:accounts_team_change", args=[team.pk]), form)
    assert dict(team.memberships.values_list("user", "role")) == {viewer.pk: "owner", uploader.pk: "uploader"}


def test_a_member_beyond_the_table_is_not_added_twice(browser, team, viewer, uploader, monkeypatch):
    monkeypatch.setattr(membership_inline, "MAX_ROWS", 1)
    form = {"name": team.name} | inline({"user": viewer.pk, "role": "owner"})
    assert "is already in" in browser.post(reverse("admin:accounts_team_change", args=[team.pk]), form).text
    assert viewer.memberships.get().role == "viewer"


def test_a_token_shows_no_secret_and_can_be_revoked(browser, viewer):
    token, secret = ApiToken.objects.issue(viewer, "ci")
    entry = LogEntry.objects.get_for_object(token).get()
    for url in ("accounts/apitoken/", f"accounts/apitoken/{token.pk}/change/", f"auditlog/logentry/{entry.pk}/change/"):
        page = browser.get(f"/admin/{url}").text
        assert token.prefix in page and secret not in page and token.digest not in page
    browser.post(reverse("admin:accounts_apitoken_delete", args=[token.pk]), {"post": "yes"})
    assert ApiToken.objects.user_for(secret) is None
