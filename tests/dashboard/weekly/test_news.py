import re

import pytest
from bs4 import BeautifulSoup

from dashboard.scans.models import Dismissal, Finding
from dashboard.weekly import digest
from dashboard.weekly.models import Subscription
from tests.dashboard.weekly.shop import CART, SITE, cart
from tests.support.mail_sink import body_of
from tests.support.report_pages import text_of

pytestmark = pytest.mark.usefixtures("subscription")


def html_of(mail):
    return BeautifulSoup(body_of(mail, "html"), "html.parser")


def assert_both_parts_say(mail, *sentences):
    for sentence in sentences:
        assert sentence in body_of(mail)
        assert sentence in text_of(html_of(mail))


def test_it_names_what_became_or_arrived_unreachable_and_its_links_last(
    mails_after, repository, make_scan, client, viewer
):
    files = cart("adds", private=["totals", "taxes"])
    make_scan(repository, files, source_url="git@github.com:acme/shop.git", commit="a" * 40)
    [mail] = mails_after(weeks=1)
    assert mail["Subject"] == "Checkout this week: 2 tests newly never run; 1 repository changed"
    assert_both_parts_say(
        mail, "2 added (1 never run), 1 lost (no longer run). It has 3 tests, and had 1.", "CartTest \u203a taxes"
    )
    links = {link["href"] for link in html_of(mail).select("a")}
    assert f"https://github.com/acme/shop/blob/{'a' * 40}/{CART}#L4" in links
    assert set(re.findall(r"https://\S+", body_of(mail))) <= links

    make_scan(repository, {"test_other.py": ""})
    client.force_login(viewer)
    pages = {link: client.get(link.removeprefix(SITE)) for link in links if link.startswith(SITE)}
    assert {page.status_code for page in pages.values()} == {200}
    assert all("taxes" in page.text for link, page in pages.items() if re.search("/(file|findings|compare)/", link))


def test_old_debt_is_no_news_even_when_it_moves(mails_after, repository, make_scan):
    make_scan(repository, cart("totals", private=["taxes"]))
    mails_after(weeks=1)
    make_scan(repository, cart("totals", private=["taxes"], path="core/" + CART))
    [mail] = mails_after(weeks=1)
    assert_both_parts_say(mail, "2 moved, none lost.")
    assert "never" not in mail["Subject"] + body_of(mail)


def test_it_is_quiet_about_rescans_branches_other_teams_and_what_was_undone(
    mails_after, repository, other_team, make_scan, subscription
):
    make_scan(repository, cart(private=["totals"]))
    make_scan(repository, cart("totals"))
    make_scan(repository, cart(private=["totals"]), ref="topic", on_mainline=False)
    make_scan(other_team.repositories.create(name="secret"), cart("hidden"))
    assert mails_after(weeks=1) == []
    assert Subscription.objects.get().outcome == "quiet"


def test_curation_lies_over_both_scans(mails_after, repository, make_scan, django_capture_on_commit_callbacks):
    make_scan(repository, cart(private=["totals"]) | {"gen/test_made.py": "def test_made(): pass"})
    finding = Finding.objects.get()
    with django_capture_on_commit_callbacks(execute=True):
        repository.overrides.create(pattern="gen/**", excluded=True, reason="Generated")
        Dismissal.objects.create(
            repository=repository, rule=finding.rule, path=CART, subject=finding.subject, test_status="active"
        )
    assert mails_after(weeks=1) == []


def test_the_scan_of_a_week_ago_is_the_one_that_was_current_then(mails_after, repository, make_scan, clock):
    first = repository.current_scan
    clock.wait(weeks=-2)
    make_scan(repository, cart("totals", "rounds"), input_at=first.input_at.replace(year=first.input_at.year + 1))
    make_scan(repository, cart("totals"), input_at=first.input_at)  # A rescan of the older upload.
    clock.wait(weeks=2)
    assert mails_after(weeks=1) == []


def test_a_new_repository_brings_no_alarm_for_what_it_always_had(mails_after, team, make_scan):
    added = team.repositories.create(name="till")
    make_scan(added, cart("only_on_a_branch"), kind="git", ref="topic", on_mainline=False)
    make_scan(added, cart("totals", private=["taxes"]))
    make_scan(added, cart("totals", "rounds", private=["taxes"]))
    [mail] = mails_after(weeks=1)
    assert mail["Subject"] == "Checkout this week: 1 repository changed"
    assert_both_parts_say(
        mail, "Scanned for the first time, with 2 tests", "Since then: 1 added, none lost.", "1 other repository."
    )
    assert mails_after(weeks=1) == []


def test_tests_that_no_runner_lists_are_news_too(mails_after, repository, make_scan):
    orphan = "import org.junit.jupiter.api.Test; abstract class PageTest { @Test void a() {} @Test void b() {} }"
    make_scan(repository, cart("totals") | {"src/test/java/PageTest.java": orphan})
    [mail] = mails_after(weeks=1)
    assert "2 tests newly never run" in mail["Subject"]
    assert_both_parts_say(mail, "went from 0 to 2")


def test_it_tells_how_the_migration_moved(mails_after, repository, make_scan):
    def with_old(*names):
        source = "import org.junit.Test; public class {0}Test {{ @Test public void {0}() {{}} }}"
        return {f"src/test/java/{name}Test.java": source.format(name) for name in names}

    make_scan(repository, cart("totals") | with_old("a", "b", "c"))
    mails_after(weeks=1)
    files = with_old("a", "b", "c")
    files["src/test/java/cTest.java"] = files["src/test/java/cTest.java"].replace("junit.", "junit.jupiter.api.")
    make_scan(repository, cart("totals") | files)
    [mail] = mails_after(weeks=1)
    assert_both_parts_say(mail, "1 migrated", "Migration to JUnit 5: 50% done, 2 tests left (was 25%, with 3 left).")


def test_a_long_week_is_cut_short_with_the_gravest_first(mails_after, repository, team, make_scan, monkeypatch):
    monkeypatch.setattr(digest, "MOST_REPOSITORIES_TOLD", 1)
    make_scan(team.repositories.create(name="aisle"), cart("totals"))
    make_scan(repository, cart("totals", private=[f"lost{number}" for number in range(13)]))
    [mail] = mails_after(weeks=1)
    assert_both_parts_say(mail, "13 tests newly never run", "and 3 more", "aisle")
    assert [text_of(heading) for heading in html_of(mail).select("h2")] == ["shop", "Also changed"]


def test_names_stay_text(mails_after, mail_sink, repository, team, make_scan):
    markup = "<img src=x> & Größe"
    team.name, repository.name = f"{markup}\r\nBcc: x@example.com", f"{markup}\nUnsubscribe: here"
    team.save(), repository.save()
    make_scan(repository, {f"{markup}/test_a.py": "def test_a(): one()\ndef test_a(): two()"})
    [mail] = mails_after(weeks=1)
    assert mail["Subject"].strip().startswith(f"{markup} Bcc: x@example.com this week: 1 test newly never runs")
    assert len(mail_sink.recipients[0]) == 1
    assert_both_parts_say(mail, f"{markup} Unsubscribe: here", f"{markup}/test_a.py")
    assert not html_of(mail).select("img")


def test_a_new_repository_has_its_unlisted_tests_apart_as_on_its_pages(mails_after, team, make_scan):
    forgotten = "import org.junit.*;\npublic class TillTest { @Test public void opens() {}\n%s }"
    files = {"src/test/java/TillTest.java": forgotten % "public void testCloses() { Assert.assertTrue(closed()); }"}
    make_scan(team.repositories.create(name="till"), files)
    [mail] = mails_after(weeks=1)
    assert_both_parts_say(mail, "Scanned for the first time, with 1 test; 1 unlisted test never ran.")
