import csv
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from dashboard.api.models import BaseRescan
from dashboard.compare.links import compare_url
from dashboard.history.series import series_for
from dashboard.sharing.source_links import commit_url
from tests.support.git_repos import commit
from tests.support.history import cart_with, fill_history, scan_git


@pytest.fixture
def page(client, viewer, repository):
    client.force_login(viewer)
    return f"/repositories/{repository.pk}/history/"


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())


def rows(response):
    return list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines()))


def in_modules(**counts):
    files = {"pom.xml": "<project/>"}
    for module, count in counts.items():
        files |= {f"{module}/{path}": text for path, text in cart_with(count).items()}
    return files


def test_the_chart_leads_to_a_point_and_the_point_to_what_changed(client, page, repository, url):
    scan_git(repository, url)
    fill_history(repository)
    readings = series_for(repository)
    response = client.get(page)
    assert "Since 2 January 2020, the tests have grown from 1 to 4." in words(response)
    assert re.findall(r'class="time-stop" href="(.*?)"', response.text) == [each.url for each in readings]
    response = client.get(readings[2].url)
    assert "On 4 January 2020, shop had 3 tests, 1 more than on 3 January 2020." in words(response)
    assert compare_url(repository, readings[1].commit, readings[2].commit) in unescape(response.text)
    assert "this is its first point" in words(client.get(readings[0].url))


def test_progress_is_live_until_the_job_ends(client, page, repository, url):
    scan_git(repository, url)
    poll = re.search(r'hx-get="(.*?progress.*?)"', client.get(page).text)[1]
    assert "HX-Trigger" not in client.get(poll)
    fill_history(repository)
    response = client.get(poll)
    assert ("history-changed" in response["HX-Trigger"], response.text.strip()) == (True, "")


def test_a_module_narrows_the_page_its_points_and_its_csv(client, page, repository, make_scan):
    for counts in ({"cart": 5}, {"cart": 6}, {"cart": 6, "pay": 2}, {"cart": 7, "pay": 1}):
        make_scan(repository, in_modules(**counts))
    assert "shrunk from 2 to 1." in words(client.get(page, {"module": "pay"}))
    header, *body = rows(client.get(page, {"module": "pay", "format": "csv"}))
    assert (header[3:], [row[3] for row in body]) == (["Tests", "JUnit 4", "Skipped", "Never run"], ["0", "2", "1"])
    last = series_for(repository)[-1].url
    assert "pay had 1 test, 1 fewer than" in words(client.get(last, {"module": "pay"}))
    assert rows(client.get(last, {"format": "csv", "table": "modules"}))[1:] == [
        ["cart", "6", "7", "1"],
        ["pay", "2", "1", "-1"],
    ]
    assert "No tests in this module" in words(client.get(page, {"module": "no\0ne", "page": "x"}))


def test_each_linked_number_is_the_length_of_its_list(client, page, repository, make_scan):
    for count in (2, 3):
        make_scan(repository, in_modules(cart=count, pay=1))
    for address in (page, f"{page}?module=cart", series_for(repository)[0].url, series_for(repository)[1].url):
        links = set(re.findall(r'href="([^"]*)" data-count="(\d+)"', client.get(address).text))
        assert links
        for link, count in links:
            assert client.get(unescape(link)).context["list"].page.paginator.count == int(count), link


def test_no_number_leads_to_a_scan_under_a_pushs_conventions(client, page, repository, url, make_scan):
    scan_git(repository, url)
    fill_history(repository)
    first = series_for(repository)[0]
    scan = make_scan(repository, cart_with(9), commit=first.commit, on_mainline=False)
    assert client.get(first.url).context["step"].scan == scan
    BaseRescan.objects.create(scan=scan, conventions="{}")
    assert client.get(first.url).context["step"].scan is None


def test_a_commits_subject_stays_text(client, page, repository, origin, url):
    commit(origin, cart_with(5), '=1+1 <b id="x">')
    scan_git(repository, url)
    fill_history(repository)
    for address in (page, series_for(repository)[-1].url):
        assert "=1+1 &lt;b" in (text := client.get(address).text)
        assert "<b id" not in text
    assert rows(client.get(page, {"format": "csv"}))[-1][2] == """'=1+1 <b id="x">"""


def test_empty_states_say_what_to_do(client, page, repository, make_scan):
    assert "No results yet" in words(client.get(page))
    assert client.get(page, {"format": "csv"}).status_code == 404
    make_scan(repository, cart_with(1), kind="git", ref="feature", on_mainline=False)
    assert "No history yet" in words(client.get(page))
    make_scan(repository, {"Cart.java": "class Cart {}"})
    assert "No tests at any point" in words(client.get(page))


def test_queries_do_not_grow_with_points_or_modules(client, page, repository, make_scan):
    def count_queries():
        addresses = (page, f"{page}?module=m0", f"{page}?format=csv", series_for(repository)[-1].url)
        with CaptureQueriesContext(connection) as queries:
            for address in addresses:
                assert client.get(address).getvalue()
        return len(queries)

    counts = []
    for size in range(1, 7):
        make_scan(repository, in_modules(**{f"m{number}": size for number in range(size)}))
        counts.append(count_queries())
    assert len(set(counts[1:])) == 1


@pytest.mark.parametrize(
    ("git_url", "expected"),
    [
        ("https://github.com/apache/kafka.git", "https://github.com/apache/kafka/commit/abc1234"),
        ("https://gitlab.com/a/b/c", "https://gitlab.com/a/b/c/-/commit/abc1234"),
        ("git@bitbucket.org:a/b.git", "https://bitbucket.org/a/b/commits/abc1234"),
        ("https://git.example.org/a/b.git", ""),
        ("", ""),
    ],
)
def test_a_commit_links_only_to_a_host_whose_pages_are_known(repository, git_url, expected):
    assert commit_url(repository.pk, git_url, "abc1234") == expected
