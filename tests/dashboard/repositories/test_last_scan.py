"""The Repositories page, its download, the API and the Overview tell the same of a repository's last scan."""

import csv

import pytest

from dashboard.accounts.models import ApiToken
from dashboard.compare.models import OnDemandScan
from tests.support.scans import SHOP

BRANCH = {"kind": "git", "git_url": "https://git.example/shop", "ref": "feature", "on_mainline": False}
PUSHED_BRANCH = {"kind": "archive", "ref": "feature", "on_mainline": False}
# Its commit lies on the mainline, which the fetch has noted.
COMPARISON = BRANCH | {"ref": "abc1234", "on_mainline": True, "is_on_demand": True}
OLD_TAG = BRANCH | {"ref": "v1", "on_mainline": True}


@pytest.fixture
def current(client, uploader, repository, make_scan):
    client.force_login(uploader)
    return make_scan(repository, SHOP, ref="main")


@pytest.fixture
def add(repository):
    def add(status, is_on_demand=False, **fields):
        scan = repository.scans.create(status=status, **{"kind": "archive"} | fields)
        if is_on_demand:
            OnDemandScan.objects.create(scan=scan)
        return scan

    return add


@pytest.fixture
def expect_last(client, uploader, repository):
    headers = {"authorization": f"Bearer {ApiToken.objects.issue(uploader, 'test')[1]}"}

    def expect(scan):
        has_failed, page = scan.status == "failed", client.get("/").text
        assert f'href="{scan.get_absolute_url()}"' in page
        assert ("Last scan failed in" in page, "scan under way" in page) == (has_failed, scan.is_unfinished)
        (row,) = csv.DictReader(client.get("/?format=csv").getvalue().decode("utf-8-sig").splitlines())
        assert row["Last scan status"] == scan.get_status_display()
        (listed,) = client.get("/api/v1/repositories", headers=headers).json()["repositories"]
        assert (listed["last_scan"]["id"], "failed" in listed["states"]) == (scan.pk, has_failed)
        page = client.get(repository.get_absolute_url()).text
        assert ("A newer scan failed" in page, "is under way" in page) == (has_failed, scan.is_unfinished)

    return expect


def test_other_scans_raise_no_alarm(current, add, expect_last):
    for fields in (BRANCH, PUSHED_BRANCH, COMPARISON):
        for status in ("running", "failed"):
            add(status, **fields)
            expect_last(current)


def test_other_scans_hide_no_failure(current, add, expect_last):
    failed = add("failed")
    for fields in (BRANCH, PUSHED_BRANCH, COMPARISON, OLD_TAG):
        add("done", **fields)
        expect_last(failed)


def test_a_clone_of_the_shown_branch_by_its_name_counts_to_its_end(current, add, expect_last):
    scan = add("queued", **BRANCH | {"ref": "main"})
    add("done", **PUSHED_BRANCH)
    expect_last(scan)
    scan.status = "failed"
    scan.save()
    expect_last(scan)


def test_a_new_scan_is_not_offered_the_revision_of_a_failed_comparison(client, current, add, repository):
    add("failed", **COMPARISON)
    assert "abc1234" not in client.get("/submit/", {"repository": repository.pk}).text
