"""The Scan row is the job: a message carries only its id."""

from typing import Self

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from dashboard.repositories.models import Repository
from dashboard.scans.failures import SERVER_PREFIX
from detector.report import UnreadLanguage

MAX_ATTEMPTS = 3


class ScanQuerySet(models.QuerySet["Scan"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(repository__in=Repository.objects.visible_to(user))

    def done(self) -> Self:
        return self.filter(status=Scan.Status.DONE)

    def unfinished(self) -> Self:
        return self.filter(status__in=[Scan.Status.QUEUED, Scan.Status.RUNNING])


class Scan(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Kind(models.TextChoices):
        ARCHIVE = "archive"
        GIT = "git"
        SAMPLE = "sample"

    class Stage(models.TextChoices):
        WAITING = "waiting", "Waiting for a worker"
        FETCHING = "fetching", "Fetching the repository"
        UNPACKING = "unpacking", "Listing the files"
        READING = "reading", "Reading the sources"
        SAVING = "saving", "Saving the results"

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="scans")
    submitted_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    archive = models.FileField(blank=True)
    archive_name = models.CharField(max_length=255, blank=True)
    git_url = models.CharField(max_length=2000, blank=True)
    # For an archive that was pushed from a clone: the address of that clone's origin, which is never fetched.
    source_url = models.CharField(max_length=2000, blank=True)
    # The branch, tag or commit that was asked for; empty for the default branch.
    ref = models.CharField(max_length=255, blank=True)
    commit = models.CharField(max_length=64, blank=True)
    committed_at = models.DateTimeField(null=True, blank=True)
    # An upload or the default branch. Scans of other refs become current only while there is no such scan.
    on_mainline = models.BooleanField(default=True)
    # When its input was handed in. The rescan of an upload keeps the upload's, so it displaces no newer one.
    input_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    progress_done = models.PositiveIntegerField(default=0)
    progress_total = models.PositiveIntegerField(default=0)
    # One of a list, or started by a schedule. Nobody waits for it, so it runs in the workers' background lane.
    can_wait = models.BooleanField(default=False, db_default=False)
    attempt = models.PositiveSmallIntegerField(default=0)
    # A retry raises this. `attempt` never goes back, so a worker of an earlier one can write nothing.
    last_attempt = models.PositiveSmallIntegerField(default=MAX_ATTEMPTS)
    error_code = models.CharField(max_length=50, blank=True)
    # The cause, then the next step.
    error = models.TextField(blank=True)
    next_step = models.TextField(blank=True)
    # Files that the facts cache did not have.
    parsed_files = models.PositiveIntegerField(default=0)
    # The fields of each `detector.report.UnreadLanguage`.
    unread_pairs = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # When the broker last took its message. Empty while one is still to be sent.
    sent_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    # When a push was last given it as its base. Retention counts its age from then.
    needed_at = models.DateTimeField(null=True, blank=True, editable=False)
    # The repository's curation_version when the tallies were counted.
    curation_version = models.PositiveIntegerField(default=0)

    objects = ScanQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "heartbeat_at"]), models.Index(fields=["repository", "-id"])]

    def __str__(self) -> str:
        return f"Scan {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("repositories:scan", args=[self.repository_id, self.pk])

    @property
    def is_unfinished(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def unread_languages(self) -> list[UnreadLanguage]:
        return [UnreadLanguage(*pair) for pair in self.unread_pairs]

    @property
    def cause(self) -> str:
        return self.error.removesuffix(self.next_step).rstrip()

    @property
    def is_server_fault(self) -> bool:
        """The scan failed through no fault of its input, so a retry may well succeed."""
        return self.error_code.startswith(SERVER_PREFIX)
