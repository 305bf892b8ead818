"""What a user can do to start or stop a scan. The pages and the API both come through here."""

import unicodedata
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from dashboard.accounts.models import Membership, Team
from dashboard.credentials import store
from dashboard.repositories.models import Repository
from dashboard.scans import dispatch, failures
from dashboard.scans.attempts import discard_results
from dashboard.scans.child.rows import storable
from dashboard.scans.models import Scan
from dashboard.scans.models.scan import MAX_ATTEMPTS
from dashboard.storage import uploads
from detector.errors import InputError
from detector.sources.base import MEGABYTE
from detector.sources.git_address import check_literal_host, parse_git_url

DEFAULT_TEAM = "Default"
SAMPLE_NAME = "sample-shop"
NOT_AN_UPLOADER = "not-an-uploader"
UPLOAD_TOO_LARGE = "upload-too-large"
# With this many of a user's new repositories waiting, the next go to the background.
LIST_LENGTH = 10


def repository_for(user: User, name: str, team: Team | None = None) -> Repository:
    """The team's repository of that name, made if new. Submit in the same transaction, so a refusal leaves none."""
    name = checked_line(unicodedata.normalize("NFC", name), "repository name", 200)
    if not name:
        raise InputError("bad-repository-name", "The repository has no name.", "Give it one.")
    return Repository.objects.get_or_create(team=_team_for(user, team), name=name)[0]


def submit_archive(repository: Repository, user: User | None, uploaded_file: "File[Any]", **fields: Any) -> Scan:
    """`fields` are those of the Scan that its sender knows, such as the commit."""
    if not uploaded_file.size:
        raise InputError("empty-archive", "The uploaded file is empty.", "Make the archive again, and upload that.")
    if uploaded_file.size > settings.MAX_UPLOAD_MB * MEGABYTE:
        raise upload_too_large()
    stored = uploads.store(repository.pk, uploaded_file)
    name = storable(uploaded_file.name or "")[:255]
    return queue_scan(repository, user, kind=Scan.Kind.ARCHIVE, archive=stored, archive_name=name, **fields)


@transaction.atomic
def submit_git(
    repository: Repository,
    user: User | None,
    url: str,
    ref: str = "",
    secrets: store.Secrets | None = None,
    *,
    can_wait: bool = False,
) -> Scan:
    """A `ref` wins over one in the URL. The worker checks the host again, with what DNS says of it.

    `secrets`, or a token in the URL, become the repository's credential for that host. The scan holds neither.
    """
    secrets = (secrets or store.Secrets()).with_those_in(url)
    address = parse_git_url(url)
    check_literal_host(address.url, settings.GIT_ALLOWED_HOSTS)
    url = checked_line(address.url, "git URL", 2000)
    ref = checked_line(ref.strip() or address.ref or "", "ref", 255)
    store.keep(repository, user, url, secrets)
    can_wait = can_wait or _continues_a_list(repository, user)
    return queue_scan(
        repository, user, kind=Scan.Kind.GIT, git_url=url, ref=ref, on_mainline=not ref, can_wait=can_wait
    )


def submit_sample(user: User, team: Team | None = None) -> Scan:
    with transaction.atomic():
        return queue_scan(repository_for(user, SAMPLE_NAME, team), user, kind=Scan.Kind.SAMPLE)


@transaction.atomic
def rescan(scan: Scan, user: User | None) -> Scan:
    """A new scan of the same archive, or of what the same ref is now. One that still waits is not doubled."""
    same = {name: getattr(scan, name) for name in ("kind", "archive_name", "git_url", "ref")}
    same["archive"] = scan.archive.name or ""
    queued = Scan.objects.filter(repository=scan.repository_id, status=Scan.Status.QUEUED, **same)
    # Locked, so that it starts only once the caller's change, such as a new convention, is committed.
    if waiting := queued.select_for_update().first():
        dispatch.hurry(queued)
        return waiting
    _require_archive(scan)
    if scan.kind == Scan.Kind.ARCHIVE:
        same |= {name: getattr(scan, name) for name in ("input_at", "commit", "committed_at", "source_url")}
    return queue_scan(scan.repository, user, on_mainline=scan.on_mainline, **same)


def retry(scan: Scan, user: User | None) -> Scan:
    """Puts a failed or cancelled scan back in the queue, with fresh attempts."""
    if scan.status == Scan.Status.DONE:
        raise InputError("scan-is-done", "This scan is done, so there is nothing to retry.", "Rescan it instead.")
    _require_archive(scan)
    if Scan.objects.filter(pk=scan.pk, status__in=[Scan.Status.FAILED, Scan.Status.CANCELLED]).update(
        **dispatch.WAITING,
        last_attempt=F("attempt") + MAX_ATTEMPTS,
        submitted_by=user,
        error_code="",
        error="",
        next_step="",
        started_at=None,
        heartbeat_at=timezone.now(),
        finished_at=None,
    ):
        dispatch.send_on_commit(scan.pk)
    scan.refresh_from_db()
    return scan


def cancel(scan: Scan) -> bool:
    """False if the scan had ended. Its worker notices at the next heartbeat, and kills git or the engine."""
    with transaction.atomic():
        unfinished = Scan.objects.unfinished().filter(pk=scan.pk)
        if cancelled := unfinished.update(status=Scan.Status.CANCELLED, finished_at=timezone.now()):
            discard_results(scan)
    scan.refresh_from_db()
    return bool(cancelled)


def upload_too_large() -> InputError:
    return InputError(
        UPLOAD_TOO_LARGE,
        f"The upload is larger than the limit of {settings.MAX_UPLOAD_MB} MB.",
        "Leave out .git and build output (`git archive` does), submit the git URL, "
        "or ask an admin to raise TESTCENSUS_MAX_UPLOAD_MB.",
    )


def queue_scan(repository: Repository, user: User | None, **fields: Any) -> Scan:
    scan = Scan.objects.create(repository=repository, submitted_by=user, **fields)
    dispatch.send_on_commit(scan.pk)
    return scan


def _continues_a_list(repository: Repository, user: User | None) -> bool:
    """A script adds repositories one by one, and nothing but their number tells that they are a list."""
    if user is None or repository.current_scan_id:
        return False
    waiting = Scan.objects.filter(status=Scan.Status.QUEUED, kind=Scan.Kind.GIT, submitted_by=user)
    return waiting.filter(repository__current_scan=None).count() >= LIST_LENGTH


def _team_for(user: User, team: Team | None) -> Team:
    if team is not None:
        if not Team.objects.accepting_uploads_from(user).filter(pk=team.pk).exists():
            raise InputError(NOT_AN_UPLOADER, f"You are no uploader in {team}.", "Ask an owner or admin for that role.")
        return team
    own = list(Team.objects.filter(memberships__user=user, memberships__role__in=Membership.UPLOADING_ROLES))
    if len(own) > 1:
        names = ", ".join(each.name for each in own)
        raise InputError("team-needed", f"You upload to several teams: {names}.", "Say which team this is for.")
    if own:
        return own[0]
    if user.is_superuser:
        return Team.objects.get_or_create(name=DEFAULT_TEAM)[0]
    raise InputError(NOT_AN_UPLOADER, "You are an uploader in no team.", "Ask an owner or admin for that role.")


def checked_line(text: str, what: str, max_length: int) -> str:
    text, code = text.strip(), f"bad-{what.lower().replace(' ', '-')}"
    if len(text) > max_length:
        raise InputError(code, f"The {what} is longer than {max_length} characters.", "Give a shorter one.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise InputError(code, f"The {what} holds a line break or another control character.", "Remove it.")
    return text


def _require_archive(scan: Scan) -> None:
    if scan.kind == Scan.Kind.ARCHIVE and not (scan.archive.name and default_storage.exists(scan.archive.name)):
        raise failures.archive_gone()
