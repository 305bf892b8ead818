"""A team with one of everything, and a mark in each of its names."""

from dataclasses import dataclass

from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from dashboard.accounts.addresses import code_for
from dashboard.accounts.models import ApiToken, Invitation, Team
from dashboard.accounts.tasks import reset_token
from dashboard.credentials import store
from dashboard.migration.models import Goal
from dashboard.repositories.models import Repository
from dashboard.scans.models import Derived, Finding, Scan
from dashboard.updates.models import Watch
from dashboard.updates.webhooks.secret import issue_secret
from dashboard.weekly.models import Subscription
from dashboard.weekly.unsubscribing import unsubscribe_path

# Both teams have this file, each with its own tests.
PATH = "src/test/java/CartTest.java"


@dataclass(frozen=True)
class Holdings:
    team: Team
    repository: Repository
    owner: User
    viewer: User
    # By the name of a route's parameter.
    ids: dict[str, int]
    # The values that name something of its own, by the name of a query's or a form's field.
    query: dict[str, list[object]]
    # The secrets of its links, by the name of the route that takes them.
    links: dict[str, str]

    def rows(self):
        """These four, their scans, and every row of any table that points to one of them."""
        held = {
            Team: [self.team.pk],
            Repository: [self.repository.pk],
            User: [self.owner.pk, self.viewer.pk],
            Scan: list(Scan.objects.filter(repository=self.repository).values_list("pk", flat=True)),
        }
        tables = [model._base_manager.filter(pk__in=ids) for model, ids in held.items()]
        # Reading a page may fill that cache.
        for model in (each for each in apps.get_models() if each is not Derived):
            keys = [field for field in model._meta.concrete_fields if field.related_model in held]
            tables += [model._base_manager.filter(**{f"{key.name}__in": held[key.related_model]}) for key in keys]
        return [list(table.order_by("pk").values()) for table in tables]

    def delete(self):
        for each in (self.repository, self.team, self.owner, self.viewer):
            type(each).objects.filter(pk=each.pk).delete()


def _files(mark, *more_tests):
    tests = "".join(f"@Test public void {name}() {{}}\n" for name in (mark, *more_tests))
    return {
        "CODEOWNERS": f"* @{mark}\n",
        f"{mark}/pom.xml": "<project><parent><groupId>x</groupId><artifactId>elsewhere</artifactId></parent></project>",
        f"{mark}/node_modules/Pad.java": "class Pad {}",
        PATH: f"""import org.junit.*;
            @org.junit.runner.RunWith({mark}Runner.class) public class CartTest {{
                {tests} @Ignore("{mark}") @Test public void {mark}Skipped() {{}}
            }}""",
        f"{mark}/src/test/java/{mark}Test.java": f"""import org.junit.jupiter.api.*;
            class {mark}Test {{
                @Tag("{mark}") @Test void {mark}() {{}}
                class {mark}Open {{ @Test void {mark}() {{}} }}
                class {mark}Dismissed {{ @Test void {mark}() {{}} }}
            }}""",
        f"{mark}/src/test/java/{mark}Old.java": f"class {mark}Old extends junit.framework.TestCase {{}}",
    }


def make_holdings(mark, make_scan):
    team, host = Team.objects.create(name=f"{mark} team"), f"git.{mark.lower()}.example"
    owner, viewer = (User.objects.create_user(f"{mark}-{role}", f"{role}@{host}") for role in ("owner", "viewer"))
    team.memberships.create(user=owner, role="owner")
    membership = team.memberships.create(user=viewer, role="viewer")
    invitation, invitation_secret = Invitation.objects.issue(team, "viewer", f"guest@{host}", owner)
    Subscription.objects.turn_on(owner, team)

    repository, url = team.repositories.create(name=f"{mark}-repository"), f"https://{host}/{mark}/shop"
    pushed = {"submitted_by": owner, "archive_name": f"{mark}.zip", "ref": mark, "source_url": url}
    commits = [f"{mark.encode().hex()}{number}".ljust(40, "0") for number in (1, 2)]
    earlier = make_scan(repository, _files(mark, f"{mark}Gone"), commit=commits[0], **pushed)
    scan = make_scan(repository, _files(mark), commit=commits[1], **pushed)
    repository.scans.create(kind="git", git_url=url, status="failed", error=mark, finished_at=timezone.now())

    finding, dismissed = Finding.objects.counted_in(scan).filter(rule="inner-class").order_by("line")
    by_owner = {"reason": mark, "author": owner}
    repository.dismissals.create(rule=dismissed.rule, path=dismissed.info.path, subject=dismissed.subject, **by_owner)
    repository.overrides.create(pattern=f"**/{mark}Old.java", excluded=True, **by_owner)
    goal = Goal.objects.create(repository=repository, sources=["junit4"], target="junit5")
    exemption = goal.exemptions.create(pattern=f"{mark}/frozen/**", reason=mark)

    store.keep(repository, owner, url, store.Secrets(token=f"{mark}-password"))
    repository.code_hosts.create(host=host, kind="gitlab")
    failing = {"failures": 9, "failing_since": timezone.now(), "cause": mark}
    Watch.objects.update_or_create(repository=repository, defaults=failing)
    issue_secret(repository.pk)

    ids = {
        "repository_id": repository.pk,
        "scan_id": scan.pk,
        "base_id": earlier.pk,
        "token_id": ApiToken.objects.issue(owner, f"{mark} token")[0].pk,
        "team_id": team.pk,
        "point_id": repository.points.last().pk,
        "membership_id": membership.pk,
        "invitation_id": invitation.pk,
    }
    query = {
        "repository": [repository.pk, repository.name],
        "team": [team.pk, team.name],
        "scan": [scan.pk],
        "old": [f"scan:{earlier.pk}", earlier.commit],
        "new": [f"scan:{scan.pk}", scan.commit],
        "finding": [finding.pk],
        "exemption": [exemption.pk],
        "path": [PATH, finding.info.path],
        "module": [mark],
        "owner": [f"@{mark}"],
        "q": [mark],
        "tag": [mark],
        "name": [repository.name],
        "ref": [mark],
        "commit": [scan.commit],
        "merge_base": [scan.commit],
        "ancestors": [scan.commit],
        "origin": [f"https://{host}"],
        "host": [host],
        "email": [viewer.email],
        "code": [code_for(owner, f"new@{host}")],
    }
    links = {
        "accounts:join": invitation_secret,
        "accounts:choose_password": reset_token(owner),
        "sharing:badge": repository.badges.create(kind="tests").token,
        "weekly:unsubscribe": unsubscribe_path(owner.pk, team.pk).split("/")[-2],
    }
    return Holdings(team, repository, owner, viewer, ids, query, links)
