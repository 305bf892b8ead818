from datetime import UTC, datetime
from itertools import permutations

import pytest
from django.test import Client

from dashboard.accounts.models import ApiToken
from dashboard.history.models import Point
from dashboard.repositories.models import Repository
from dashboard.scans import submission
from dashboard.scans.attempts import Attempt
from dashboard.scans.models import Scan
from tests.support.archives import zip_bytes
from tests.support.scans import SHOP, upload

A, B, C, D = (letter * 40 for letter in "abcd")
ARCHIVE = zip_bytes(SHOP)


def post(user, key=None, content=ARCHIVE, **fields):
    headers = {"Authorization": f"Bearer {ApiToken.objects.issue(user, 'test')[1]}"}
    headers |= {} if key is None else {"Idempotency-Key": key}
    form = {"repository": "shop", **({"archive": upload(content)} if content else {}), **fields}
    return Client(headers=headers).post("/api/v1/scans", form)


def day(number):
    return datetime(2024, 1, number, tzinfo=UTC).isoformat()


@pytest.fixture
def push(uploader):
    def run(commit, branch="main", done=True, **fields):
        answer = post(uploader, commit=commit, branch=branch, **fields)
        assert answer.status_code == 202, answer.content
        if done:
            Attempt.claim(answer.json()["id"]).finish()
        return answer.json()

    return run


def current():
    return getattr(Repository.objects.get().current_scan, "commit", None)


def line():
    return list(Point.objects.line_of(Repository.objects.get()).values_list("scan__commit", flat=True))


def bases(answer):
    return [(base["commit"], base["relation"]) for base in answer["bases"]]


def test_a_push_is_stored_with_what_it_says_but_no_credentials(push):
    push(A.upper(), committed_at="2024-01-02T03:00:00+03:00", source_url="https://ada:secret@git.example/acme/shop.git")
    scan = Scan.objects.get()
    assert (scan.ref, scan.commit, scan.committed_at.isoformat()) == ("main", A, day(2))
    assert (scan.source_url, scan.git_url) == ("https://git.example/acme/shop", "")


@pytest.mark.parametrize(
    "fields", [{"branch": "topic"}, {"branch": ""}, {"on_default_branch": "false"}, {"default_branch": "develop"}]
)
def test_only_the_default_branch_becomes_current_and_a_point(push, fields):
    assert not push(A, **fields)["on_default_branch"]
    assert (current(), line()) == (None, [])
    push(B)
    push(C, **fields)
    assert (current(), line()) == (B, [B])


def test_empty_fields_make_a_plain_upload(push):
    assert push("", "", committed_at="", on_default_branch="", source_url="", ancestors="")["on_default_branch"]


def test_the_default_branch_is_remembered_for_senders_that_cannot_tell(push):
    push(A, "develop", default_branch="develop")
    assert [push(B, name)["on_default_branch"] for name in ("main", "develop")] == [False, True]


@pytest.mark.parametrize("order", list(permutations([A, B, C])), ids=lambda order: "".join(each[0] for each in order))
@pytest.mark.parametrize("known_by", ["dates", "ancestry"])
def test_commits_take_their_places_in_whatever_order_they_arrive(push, order, known_by):
    dates = {A: day(1), B: day(2), C: day(3)} if known_by == "dates" else {A: day(5), B: day(5), C: day(1)}
    ancestors = {B: A, C: f"{B} {A}"} if known_by == "ancestry" else {}
    for commit in order:
        push(commit, committed_at=dates[commit], ancestors=ancestors.get(commit, ""))
    assert (current(), line()) == (C, [A, B, C])


def test_neither_a_slow_scan_nor_a_rescan_of_an_older_push_displaces_a_newer(push, uploader):
    slow = push(A, committed_at=day(1), done=False)
    push(B, committed_at=day(2))
    Attempt.claim(slow["id"]).finish()
    Attempt.claim(submission.rescan(Scan.objects.get(pk=slow["id"]), uploader).pk).finish()
    assert current() == B


def test_a_date_in_the_future_counts_as_now(push):
    push(A, committed_at="9999-01-01T00:00:00Z")
    push(B, committed_at=datetime.now(UTC).isoformat())
    assert current() == B


def test_a_branch_is_compared_with_the_nearest_scan_to_its_merge_base(push):
    assert bases(push(D, "topic")) == []
    push(A, committed_at=day(1))
    push(C, committed_at=day(3))
    assert bases(push(D, "topic")) == [(C, "latest")]
    assert bases(push(D, "topic", merge_base=B, ancestors=f"{B} {A}")) == [(A, "ancestor")]
    under_way = push(B, committed_at=day(2), done=False)
    assert bases(push(D, "topic", merge_base=B, ancestors=f"{B} {A}")) == [(B, "merge-base"), (A, "ancestor")]
    Attempt.claim(under_way["id"]).finish()
    assert bases(push(D, "topic", merge_base=B, ancestors=f"{B} {A}")) == [(B, "merge-base")]
    assert bases(push(D, "topic", merge_base=A, ancestors=f"{A} {C}")) == [(C, "merge-base")], "a stale clone"


def test_the_default_branch_is_compared_with_what_came_before_also_on_a_second_run(push):
    push(A, committed_at=day(1))
    push(C, committed_at=day(3))
    assert bases(push(C, committed_at=day(3))) == [(A, "latest")]
    assert bases(push(B, committed_at=day(2))) == [(A, "latest")]


def test_another_teams_scan_of_the_same_commit_is_no_base(push, outsider):
    push(A)
    assert post(outsider, commit=B, branch="topic", merge_base=A, ancestors=A).json()["bases"] == []


def test_a_key_makes_one_scan_and_belongs_to_one_user_and_one_request(uploader, outsider):
    assert post(uploader, "k", repository=" ").status_code == 400
    first = post(uploader, "k").json()["id"]
    assert post(uploader, "k").json()["id"] == first
    assert post(uploader, "k", branch="topic").status_code == 409
    assert post(uploader, "k", content=zip_bytes({"A.java": ""})).status_code == 409
    assert post(outsider, "k").json()["id"] != first
    assert Scan.objects.count() == 2
    uploader.memberships.all().delete()
    assert post(uploader, "k").status_code == 409


def test_a_viewer_cannot_push(viewer):
    assert post(viewer, "k", branch="main", commit=A).status_code == 403


@pytest.mark.parametrize(
    "fields",
    [
        {"commit": "abc123"},
        {"merge_base": f"{A} {B}"},
        {"ancestors": f"{A} " * 501},
        {"committed_at": "yesterday"},
        {"committed_at": "2024-01-01T00:00:00"},
        {"committed_at": "0001-01-01T00:00:00+10:00"},
        {"branch": "a\0b"},
        {"source_url": "https://ada:1/secret@git.example/shop"},
        {"key": "k" * 201},
        {"content": None, "git_url": "https://git.example/shop", "commit": A},
    ],
)
def test_bad_fields_are_refused_and_leave_nothing(uploader, fields):
    answer = post(uploader, **fields)
    assert (answer.status_code, Repository.objects.count()) == (400, 0)
    assert "secret" not in answer.json()["detail"]


def test_pushing_a_commit_again_keeps_its_one_point_and_its_date(push):
    push(A, committed_at=day(1))
    push(B, committed_at=day(2), ancestors=A)
    before = list(Point.objects.values_list("pk", "date"))
    again = [push(B, committed_at=day(2), ancestors=A)["id"], push(A, committed_at=day(1))["id"]]

    assert (current(), line()) == (B, [A, B])
    assert list(Point.objects.values_list("pk", "date")) == before
    assert list(Point.objects.values_list("scan", flat=True)) == again[::-1]


def test_of_two_pushes_of_a_commit_the_later_has_the_point_whichever_ends_first(push):
    earlier, later = push(A, done=False), push(A)
    Attempt.claim(earlier["id"]).finish()

    assert list(Point.objects.values_list("scan", flat=True)) == [later["id"]]


def test_a_return_to_an_earlier_commit_is_a_point_of_its_own(push):
    for commit in (A, B, A):
        push(commit)

    assert (current(), line()) == (A, [A, B, A])
