import errno

import pytest
from django.core.files.storage import FileSystemStorage

from dashboard.scans import submission
from dashboard.scans.models import Scan
from detector.errors import InputError
from tests.support.scans import SHOP, queue, upload


def refusal(function, *arguments):
    with pytest.raises(InputError) as caught:
        function(*arguments)
    return caught.value


def test_a_name_is_made_once_in_the_only_team(uploader, team):
    first = submission.repository_for(uploader, " café ")
    assert (first.team, first.name) == (team, "café")
    assert submission.repository_for(uploader, "cafe\N{COMBINING ACUTE ACCENT}") == first


def test_teams_may_use_the_same_name(uploader, outsider):
    assert submission.repository_for(uploader, "shop") != submission.repository_for(outsider, "shop")


def test_an_admin_without_a_team_gets_default(admin, team):
    assert submission.repository_for(admin, "shop").team.name == "Default"


def test_an_admin_with_one_team_gets_that(admin, team, other_team):
    team.memberships.create(user=admin, role="uploader")
    assert submission.repository_for(admin, "shop").team == team
    assert submission.repository_for(admin, "shop", other_team).team == other_team


def test_an_uploader_of_two_teams_must_choose(uploader, other_team):
    other_team.memberships.create(user=uploader, role="uploader")
    assert "Checkout, Warehouse" in str(refusal(submission.repository_for, uploader, "shop"))


def test_only_uploaders_get_a_repository(viewer, outsider, team):
    for user, chosen in [(viewer, None), (viewer, team), (outsider, team)]:
        assert refusal(submission.repository_for, user, "shop", chosen).code == "not-an-uploader"


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "a\0b", "\udcff", "x" * 201])
def test_a_bad_name_is_refused(uploader, name):
    assert refusal(submission.repository_for, uploader, name).code == "bad-repository-name"


def test_an_archive_is_stored_under_a_name_of_ours(repository, uploader):
    scan = submission.submit_archive(repository, uploader, upload(b"bytes", "bou\0tique é.zip"))
    with scan.archive.open() as stored:
        assert stored.read() == b"bytes"
    assert "tique" not in scan.archive.name
    assert (scan.status, scan.archive_name) == ("queued", "bou␀tique é.zip")


def test_an_empty_or_too_large_upload_is_refused(repository, settings):
    settings.MAX_UPLOAD_MB = 1
    assert refusal(queue, repository, b"").code == "empty-archive"
    assert "TESTCENSUS_MAX_UPLOAD_MB" in str(refusal(queue, repository, b"x" * (2**20 + 1)))
    assert not Scan.objects.exists()


def test_a_full_disk_is_not_blamed_on_the_upload(repository, monkeypatch):
    def save(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(FileSystemStorage, "_save", save)
    assert refusal(queue, repository).code == "server-disk-full"


def test_a_browser_url_gives_its_branch_unless_one_is_typed(repository, uploader):
    url = " https://git.example.com/shop/cart/tree/next "
    scan = submission.submit_git(repository, uploader, url)
    assert (scan.git_url, scan.ref) == ("https://git.example.com/shop/cart", "next")
    assert submission.submit_git(repository, uploader, url, " v1 ").ref == "v1"


def test_a_private_host_is_refused_with_the_setting_that_allows_it(repository, uploader):
    error = refusal(submission.submit_git, repository, uploader, "https://127.0.0.1/shop")
    assert "TESTCENSUS_GIT_ALLOWED_HOSTS" in str(error)


def test_a_rescan_shares_the_archive_and_is_not_doubled(repository, uploader, make_scan):
    first = make_scan(repository, SHOP)
    second = submission.rescan(first, uploader)
    assert (second.status, second.archive.name) == ("queued", first.archive.name)
    assert submission.rescan(first, uploader) == second != first


def test_a_rescan_without_its_archive_says_so(repository, uploader, make_scan):
    scan = make_scan(repository, SHOP)
    scan.archive.storage.delete(scan.archive.name)
    assert refusal(submission.rescan, scan, uploader).next_step == "Upload it again."


def test_a_done_scan_can_be_neither_cancelled_nor_retried(repository, uploader, make_scan):
    scan = make_scan(repository, SHOP)
    assert submission.cancel(scan) is False
    assert refusal(submission.retry, scan, uploader).code == "scan-is-done"
    assert (scan.status, scan.links.count()) == ("done", 2)


def test_a_scripts_long_list_goes_to_the_background_and_a_rescan_brings_one_back(team, uploader, admin, monkeypatch):
    monkeypatch.setattr(submission, "LIST_LENGTH", 2)

    def add(name, user):
        return submission.submit_git(team.repositories.create(name=name), user, f"https://git.example.com/{name}")

    listed = [add(name, uploader) for name in ("a", "b", "c")]
    assert [each.can_wait for each in (*listed, add("d", admin))] == [False, False, True, False]
    assert submission.rescan(listed[2], uploader) == listed[2]
    assert not Scan.objects.filter(can_wait=True).exists()
