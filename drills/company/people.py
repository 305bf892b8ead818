"""Teams and their members. The teams are as many at every fraction, so each grows with the company."""

from django.contrib.auth.models import User
from django.db import transaction

from dashboard.accounts.models import ApiToken, Membership, Team
from dashboard.weekly.models import Subscription
from drills.company import ADMIN, MEMBER, PASSWORD

TEAMS = ("Platform", "Checkout", "Search", "Payments", "Logistics", "Mobile", "Data", "Identity", "Support", "Growth")


@transaction.atomic
def create_people(users: int) -> tuple[User, list[Team]]:
    """Returns the admin and the teams."""
    admin = User.objects.create_superuser(ADMIN, "admin@company.invalid", PASSWORD)
    member = User.objects.create_user(MEMBER, "member@company.invalid", PASSWORD)
    teams = [Team.objects.create(name=name) for name in TEAMS]
    for team, role in zip(teams, [Membership.Role.UPLOADER, *[Membership.Role.VIEWER] * 2], strict=False):
        team.memberships.create(user=member, role=role)
    Subscription.objects.turn_on(member, teams[0])
    for number in range(users):
        user = User.objects.create_user(f"user{number}", f"user{number}@company.invalid")
        seat, at = divmod(number, len(teams))
        role = Membership.Role.OWNER if seat == 0 else Membership.Role.values[seat % 2]
        teams[at].memberships.create(user=user, role=role)
        if role in Membership.UPLOADING_ROLES:
            ApiToken.objects.issue(user, "CI")
    return admin, teams
