from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from dashboard.scans import submission
from dashboard.scans.models import Scan
from tests.support.archives import zip_bytes

FILES = {"src/test/java/CartTest.java": "import org.junit.Test; class CartTest { @Test public void adds() {} }"}


@pytest.fixture(autouse=True)
def signed_in(client, uploader):
    client.force_login(uploader)


@pytest.fixture
def queued(repository, uploader):
    return submission.submit_archive(repository, uploader, SimpleUploadedFile("<i>cart.zip", zip_bytes(FILES)))


def change(scan, **fields):
    Scan.objects.filter(pk=scan.pk).update(**fields)


def url(scan, action=""):
    return scan.get_absolute_url() + (f"{action}/" if action else "")


def test_progress_shows_the_stage_and_its_count(client, queued):
    change(queued, status="running", stage="reading", progress_done=1200, progress_total=5079)
    response = client.get(url(queued, "progress"))
    assert "1,200 of 5,079" in response.text
    assert [step.state for step in response.context["steps"]] == ["done", "done", "current", "ahead"]
    assert 'value="41"' in response.text
    assert "<html" not in response.text


@pytest.mark.parametrize("status", ["done", "failed", "cancelled"])
def test_polling_ends_with_the_scan(client, queued, status):
    assert url(queued, "progress") in client.get(url(queued)).text
    change(queued, status=status)
    assert client.get(url(queued, "progress"))["HX-Refresh"] == "true"
    assert url(queued, "progress") not in client.get(url(queued)).text


def test_long_wait_is_put_down_to_a_missing_worker_unless_one_is_busy(client, queued, repository):
    assert "No worker" not in client.get(url(queued)).text
    earlier = timezone.now() - timedelta(minutes=1)
    change(queued, created_at=earlier, heartbeat_at=None)
    assert "No worker has picked this scan up" in client.get(url(queued)).text
    repository.scans.create(kind="archive", status="running", heartbeat_at=timezone.now())
    assert "Other scans are ahead" in client.get(url(queued)).text


def test_running_scan_says_when_its_worker_has_fallen_silent(client, queued):
    change(queued, status="running", heartbeat_at=timezone.now())
    assert "stopped reporting" not in client.get(url(queued)).text
    change(queued, heartbeat_at=timezone.now() - timedelta(minutes=1))
    assert "stopped reporting" in client.get(url(queued)).text


def test_done_scan_leads_to_its_own_results(client, repository, make_scan):
    older, current = make_scan(repository, FILES), make_scan(repository, FILES)
    assert ">1 test</a> in 1 framework" in client.get(url(current)).text
    assert f'href="{repository.get_absolute_url()}?scan={older.pk}">Open the overview' in client.get(url(older)).text


def test_failure_shows_its_message_as_text_and_the_last_good_scan(client, repository, make_scan, queued):
    make_scan(repository, FILES)
    change(queued, status="failed", error="No branch <b>x</b>. Check its name.", next_step="Check its name.")
    page = client.get(url(queued)).text
    assert "No branch &lt;b&gt;x&lt;/b&gt;." in page
    assert "Check its name." in page
    assert "the last good scan" in page


def test_cancelled_scan_can_be_retried(client, queued):
    assert "was cancelled" in client.post(url(queued, "cancel"), follow=True).text
    assert client.post(url(queued, "retry"), follow=True).context["scan"].status == "queued"


def test_cancel_that_comes_too_late_keeps_the_result(client, repository, make_scan):
    response = client.post(url(make_scan(repository, FILES), "cancel"), follow=True)
    assert "ended already" in response.text
    assert response.context["scan"].status == "done"


def test_rescan_queues_the_same_input_as_a_new_scan(client, queued):
    change(queued, status="done")
    again = client.post(url(queued, "rescan"), follow=True).context["scan"]
    assert (again.pk != queued.pk, again.status, again.archive_name) == (True, "queued", queued.archive_name)


def test_rescan_whose_archive_is_gone_says_so(client, queued):
    change(queued, status="done", archive="")
    response = client.post(url(queued, "rescan"), follow=True)
    assert [message.level_tag for message in response.context["messages"]] == ["error"]
    assert Scan.objects.count() == 1


@pytest.mark.parametrize(("status", "action"), [("queued", "cancel"), ("failed", "retry"), ("done", "rescan")])
def test_buttons_are_for_uploaders(client, queued, viewer, status, action):
    change(queued, status=status)
    assert url(queued, action) in client.get(url(queued)).text
    client.force_login(viewer)
    assert url(queued, action) not in client.get(url(queued)).text


def test_scans_are_listed_newest_first_with_their_tests(client, repository, queued, make_scan):
    done = make_scan(repository, FILES)
    response = client.get(f"/repositories/{repository.pk}/scans/")
    assert [(scan, totals.tests) for scan, totals in response.context["rows"]] == [(done, 1), (queued, 0)]
    assert response.text.count(">Current<") == 1
    assert "<i>" not in response.text


def test_repository_without_scans_says_how_to_start_one(client, repository):
    assert "No scans yet" in client.get(f"/repositories/{repository.pk}/scans/").text


@pytest.mark.parametrize(
    ("code", "next_step", "is_offered"),
    [("git-needs-password", "Submit its new address.", True), ("git-unknown-revision", "Try Credentials.", False)],
)
def test_the_code_of_a_failure_decides_whether_credentials_are_offered(client, queued, code, next_step, is_offered):
    change(queued, status="failed", error_code=code, error=f"No. {next_step}", next_step=next_step)
    assert ("Open Credentials" in client.get(url(queued)).text) == is_offered


def test_a_repository_with_only_branch_pushes_leads_to_them(client, repository, make_scan):
    branch = make_scan(repository, FILES, on_mainline=False, ref="feature")
    assert f'href="{repository.get_absolute_url()}?scan={branch.pk}"' in client.get(repository.get_absolute_url()).text
    assert "Only branches have been pushed" in client.get("/").text
