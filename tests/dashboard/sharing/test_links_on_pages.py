import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.compare.links import compare_url
from tests.support import faulty_shop
from tests.support.report_pages import BASE, CART, HEIR, SHOP, text_of

OLD, NEW = "a" * 40, "b" * 40
ORIGIN = "git@github.com:acme/shop.git"
BLOB = f"https://github.com/acme/shop/blob/{NEW}/"
SELF_HOSTED = "ssh://git@git.example.com:2222/acme/shop.git"


def links_out(page):
    return [link["href"] for link in page.select("[data-out]")]


def test_every_row_of_every_list_leads_out(reader, repository, make_scan):
    make_scan(repository, SHOP, source_url=ORIGIN, commit=NEW)
    expected = {
        "reports:tests": f"{CART}#L7",
        "reports:skipped": f"{CART}#L8",
        "reports:files": CART,
        "reports:passed_over": "node_modules",
        "migration:tests": f"{CART}#L7",
        "migration:files": CART,
        "migration:classes": CART,
    }
    for name, place in expected.items():
        page = reader.follow({"href": reverse(name, args=[repository.pk])})
        assert BLOB + place in links_out(page), name
        assert all(links_out(row) for row in page.select("[data-row]")), name


def test_an_inherited_test_leads_to_where_it_is_written(reader, repository, make_scan):
    make_scan(repository, SHOP, source_url=ORIGIN, commit=NEW)
    assert links_out(reader.open("tests", path=HEIR)) == [f"{BLOB}{BASE}#L4"]
    assert links_out(reader.open("file", path=HEIR)) == [BLOB + HEIR, f"{BLOB}{BASE}#L4"]


def test_a_finding_leads_to_its_line(reader, repository, make_scan):
    make_scan(repository, faulty_shop.FAULTY_SHOP, source_url=ORIGIN, commit=NEW)
    place = f"{BLOB}{faulty_shop.BASE}#L4"
    assert place in links_out(reader.open("findings"))
    assert place in links_out(reader.open("file", path=faulty_shop.BASE))


def test_each_scan_leads_to_its_own_commit_and_remote(reader, repository, make_scan):
    old = make_scan(repository, {CART: SHOP[CART]}, source_url="https://gitlab.com/acme/shop", commit=OLD)
    new = make_scan(repository, {CART: "\n" + SHOP[CART].replace("@Ignore", "@X")}, source_url=ORIGIN, commit=NEW)
    before = f"https://gitlab.com/acme/shop/-/blob/{OLD}/{CART}#L8"
    assert links_out(reader.follow({"href": compare_url(repository, old, new)})) == [before, f"{BLOB}{CART}#L9"]
    assert links_out(reader.open("skipped", scan=old.pk)) == [before]


def test_an_upload_has_no_links_though_an_earlier_scan_had(reader, repository, make_scan, settings_url):
    make_scan(repository, SHOP, source_url=ORIGIN, commit=OLD)
    make_scan(repository, SHOP)
    assert links_out(reader.open("tests")) == links_out(reader.open("file", path=CART)) == []
    assert "no link could be right" in reader.client.get(settings_url).text


def test_a_hostile_path_stays_a_path(reader, repository, make_scan):
    make_scan(repository, {'a b/test_"><img src=x>#.py': "def test_a(): pass"}, source_url=ORIGIN, commit=NEW)
    page = reader.open("tests")
    assert links_out(page) == [f"{BLOB}a%20b/test_%22%3E%3Cimg%20src%3Dx%3E%23.py#L1"]
    assert not page.select("img[src=x]")


@pytest.fixture
def choose(reader, repository, make_scan, settings_url):
    make_scan(repository, SHOP, source_url=SELF_HOSTED, commit=NEW)
    return lambda **fields: reader.client.post(settings_url, {"host": "git.example.com"} | fields)


def test_the_settings_choose_the_kind_of_a_self_hosted_server(reader, choose):
    assert links_out(reader.open("skipped")) == []
    assert choose(kind="gitea").status_code == 302
    assert links_out(reader.open("skipped")) == [f"https://git.example.com/acme/shop/src/commit/{NEW}/{CART}#L8"]
    choose(kind="")
    assert links_out(reader.open("skipped")) == []


@pytest.mark.parametrize("web_url", ["http://example.com:8080/lab/", "http://example.com:8080/lab/Acme/shop.git"])
def test_the_pages_may_be_elsewhere(reader, choose, web_url):
    choose(kind="gitlab", web_url=web_url)
    assert links_out(reader.open("skipped")) == [f"http://example.com:8080/lab/acme/shop/-/blob/{NEW}/{CART}#L8"]


def test_the_choice_holds_for_one_host_and_one_repository(reader, choose, repository, team, make_scan):
    choose(kind="gitlab")
    make_scan(repository, SHOP, source_url="https://new.example.com/acme/shop", commit=NEW)
    assert links_out(reader.open("tests")) == []
    reader.repository = team.repositories.create(name="other")
    make_scan(reader.repository, SHOP, source_url=SELF_HOSTED, commit=NEW)
    assert links_out(reader.open("tests")) == []


def test_rows_cost_no_queries(reader, choose):
    choose(kind="github")

    def count(**filters):
        with CaptureQueriesContext(connection) as queries:
            reader.get("tests", **filters)
        return len(queries)

    count()  # The first view stores the list's columns.
    assert count(q="totals") == count(q="shop")


def test_bad_choices_are_refused(choose, repository):
    for web_url in [
        "javascript:alert(1)",
        "ssh://example.com",
        "https://a:b@example.com",
        "https://example.com/?a",
        "\0",
    ]:
        assert "errorlist" in choose(kind="gitlab", web_url=web_url).text, web_url
    assert "errorlist" in choose(kind="svn").text
    assert choose(kind="gitlab", host="github.com").status_code == 400
    assert not repository.code_hosts.exists()


def test_only_an_uploader_chooses(reader, choose, viewer, outsider, settings_url):
    assert reader.client.delete(settings_url).status_code == 405
    reader.client.force_login(viewer)
    assert "An uploader in Checkout can change" in text_of(reader.follow({"href": settings_url}))
    assert choose(kind="gitlab").status_code == 403
    reader.client.force_login(outsider)
    assert choose(kind="gitlab").status_code == 404
